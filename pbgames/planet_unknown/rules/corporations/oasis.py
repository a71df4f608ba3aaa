"""What the charter and techs of Oasis Ultd. do in play."""

from pbgames.planet_unknown.components.corporations.oasis import Hydropower, Irrigation, Wells
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.effects import WellWater
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.abilities import credit


@triggers.tile_placed.of(Wells)
def _(tech: Wells, state: Position, place: Place) -> None:
    if not place.mask & state.player.planet.board.ice:
        credit(state, tech)
        state.pool.append(WellWater("water", placed=False))


@triggers.tile_placed.of(Irrigation)
def _(tech: Irrigation, state: Position, place: Place) -> None:
    if "water" in place.tile.resources:
        credit(state, tech)
        tracks.gain_patches(state)


@triggers.tile_placed.of(Hydropower)
def _(tech: Hydropower, state: Position, place: Place) -> None:
    if "water" in place.tile.resources:
        credit(state, tech)
        tracks.gain_boosts(state)
