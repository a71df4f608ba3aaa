"""What Tech, cards and a Search score under the rules in force."""

import functools
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pbgames.core.judging.prices import is_rescored, marginal
from pbgames.core.judging.trials import Trial
from pbgames.core.play.view import View
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import cards

PRIZE = 3  # Points. More than the book gives for anything, and so worth some risk.


class Prices(NamedTuple):
    tech: float
    search: float  # On average over the whole deck.
    hoarded: frozenset[str]  # The cards that score too much to be given up.


def prices_for(view: View[Position], rng: Random) -> Prices:
    game = view.position.game
    if is_rescored(game) or game._in_force.components:
        return _asked(view, rng)
    return _printed(game)


@functools.lru_cache(32)
def _printed(game: Box) -> Prices:
    return _prices(game, 1, {card: game.points[card] for card in _kept(game)}, {})


def _asked(view: View[Position], rng: Random) -> Prices:
    state = view.position
    game, seat = state.game, state.seat

    def gain_tech(after: Position) -> None:
        after.enforcers[seat].tech += 1

    def draw(card: str, after: Position) -> None:
        if card in _kept(game):
            cards.hold(after, seat, card)

    held = {card: marginal(state, seat, functools.partial(draw, card)) for card in _kept(game)}
    drawn = {}
    if game._in_force.components and state.enforcer.area in game.ship.searchable:
        trial = Trial(view, rng)
        for kind, card, *_ in game._in_force.components:
            drawn[card] = trial.gain_from(kind, card, functools.partial(draw, card))
    return _prices(game, marginal(state, seat, gain_tech), held, drawn)


def _kept(game: Box) -> tuple[str, ...]:
    return *game.collected, "set-back"


def _prices(game: Box, tech: float, held: Mapping[str, int], tried: Mapping[str, float]) -> Prices:
    drawn = {**held, **tried}
    total = sum(points * game.copies.get(card, 0) for card, points in drawn.items())
    hoarded = frozenset(card for card, points in held.items() if points >= PRIZE)
    return Prices(tech, total / max(1, sum(game.copies.values())), hoarded)
