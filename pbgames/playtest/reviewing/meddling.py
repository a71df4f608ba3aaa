"""Making one seat avoid or prefer a component, or a kind of action."""

import functools
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Literal

from msgspec.structs import astuple, replace

from pbgames.bots.modded import among
from pbgames.core.data.records import Record
from pbgames.core.judging.subjects import Subject, choice_in
from pbgames.core.play.actions import Action, kinds_among, verb_of
from pbgames.core.play.chance import Chance
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.view import View

ACTION = "action"
PASSES = ("done", "end", "pass")
_MOST_IN_A_ROUND = 20  # Or a seat that prefers a free action would never end its turn.


class Meddling(Record, frozen=True):
    """The seat takes the subject "never", "always" when it may, or at least "once".

    In a team's restricted play, `everyone` does.
    """

    how: Literal["never", "always", "once"]
    seat: int
    subject: Subject
    everyone: bool = False

    def seated(self, game: Game, bots: Sequence[Bot]) -> list[Bot]:
        """For one game, since the seat counts what it has taken."""
        return [
            _Meddled(game, bot, self) if self.everyone or seat == self.seat else bot
            for seat, bot in enumerate(bots)
        ]

    def drawn(self, game: Game, due: Chance, pick: Callable[[Chance], Action]) -> Action:
        """What luck gives the seat. A card that is withheld stays in the deck."""
        kept = [at for at, each in enumerate(due.actions) if drawn_in(game, each) != self.subject]
        if self.how != "never" or not kept:
            return pick(due)
        weights = due.weights and [due.weights[at] for at in kept]
        return pick(replace(due, actions=[due.actions[at] for at in kept], weights=weights))


def may_carry(game: Game, kind: type[Action]) -> bool:
    """Whether an action of this kind may name a component."""
    carriers = game._subjects.carriers
    return carriers is None or kind in carriers or kind in _added(game)


def component_in(game: Game, action: Action) -> Subject | None:
    if not may_carry(game, type(action)):
        return None
    is_added = type(action) in _added(game)
    return choice_in(action) if is_added else game._subjects.component(game, action)


def drawn_in(game: Game, outcome: Action) -> Subject | None:
    """A card has a name. A number is a die's face, and no component."""
    component = component_in(game, outcome)
    return component if component and isinstance(astuple(outcome)[0], str) else None


def verbs_added(game: Game) -> set[str]:
    return set(map(verb_of, _added(game)))


@functools.lru_cache(8)
def _added(game: Game) -> frozenset[type[Action]]:
    """The kinds of action that mods have added."""
    return frozenset(game._in_force.kinds if game.mods else ())  # type: ignore[attr-defined]


class _Meddled:
    def __init__(self, game: Game, bot: Bot, meddling: Meddling) -> None:
        self._game, self._bot = game, bot
        self._how, self._subject = meddling.how, meddling.subject
        self._rounds: list[int] = []  # Those in which it was made to take the subject.

    def __call__(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        choice = self._read(self._bot(view, actions, rng))
        if self._how == "never":
            return self._instead(view, actions, rng) if self._is_barred(view, choice) else choice
        if not self._is_due(view.round) or not self._may_be_among(kinds_among(actions)):
            return choice
        if not (wanted := list(filter(self._is_it, actions))):
            return choice
        self._rounds.append(view.round)
        if not self._is_it(choice):
            choice = self._read(among(self._bot, view, wanted, rng) or choice)
        return choice if choice in wanted else rng.choice(wanted)

    def _is_due(self, round: int) -> bool:
        if self._how == "once":
            return not self._rounds
        return self._rounds.count(round) < _MOST_IN_A_ROUND

    def _instead(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        """A bot may not heed the list that it is given. Then it passes, if it can."""
        if not (others := [action for action in actions if not self._is_barred(view, action)]):
            return self._bot(view, actions, rng)
        second = among(self._bot, view, others, rng)
        if second and (second := self._read(second)) in others:
            return second
        return rng.choice([action for action in others if action.verb in PASSES] or others)

    def _is_barred(self, view: View[Any], action: Action) -> bool:
        """A seat that may not build something may not take over a rival's either."""
        taken_over = self._game._subjects.taken_over
        return self._is_it(action) or taken_over(view.position, action) == self._subject

    def _is_it(self, action: Action) -> bool:
        if self._subject.kind == ACTION:
            return action.verb == self._subject.name
        return component_in(self._game, action) == self._subject

    def _may_be_among(self, kinds: Iterable[type[Action]]) -> bool:
        """Saves going through a long list of placements."""
        if self._subject.kind == ACTION:
            return self._subject.name in map(verb_of, kinds)
        return any(may_carry(self._game, kind) for kind in kinds)

    def _read(self, choice: Action | str) -> Action:
        return choice if isinstance(choice, Action) else self._game.parse_action(choice)
