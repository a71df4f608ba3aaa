"""Republic: many civ cards, each paid for with a step back on another track."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.planet_unknown.components.abilities import Ability, Power, Small, credit
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.actions import Place
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import tracks
from pbgames.planet_unknown.rules.civ import ChooseCard
from pbgames.planet_unknown.rules.placing import TakeTile, placements

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


class Republic(Charter, frozen=True, tag="republic"):
    rule = "corporation.republic"

    def claimed(self, state: Position, space: Space) -> None:
        if space.civ:
            credit(state, self)
            state.pool.append(tracks.Fall(self.rule, tuple(t for t in TRACKS if t != "civ")))


class HeadStart(Ability, frozen=True, tag="head-start"):
    """To drive before placing, the player names the tile first. If not, the movement follows it."""

    rule = "tech.head-start"
    optional = True

    def uses(self, state: Position) -> Sequence[str]:
        if not self._waiting(state) or not self._printed(state.player):
            return ()
        tiles = (tile for tile in state.tiles(state.seat) if "civ" in tile.resources)
        return [tile.name.casefold() for tile in tiles if placements(state, [tile])]

    def use(self, state: Position, on: str) -> None:
        waiting, name = self._waiting(state)[0], state.game.components.tile(on).name
        state.pool[state.pool.index(waiting)] = replace(waiting, chosen=name)
        state.player.remember("head start", name)
        self._give(state)

    def tile_placed(self, state: Position, place: Place) -> None:
        self._chosen(state, place.tile)

    def tile_set_aside(self, state: Position, tile: Tile) -> None:
        self._chosen(state, tile)

    def _chosen(self, state: Position, tile: Tile) -> None:
        named = state.player.memo.get("head start") == tile.name
        state.player.remember("head start", None)
        if "civ" in tile.resources and not named and self._printed(state.player):
            self._give(state)

    def _waiting(self, state: Position) -> list[TakeTile]:
        return [
            effect for effect in state.pool if isinstance(effect, TakeTile) and not effect.chosen
        ]

    def _printed(self, player: Player) -> int:
        return player.corporation.tracks["rover"][player.tracks["rover"]].movement

    def _give(self, state: Position) -> None:
        state.movement += (movement := self._printed(state.player))
        state.tell(self.rule, f"{state.name} gains {movement} movement for choosing a civ tile.")


class Lobbying(Ability, frozen=True, tag="lobbying"):
    rule = "tech.lobbying"
    borrows_civ_card = True


class Metro(Ability, frozen=True, tag="metro"):
    rule = "tech.metro"
    optional = True

    def teleports(self, state: Position, origin: int) -> int:
        planet = state.player.planet
        stations = planet.icons & planet.squares_with("civ")
        return stations if origin & stations else 0


class Mandate(Ability, frozen=True, tag="mandate"):
    rule = "tech.mandate"

    def claimed(self, state: Position, space: Space) -> None:
        if space.civ:
            credit(state, self)
            tracks.gain_boosts(state)


class Legacy(Power, frozen=True, tag="legacy"):
    rule = "tech.legacy"
    once = "game"
    cards: Small = 2

    def ready(self, state: Position) -> bool:
        return state.phase == "final" and any(state.civ_decks)

    def work(self, state: Position) -> None:
        state.pool += [ChooseCard(None)] * self.cards
