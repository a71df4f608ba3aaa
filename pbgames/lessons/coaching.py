"""Looking back over a seat's game, for the few decisions that cost it most against the expert.

Each decision is judged from what the seat knew then. Both moves are played out many times, on the
same guess at the secrets and the same fresh luck, so what really came next has no say.
"""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Unpack

from pbgames.bots import bot_names, get_bot
from pbgames.bots.playing import usual_bot
from pbgames.core.matches.history import Node
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Bot, Game
from pbgames.lessons.advice import outcome_of, shortlist
from pbgames.playtest.parcels import Seating
from pbgames.playtest.running import Playing, session
from pbgames.playtest.statistics import Difference, difference_of, judged

# Every doubt gets a few play-outs. Then the search narrows: so many, with so many more for each.
# The last stage starts afresh, so that the luck which picked a decision cannot flatter its figure.
FIRST_LOOK = 3
STAGES = ((32, 5), (16, 8), (8, 16))
LISTED, CONFIRMING = 5, 40


class Slip(NamedTuple):
    """`step` is the move that was played. `cost` is in final lead, or for a team in wins."""

    step: Node
    better: Action
    cost: Difference


class Coaching(NamedTuple):
    """The seat had a choice at so many `decisions`, and at so many it `differed` from the `bot`."""

    bot: str
    decisions: int
    differed: int
    slips: list[Slip]  # The costliest first.
    stopped: str  # Why it was not finished, if it was not.


class _Doubt(NamedTuple):
    """Two moves in one position, as plain data that can be sent to a worker."""

    position: dict[str, Any]
    better: str
    played: str

    @property
    def functions(self) -> Sequence[Callable[..., Any]]:
        return ()

    def play(
        self, game: Game, bots: Sequence[Bot], seed: int, stop: Callable[[], bool] | None = None
    ) -> float:
        """How far ahead the better move comes out, this time."""
        real = game.state_from_dict(self.position)
        seat, merits = real.to_act or 0, []
        guess = real.view(seat).sample(Random(seed))
        for move in (self.better, self.played):
            won, lead = outcome_of(move, guess, seat, bots, seed)
            merits.append(won if guess.cooperative else lead)
        return merits[0] - merits[1]


def coach(line: Sequence[Node], seat: int, **how: Unpack[Playing]) -> Coaching:
    game, seed = line[0].state.game, how.get("seed", 1)
    name = "expert" if "expert" in bot_names(game) else usual_bot(game)
    bot = get_bot(game, name)
    choices = _choices(line, seat, bot)
    doubts = {step: better for step, better in choices.items() if better != step.action}
    seatings = {
        step: Seating(game, [bot] * game.options.players, _doubt(step, better))
        for step, better in doubts.items()
    }
    stages = [(len(doubts), FIRST_LOOK), *STAGES, (LISTED, CONFIRMING)]
    total = sum(min(kept, len(doubts)) * times for kept, times in stages)
    costs: dict[Node, list[float]] = {step: [] for step in doubts}
    with session(how, max(total, 1), "play-out") as run:
        number = 0
        for stage, (kept, times) in enumerate(stages, 1):
            ranked = sorted(costs, key=lambda step: -fmean(costs[step] or [0]))[:kept]
            costs = {step: [] if stage == len(stages) else costs[step] for step in ranked}
            trials = [step for step in ranked for _ in range(times)]
            games = [(seatings[step], number + at) for at, step in enumerate(trials)]
            for step, cost in zip(trials, run.play_each(games, seed), strict=False):
                costs[step].append(cost)
            number += len(trials)
    is_team = line[0].state.cooperative
    found = judged([difference_of(each, is_team) for each in costs.values()])
    slips = [Slip(step, doubts[step], cost) for step, cost in zip(costs, found, strict=True)]
    costly = [slip for slip in slips if slip.cost.estimate > 0 and not run.stopped]
    costly.sort(key=lambda slip: -slip.cost.estimate)
    return Coaching(name, len(choices), len(doubts), costly, run.stopped)


def _choices(line: Sequence[Node], seat: int, bot: Bot) -> dict[Node, Action]:
    """The bot's move in place of each that the seat chose from a list. Offers are not judged."""
    found = {}
    for step in line:
        if step.parent and step.parent.to_act == seat:
            view = step.parent.state.view(seat)
            listed = view.legal_actions()
            if len(listed) > 1 and step.action in listed:
                found[step] = shortlist(view, bot, 1, Random(0))[0]
    return found


def _doubt(step: Node, better: Action) -> _Doubt:
    assert step.parent
    return _Doubt(step.parent.state.to_dict(), str(better), str(step.action))
