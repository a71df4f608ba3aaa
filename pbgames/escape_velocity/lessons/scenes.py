"""Small positions for the exercises. Red is the learner, and Blue mostly looks on."""

from collections.abc import Mapping, Sequence

from pbgames.core.rulebook.packs import load_pack
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.pack import EscapeVelocityPack
from pbgames.escape_velocity.options import EscapeVelocityOptions
from pbgames.escape_velocity.position.pieces import Player
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.arranging import agenda_from, balance

PACK = load_pack(None, EscapeVelocityPack, "pbgames.escape_velocity")
OPTIONS = EscapeVelocityOptions()
MONEY, COUNTS, PLACES = PACK.money, PACK.counts, PACK.destinations
# No exercise trades where these companies have a bonus, so every price is the one on the board.
_COMPANIES = ("inner-space-industries", "mars-express")
_STEPS = {"mercury": 1, "venus": 2, "earth": 0, "mars": 3}


def scene(
    game: Box,
    cards: Sequence[str] = (),
    *,
    cash: int = 0,
    waiting: Sequence[str] = (),
    steps: Mapping[str, int] = _STEPS,
) -> Position:
    """Red is to play the first of `cards`, or with none, to choose. Pass it through `ready`."""
    state: Position = game.initial_state()
    for player, company in zip(state.players, _COMPANIES, strict=True):
        player.company = company
    state.sky = {**state.sky, **{b: Space(state.sky[b].ring, step) for b, step in steps.items()}}
    for name in waiting:
        state.waiting[name] += 1
    red(state).cash, red(state).cards = cash, tuple(cards)
    state.subsidy_fund = 0
    state.agenda = agenda_from(state, 0, cards[0] if cards else "choose")
    return state


def last_turn(game: Box, card: str, *, cash: int = 0, waiting: Sequence[str] = ()) -> Position:
    """Red has played Influence, and is to play `card`."""
    state = scene(game, ("influence", card), cash=cash, waiting=waiting)
    state.agenda = agenda_from(state, 0, card)
    return state


def ready(state: Position) -> Position:
    """Take the pieces that were set out from their supplies."""
    balance(state)
    return state.edited({})


def red(state: Position) -> Player:
    return state.players[0]


def earned(state: Position, dollars: int) -> bool:
    """Whether Red has this much cash without having parted with a share."""
    return red(state).cash >= dollars and red(state).stock >= COUNTS.stock


def cubes_aloft(state: Position) -> int:
    aboard = sum(len(shuttle.cubes) for shuttle in red(state).shuttles if shuttle.space)
    return aboard + sum(map(len, red(state).orbits.values()))


def turns_over(state: Position) -> bool:
    return state.round > 1 or state.phase == "update"
