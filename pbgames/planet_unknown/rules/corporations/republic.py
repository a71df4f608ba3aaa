"""What the charter and techs of Republic do in play."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.planet_unknown.components.corporations.republic import (
    HeadStart,
    Legacy,
    Mandate,
    Metro,
    Republic,
)
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.effects import ChooseCard, Fall, TakeTile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.abilities import credit
from pbgames.planet_unknown.rules.placing import placements


@triggers.claimed.of(Republic)
def _(charter: Republic, state: Position, space: Space) -> None:
    if space.civ:
        credit(state, charter)
        state.pool.append(Fall(charter.rule, tuple(t for t in TRACKS if t != "civ")))


@triggers.uses.of(HeadStart)
def _(tech: HeadStart, state: Position) -> Sequence[str]:
    if not _waiting(state) or not _printed(state.player):
        return ()
    tiles = (tile for tile in state.tiles(state.seat) if "civ" in tile.resources)
    return [tile.name.casefold() for tile in tiles if placements(state, [tile])]


@triggers.use.of(HeadStart)
def _(tech: HeadStart, state: Position, on: str) -> None:
    waiting, name = _waiting(state)[0], state.game.components.tile(on).name
    state.pool[state.pool.index(waiting)] = replace(waiting, chosen=name)
    state.player.remember("head start", name)
    _give(tech, state)


@triggers.tile_placed.of(HeadStart)
def _(tech: HeadStart, state: Position, place: Place) -> None:
    _chosen(tech, state, place.tile)


@triggers.tile_set_aside.of(HeadStart)
def _(tech: HeadStart, state: Position, tile: Tile) -> None:
    _chosen(tech, state, tile)


def _chosen(tech: HeadStart, state: Position, tile: Tile) -> None:
    named = state.player.memo.get("head start") == tile.name
    state.player.remember("head start", None)
    if "civ" in tile.resources and not named and _printed(state.player):
        _give(tech, state)


def _waiting(state: Position) -> list[TakeTile]:
    return [effect for effect in state.pool if isinstance(effect, TakeTile) and not effect.chosen]


def _printed(player: Player) -> int:
    return player.corporation.tracks["rover"][player.tracks["rover"]].movement


def _give(tech: HeadStart, state: Position) -> None:
    state.movement += (movement := _printed(state.player))
    state.tell(tech.rule, f"gains {movement} movement for choosing a civ tile.", state.seat)


@triggers.teleports.of(Metro)
def _(tech: Metro, state: Position, origin: int) -> int:
    planet = state.player.planet
    stations = planet.icons & planet.squares_with("civ")
    return stations if origin & stations else 0


@triggers.claimed.of(Mandate)
def _(tech: Mandate, state: Position, space: Space) -> None:
    if space.civ:
        credit(state, tech)
        tracks.gain_boosts(state)


@triggers.ready.of(Legacy)
def _(tech: Legacy, state: Position) -> bool:
    return state.phase == "final" and any(state.civ_decks)


@triggers.work.of(Legacy)
def _(tech: Legacy, state: Position) -> None:
    state.pool += [ChooseCard(None)] * tech.cards
