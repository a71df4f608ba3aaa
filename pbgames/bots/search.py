"""Information-set Monte Carlo tree search, for any game and variant.

It knows no strategy. It imagines positions that its seat could not tell from the real one, plays
them a little way on under the rules in force, and counts the scores.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.core.arguments import takes, whole
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.game import Bot
from pbgames.core.play.state import State
from pbgames.core.play.view import View

LINES = 60
HORIZON = 25  # Decisions in one line. Further on, random play is more noise than forecast.
_EXPLORATION = 0.7
_LEAST_PRIZE = 10
_TEAM_VICTORY = 1000.0
_GUIDED_VISITS = 50


def search_bot(lines: int = LINES, horizon: int = HORIZON, guide: Bot | None = None) -> Bot:
    """A bot that tries so many `lines` for each choice, each `horizon` decisions long.

    Beyond its tree a line is played at random, or by a `guide`: another bot, which is slower, but
    finds goals that are too far off to stumble on. The guide's own choice stands unless another
    is clearly better.
    """
    if guide is not None and not (callable(guide) and takes(guide, 3)):
        raise Error(f"guide must be a bot, such as get_bot(game, 'heuristic'), not {guide!r}.")
    return _SearchBot(whole("lines", lines, least=1), whole("horizon", horizon, least=1), guide)


class _SearchBot:
    """A class, since a nested function could not be pickled."""

    def __init__(self, lines: int, horizon: int, guide: Bot | None) -> None:
        self.lines, self.horizon, self.guide = lines, horizon, guide
        self.__name__ = f"{'guided ' if guide else ''}search({lines}, {horizon})"

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        if len(actions) == 1:
            return actions[0]
        return _Search(view, self.horizon, self.guide, rng).best(actions, self.lines)


class _Branch:
    """An action in the tree. `total` adds up its worth to the seat that chose it."""

    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Action], _Branch] = {}
        self.offered = 1  # How often it was legal: imagined positions differ in what they allow.
        self.visits = 0
        self.total = 0.0


class _Search:
    def __init__(self, view: View[Any], horizon: int, guide: Bot | None, rng: Random) -> None:
        assert view.seat is not None
        self.view, self.seat, self.horizon, self.rng = view, view.seat, horizon, rng
        self.guide = guide
        self.root = _Branch()
        self.luck = rng.getrandbits(48)
        self.least, self.most = math.inf, -math.inf

    def best(self, actions: Sequence[Action], lines: int) -> Action:
        listed = list(actions)
        advice, advised = (
            self.guide(self.view, actions, self.rng) if self.guide else None,
            _Branch(),
        )
        if advice and advice in listed:
            self.root.children[self.seat, advice] = advised
        for _ in range(lines):
            self._try_a_line(listed)
        tried = self.root.children.items()
        (_, action), best = max(tried, key=lambda pair: (pair[1].visits, pair[1].total))
        if advice and advice in listed:
            gain = best.total / best.visits - advised.total / advised.visits
            if gain <= (self.most - self.least) / math.sqrt(advised.visits):
                return advice
        return action

    def _try_a_line(self, actions: Sequence[Action]) -> None:
        action, branch = self._choose(self.root, self.seat, actions)
        # Every choice meets the same luck on its nth try, so fewer tries tell them apart.
        luck = Random(self.luck + branch.visits)
        state: State = self.view.sample(luck)
        state.apply(action, trusted=True)
        path, decisions, in_tree = [(self.seat, branch)], 1, self._grown(branch)
        while (seat := state.to_act) is not None and (seat == CHANCE or decisions < self.horizon):
            if seat == CHANCE:
                action = state.random_outcome(luck)
                if in_tree:
                    branch = branch.children.setdefault((seat, action), _Branch())
            elif in_tree:
                action, branch = self._choose(branch, seat, state.legal_actions())
                path.append((seat, branch))
                in_tree = self._grown(branch)
            elif self.guide:
                action = self.guide(state.view(seat), state.legal_actions(), luck)
            else:
                action = luck.choice(state.legal_actions())
            decisions += seat != CHANCE
            state.apply(action, trusted=True)
        worth = _worth(state, haste=1 - decisions / self.horizon)
        self.least, self.most = min(self.least, worth[self.seat]), max(self.most, worth[self.seat])
        for seat, branch in path:
            branch.visits += 1
            branch.total += worth[seat]

    def _grown(self, branch: _Branch) -> bool:
        """Whether the tree goes on. Trying every reply would drown a guide's play for a while."""
        return branch.visits > (_GUIDED_VISITS if self.guide else 0)

    def _choose(self, at: _Branch, seat: int, actions: Sequence[Action]) -> tuple[Action, _Branch]:
        """A new action while the branch is narrow for its visits, or else the most promising."""
        known = [(a, b) for (s, a), b in at.children.items() if s == seat and a in actions]
        visits = 0
        for _, branch in known:
            branch.offered += 1
            visits += branch.visits
        if untried := [pair for pair in known if not pair[1].visits]:
            return untried[0]
        if len(known) < min(len(actions), 4 + 3 * math.sqrt(visits)):
            for index in self.rng.sample(range(len(actions)), len(known) + 1):
                if (key := (seat, actions[index])) not in at.children:
                    return key[1], at.children.setdefault(key, _Branch())
        reach = _EXPLORATION * (self.most - self.least or 1)

        def promise(pair: tuple[Action, _Branch]) -> float:
            branch = pair[1]
            doubt = math.sqrt(math.log(branch.offered) / branch.visits)
            return branch.total / branch.visits + reach * doubt

        return max(known, key=promise)


def _worth(state: State, haste: float) -> list[float]:
    """For each seat: the team's score, or its lead over the others; a win outweighs either."""
    scores = state.scores()
    players, total = len(scores), sum(scores)
    team = state.cooperative
    worth = [total / players if team else s - (total - s) / (players - 1) for s in scores]
    if state.to_act is None and (result := state.result()).finished:
        prize = _LEAST_PRIZE + max(map(abs, scores))
        if team and result.winners:
            # Sooner is better, or a team that is sure to win would gather points for ever.
            return [points + _TEAM_VICTORY * (1 + haste) for points in worth]
        for seat in range(players):
            worth[seat] += prize if seat in result.winners else -prize
    return worth
