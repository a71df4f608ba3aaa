"""Letting bots take the decisions of a match, or of a bare position.

Both draw on the same luck and the same bot streams, so a game that was played without a history
can be played again as a match from its seed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from pbgames.bots.roster import bot_names, get_bot
from pbgames.core.arguments import expect, whole
from pbgames.core.errors import Error
from pbgames.core.matches.history import Node
from pbgames.core.matches.match import Match, Rig, roll_on
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE, stable_hash
from pbgames.core.play.events import Event
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.state import State

Bots: TypeAlias = str | Bot | Sequence[str | Bot]

# Free actions can repeat for ever. No real round comes near this many decisions.
ROUND_BUDGET = 5_000


class Stalled(Error):
    """A round has used up its budget of decisions."""


def usual_bot(game: Game) -> str:
    """A game's own first bot, which is "heuristic" in the kit's games. Failing that, "random"."""
    return bot_names(game)[0]


def seat_bots(game: Game, bots: Bots | None) -> list[Bot]:
    """A bot for each seat, from one for all or a list."""
    bots, players = usual_bot(game) if bots is None else bots, game.options.players
    named = bots if isinstance(bots, Sequence) and not isinstance(bots, str) else [bots] * players
    if len(named) != players:
        raise Error(f"A game for {players} needs one bot, or {players} bots, not {len(named)}.")
    return [get_bot(game, bot) for bot in named]


def decide(bot: Bot, node: Node, seed: int) -> Action:
    """The bot's choice at a step, from its seat's view.

    Its luck is apart from the game's, and is the same each time the step is reached.
    """
    return _ask(bot, node.state, seed, node.depth)


def play_out(match: Match, bots: Bots | None = None, *, rounds: int | None = None) -> None:
    """Let one bot, or one for each seat, play to the end or for so many `rounds` more."""
    expect(match, Match, "a match, such as game.new_match() gives")
    seated = seat_bots(match.game, bots)
    for seat in _turns(lambda: match.node, rounds, ROUND_BUDGET):
        if seat == CHANCE:
            match.roll()
        else:
            match.play(decide(seated[seat], match.node, match.seed))


def play_on(
    state: State,
    bots: Bots | None = None,
    *,
    seed: int = 0,
    rounds: int | None = None,
    budget: int = ROUND_BUDGET,
) -> None:
    """As `play_out`, on a position itself: quicker, since no history is kept.

    It plays what `play_out` would on `game.new_match(seed, start=state)`. A round that takes more
    than `budget` decisions raises `Stalled`.
    """
    expect(state, State, "a position, such as match.state")
    seed, budget = whole("seed", seed), whole("budget", budget)
    for _ in steps(state, seat_bots(state.game, bots), seed, rounds, budget):
        pass


def steps(
    state: State,
    bots: Sequence[Bot],
    seed: int,
    rounds: int | None = None,
    budget: int = ROUND_BUDGET,
    rig: Rig | None = None,
) -> Iterator[list[Event]]:
    """Play on `state`, giving the events of each step as a match would hold them, from its root."""
    draws: Counter[str] = Counter()
    events: list[Event] = []
    roll_on(state, seed, draws, events, rig=rig)
    yield events
    for depth, seat in enumerate(_turns(lambda: state, rounds, budget)):
        events = state.apply(_ask(bots[seat], state, seed, depth))
        roll_on(state, seed, draws, events, rig=rig)
        yield events


def _ask(bot: Bot, state: State, seed: int, depth: int) -> Action:
    rng = Random(stable_hash(seed, "bot", depth))
    return bot(state.view(state.to_act), state.legal_actions(), rng)


def _turns(now: Callable[[], Node | State], rounds: int | None, budget: int) -> Iterator[int]:
    """Whoever is to act, until the game or the rounds are over. The caller plays each step."""
    rounds = None if rounds is None else whole("rounds", rounds, least=0)
    first = current = now().round
    taken = 0
    while (seat := (moment := now()).to_act) is not None:
        if rounds is not None and moment.round >= first + rounds:
            return
        if moment.round != current:
            current, taken = moment.round, 0
        if taken >= budget:
            raise Stalled(
                f"Round {current} has stalled: {budget} decisions did not end it. "
                "The game stands at that moment."
            )
        taken += 1
        yield seat
