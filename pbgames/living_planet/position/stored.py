"""A position as JSON-ready data. reading.py turns it back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from pbgames.core.data.records import Record
from pbgames.living_planet.components.pack import Face
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.rules.achievements import Fame
from pbgames.living_planet.rules.sags.draft import Draft
from pbgames.living_planet.rules.sags.law import Law
from pbgames.living_planet.rules.steps import Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

VERSION = 1
Count = Annotated[int, msgspec.Meta(ge=0)]
Pips = Literal[0, 1, 2, 3, 4, 5, 6]
Hand = Annotated[tuple[Face, ...], msgspec.Meta(min_length=1)]


class _Player(Record, frozen=True):
    screen: dict[str, Count]
    units: dict[str, tuple[str, bool]]  # Where each stands, or its ship, and whether it is active.


class Data(Record, frozen=True):
    round: Annotated[int, msgspec.Meta(ge=1)]
    phase: Literal[
        "setup", "cards", "order", "production", "actions", "cataclysm", "exhaustion", "over"
    ]
    leader: int
    ending: str | None
    stack: list[Task]
    map: list[tuple[str, str, int]]
    hex_deck: tuple[tuple[str, ...], tuple[str, ...]]  # The unseen part, then the bottom.
    buildings: dict[str, tuple[str, Pips]]
    chips: dict[str, int]
    pipelines: tuple[tuple[str, str], ...]
    salt: dict[str, Count]
    players: list[_Player]
    pool: dict[str, Count]
    exhausted: tuple[str, ...]
    large_coins: tuple[int, ...]
    fate: tuple[int, ...]
    prices: dict[str, int]
    past_prices: tuple[tuple[int, ...], ...]
    crashes: tuple[tuple[int, str], ...]
    market_deck: tuple[tuple[str, ...], Count]  # The cards, and how often they were shuffled.
    discards: tuple[str, ...]
    hands: Annotated[list[Hand], msgspec.Meta(min_length=4, max_length=4)]
    chosen: tuple[Face, ...]
    dice: Annotated[list[Pips], msgspec.Meta(min_length=4, max_length=4)]
    order: tuple[int, ...]
    resolved: Literal[0, 1, 2, 3, 4]
    effects: dict[int, Face]
    doubled: tuple[str, ...]
    taken: tuple[str, ...]
    free_pipeline_used: bool
    travelled: tuple[str, ...]
    drawn_hexagons: tuple[str, ...]
    drawn_cards: tuple[str, ...]
    traded: tuple[tuple[str, Count], ...]
    fired: tuple[str, ...]
    offer: tuple[int, str] | None
    landing: tuple[str, ...]
    removed: tuple[str, ...]
    discoveries: tuple[int, ...]
    fuelled: tuple[str, ...]
    scenario: Scenario | None = None  # Only where it is not the game's.
    spare_squares: tuple[str, ...] | None = None  # Left out, the Desert's last empty ones.
    draft: Draft | None = None
    law: Law = msgspec.field(default_factory=Law)
    fame: Fame = msgspec.field(default_factory=Fame)


_SHAPED = ("map", "hex_deck", "buildings", "players", "market_deck", "offer", "scenario")
PLAIN = [name for name in Data.__struct_fields__ if name not in _SHAPED]


def write(state: Position) -> dict[str, Any]:
    data = {name: getattr(state, name) for name in PLAIN}
    data["stack"] = [tuple(task) for task in state.stack]
    data["map"] = [(name, str(t.cell), t.sixths * 60) for name, t in state.planet.tiles.items()]
    data["hex_deck"] = state.hex_deck.middle, state.hex_deck.bottom
    data["buildings"] = {site: (b.kind, b.number) for site, b in state.buildings.items()}
    data["players"] = [
        {
            "screen": None if seat in state.hidden else state.screens[seat],
            "units": {
                n: (u.aboard or u.site or u.hexagon, u.active) for n, u in state.units[seat].items()
            },
        }
        for seat in state.seats
    ]
    data["market_deck"] = state.market_deck.middle, state.market_deck.shuffle
    data["offer"] = state.offer and (state.offer[0], str(state.offer[1]))
    if state.spare_squares is None:
        del data["spare_squares"]
    if state.setup is not state.game.setup:
        data["scenario"] = state.setup.scenario.to_dict()
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(data))
    return plain
