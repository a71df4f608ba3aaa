"""What a die would produce and strike, were it resolved on the position as it stands."""

from collections import Counter
from typing import NamedTuple

from pbgames.living_planet.components.pack import BASES
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.components.planet import Die
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cataclysms, production, recruiting


class Strike(NamedTuple):
    hexagon: str
    kind: str
    hits: tuple[int | None, ...]  # The owner of each thing hit. None: an abandoned building.
    lethal: bool


class Forecast(NamedTuple):
    sites: tuple[str, ...]  # All that is triggered, and can work.
    gains: dict[int, Counter[str]]
    short: dict[str, int]
    strikes: tuple[Strike, ...]
    chosen: bool  # Whether the die's player picks among the strikes.


def _blocked(state: Position, site: str) -> bool:
    return state.buildings[site].entry.role in BASES and not recruiting.on_offer(state, site)


def forecast(state: Position, die: Die) -> Forecast:
    colour, value = die
    sites = production.triggered(state, value)
    due = production.claims(state, sites)
    got, short = production.serve(state, due)
    gains: dict[int, Counter[str]] = {}
    for claim, number in zip(due, got, strict=True):
        if number:
            gains.setdefault(claim.seat, Counter())[claim.resource] += number
    for site in sites:
        if state.buildings[site].entry.role == "salt":
            quantity, price = production.salt_sale(state, site)
            gains.setdefault(state.control[site], Counter())[MONEY] += quantity * price
    sites += production.crystal_mines(state, die)
    sites += [site for role in state.setup.ports for site in state.controlled(colour, role)]
    sites = [site for site in sites if not _blocked(state, site)]
    strikes = []
    for hexagon, kind, lethal in cataclysms.reach(state, state.planet.cataclysms.get(die, ())):
        struck, units = cataclysms.targets(state, hexagon, kind, lethal)
        owners = [
            state.owner(site)
            for site in struck
            if state.owner(site) is not None or not state.planet.sites[site].square.printed
        ]
        strikes.append(Strike(hexagon, kind, (*owners, *(seat for seat, _ in units)), lethal))
    return Forecast(tuple(sites), gains, short, tuple(strikes), cataclysms.is_choice(state, die))
