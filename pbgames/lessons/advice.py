"""What is good here? Moves ranked by bot play-outs, from one seat's view and so without secrets."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from pbgames.bots import get_bot
from pbgames.bots.modded import among
from pbgames.bots.playing import Stalled, play_on, usual_bot
from pbgames.core.arguments import whole
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Bot
from pbgames.core.play.state import State
from pbgames.core.play.view import View
from pbgames.playtest.statistics import Estimate, difference_of, mean_of, share_of

MOVES = 6
_MOST_ASKED = 4


class Ranked(NamedTuple):
    """`points` is the final lead over the best rival; alone or in a team, the mean score.

    `behind` is how far the best move is ahead on the same luck: in points, or for a team in wins.
    """

    action: Action
    wins: Estimate
    points: Estimate
    behind: Estimate

    def __repr__(self) -> str:
        return f"{self.action}: wins {self.wins}, points {self.points}"


def rank_moves(
    view: View[Any],
    playouts: int = 20,
    *,
    moves: int = MOVES,
    bot: str | Bot | None = None,
    seed: int = 0,
) -> list[Ranked]:
    """The best first. Of a longer list, only the bot's first `moves` choices are played out."""
    *_, ranking = rankings(view, playouts, moves, bot, seed)
    return ranking


def rankings(
    view: View[Any],
    playouts: int,
    moves: int = MOVES,
    bot: str | Bot | None = None,
    seed: int = 0,
    cancelled: Callable[[], bool] = bool,
) -> Iterator[list[Ranked]]:
    """The ranking so far, after each further play-out of every move."""
    if not isinstance(view, View) or view.seat is None or view.seat != view.to_act:
        raise Error("Give the view of the seat that is to act: state.view(state.to_act).")
    playouts, moves = whole("playouts", playouts, least=1), whole("moves", moves, least=1)
    seed = whole("seed", seed)
    player = get_bot(view.game, bot or usual_bot(view.game))
    outcomes: dict[Action, list[tuple[float, float]]]
    outcomes = {action: [] for action in shortlist(view, player, moves, Random(seed))}
    for number in range(playouts):
        # Every move meets the same guess at the secrets and the same luck.
        luck = stable_hash(seed, number)
        guess = view.sample(Random(luck))
        for action, found in outcomes.items():
            if cancelled():
                return
            found.append(outcome_of(action, guess, view.seat, player, luck))
        yield _ranked(outcomes, view.position.cooperative)


def suggest(view: View[Any], bot: str | Bot | None = None) -> Action:
    """What a bot would play: the game's usual one, unless another is given."""
    return get_bot(view.game, bot or usual_bot(view.game))(view, view.legal_actions(), Random(0))


def shortlist(view: View[Any], bot: Bot, size: int, rng: Random) -> Sequence[Action]:
    """The bot's first choices among the listed moves."""
    left = list(view.legal_actions())
    if len(left) <= size:
        return left
    chosen = []
    for _ in range(size):
        # An expert may want to make an offer first, and offers are not listed. So ask again.
        wishes = (among(bot, view, left, rng) for _ in range(_MOST_ASKED))
        listed = (wish for wish in wishes if wish is not None and wish in left)
        chosen.append(next(listed, None) or rng.choice(left))
        left.remove(chosen[-1])
    return chosen


def outcome_of(
    move: Action | str, start: State, seat: int, bots: Bot | Sequence[Bot], luck: int
) -> tuple[float, float]:
    """Played out: the seat's share of the win, and its lead. In a team, that is the mean score."""
    state = start.copy()
    state.apply(move)
    with contextlib.suppress(Stalled):  # Then it is scored as it stands, and is no win.
        play_on(state, bots, seed=luck)
    scores = state.scores()
    winners = state.result().winners if state.to_act is None else ()
    if state.cooperative:
        return float(bool(winners)), sum(scores) / len(scores)
    rivals = [score for other, score in enumerate(scores) if other != seat]
    return (seat in winners) / (len(winners) or 1), scores[seat] - max(rivals, default=0)


def _ranked(outcomes: dict[Action, list[tuple[float, float]]], team: bool) -> list[Ranked]:
    wins = {action: [won for won, _ in found] for action, found in outcomes.items()}
    leads = {action: [lead for _, lead in found] for action, found in outcomes.items()}
    # Between rivals the lead says more than wins do from few games. A team only needs to win.
    order = sorted(outcomes, key=lambda a: (-sum(wins[a]) * team, -sum(leads[a])))
    merit = wins if team else leads
    best = merit[order[0]]
    return [
        Ranked(
            action,
            share_of(wins[action]),
            mean_of(leads[action]),
            difference_of([a - b for a, b in zip(best, merit[action], strict=True)], team),
        )
        for action in order
    ]
