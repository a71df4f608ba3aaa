"""The busiest steps list their actions by a fast form. It must agree with their refusals."""

import itertools
from random import Random

import pytest

import pbgames
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.components.pieces import UNIT_NAMES
from pbgames.living_planet.components.planet import DEGREES
from pbgames.living_planet.position import actions as do
from tests.conformance.checks import random_action
from tests.conformance.kits.living_planet import SETTINGS


def candidates(state):
    """Far more than can be legal."""
    planet, units, resources = state.planet, state.units[state.to_act], state.setup.resources
    places, numbers = [*planet.tiles, *planet.sites, *units], (0, *FACES)
    lots = range(1, max(state.setup.stock.values()) + 1)
    for kind, *choices in (
        (do.Move, units, places),
        (do.Construct, state.setup.kinds, planet.sites, numbers, ["", *state.setup.substitutes]),
        (do.Rebuild, planet.sites, numbers),
        (do.Place, state.drawn_hexagons, planet.rim(), DEGREES),
        *((kind, lots, resources) for kind in (do.Buy, do.Sell)),
        *((kind, units) for kind in (do.Explore, do.Heal, do.Repair)),
        *((do.Automate, planet.sites), (do.Rescue, planet.tiles), (do.Grant, resources)),
        *((do.Change, FACES), (do.Recruit, UNIT_NAMES)),
        *((do.Trade,), (do.Subvention,), (do.FateControl,), (do.Done,), (do.Claim,)),
    ):
        if kind in state.step.kinds or kind is do.Claim:
            yield from itertools.starmap(kind, itertools.product(*choices))
    yield from itertools.starmap(do.Connect, itertools.combinations(state.buildings, 2))


@pytest.mark.parametrize("number", range(len(SETTINGS)))
def test_the_listing_is_the_candidates_less_the_refused(number):
    state, rng = pbgames.load("living-planet", **SETTINGS[number]).initial_state(), Random(number)
    while state.to_act is not None:
        if state.task.step in ("act", "move", "place", "lots", "recruit"):
            allowed = {action for action in candidates(state) if not state.why_not(action)}
            assert set(state.legal_actions()) == allowed
        state.apply(random_action(state, rng))
