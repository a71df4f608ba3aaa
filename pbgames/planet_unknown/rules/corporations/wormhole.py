"""What the charter and techs of Wormhole Corp. do in play."""

from collections.abc import Sequence

from pbgames.authoring import Action
from pbgames.planet_unknown.components.corporations.wormhole import Regrowth, Seeding, Wormhole
from pbgames.planet_unknown.position.actions import Advance
from pbgames.planet_unknown.position.effects import PlacePatch
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.placing import tile_of_the_turn


@triggers.withholds.of(Wormhole)
def _(charter: Wormhole, state: Position, action: Action) -> str:
    place = tile_of_the_turn(state)
    if action != Advance("biomass") or place is None or "biomass" not in place.tile.resources:
        return ""
    if charter.resource_steps(state.player.planet, place, "biomass", 1):
        return ""
    return "Your tile's biomass touches no older biomass, so it does not advance."


@triggers.uses.of(Regrowth)
def _(tech: Regrowth, state: Position) -> Sequence[str]:
    return ("",) if state.player.at_top("biomass") else ()


@triggers.use.of(Regrowth)
def _(tech: Regrowth, state: Position, on: str) -> None:
    state.player.tracks["biomass"] = 0


@triggers.ready.of(Seeding)
def _(tech: Seeding, state: Position) -> bool:
    return PlacePatch() in state.pool


@triggers.work.of(Seeding)
def _(tech: Seeding, state: Position) -> None:
    tracks.gain_patches(state)
