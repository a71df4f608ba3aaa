"""The kinds of event card. A kind's tag is its `effect` in the pack.

An event is an ability that every player has for one round.
"""

from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from pbgames.core.rulebook.rules import Basis
from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.limits import Avoid, AvoidWith, Limits
from pbgames.planet_unknown.components.planet import Piece, Planet
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import TRACKS, TerrainName, TrackName
from pbgames.planet_unknown.components.tiles import Tile

_Steps = Annotated[int, msgspec.Meta(ge=1, le=99)]
_Trackers = Annotated[tuple[TrackName, ...], msgspec.Meta(min_length=1)]


class EventCard(Ability, frozen=True, kw_only=True, tag_field="effect", omit_defaults=True):
    colour: Literal["green", "orange", "red"]
    basis: Basis
    solo_only: bool = False

    @property
    def text(self) -> str:
        raise NotImplementedError


def _one_of(trackers: tuple[str, ...]) -> str:
    return "one tracker" if len(trackers) == len(TRACKS) else series(trackers, "or")


class AdvanceEvent(EventCard, frozen=True, kw_only=True, tag="advance"):
    rule = "event.advance"
    trackers: _Trackers
    steps: _Steps = 1
    claims: bool = True

    @property
    def text(self) -> str:
        empty = "" if self.claims else ", claiming nothing"
        return f"Advance {_one_of(self.trackers)} by {count(self.steps, 'step')}{empty}."


class RegressEvent(EventCard, frozen=True, kw_only=True, tag="regress"):
    rule = "event.regress"
    trackers: _Trackers = TRACKS
    steps: _Steps = 1

    @property
    def text(self) -> str:
        return f"Regress {_one_of(self.trackers)} by {count(self.steps, 'step')}."


class PatchEvent(EventCard, frozen=True, kw_only=True, tag="patch"):
    rule = "event.patch"
    text = "Gain a biomass patch."


class BoostEvent(EventCard, frozen=True, kw_only=True, tag="boost"):
    rule = "event.boost"
    or_peek: bool = False

    @property
    def text(self) -> str:
        peek = ", or look at the next event in secret" if self.or_peek else ""
        return f"Gain a synergy boost{peek}."


class CollectEvent(EventCard, frozen=True, kw_only=True, tag="collect"):
    rule = "event.collect"
    piece: Literal["lifepod", "meteorite"]

    @property
    def text(self) -> str:
        return f"Collect one {self.piece} from anywhere on your planet."


class DestroyEvent(EventCard, frozen=True, kw_only=True, tag="destroy"):
    rule = "event.destroy"
    piece: Piece
    at_least: _Steps = 1

    @property
    def text(self) -> str:
        condition = f", if it has {self.at_least} or more" if self.at_least > 1 else ""
        return f"Destroy one {self.piece} on your planet{condition}."


class LoseEvent(EventCard, frozen=True, kw_only=True, tag="lose"):
    rule = "event.lose"
    piece: Literal["lifepod", "meteorite"]

    @property
    def text(self) -> str:
        return f"One {self.piece} that you collected is destroyed."


class MeteoriteEvent(EventCard, frozen=True, kw_only=True, tag="meteorite"):
    rule = "event.meteorite"
    text = "A meteorite lands on an empty meteor square of your choice."


class NoEntryEvent(EventCard, frozen=True, kw_only=True, tag="no-entry"):
    rule = "event.no-entry"
    terrain: TerrainName

    @property
    def text(self) -> str:
        return f"This round, no rover may enter {self.terrain} terrain."

    def barred(self, planet: Planet) -> int:
        return planet.squares_with(self.terrain)


class KeepOffEvent(EventCard, frozen=True, kw_only=True, tag="keep-off"):
    rule = "event.keep-off"
    squares: Literal["edge", "ice"]

    @property
    def text(self) -> str:
        return f"This round, a tile may cover no {self.squares} square."

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        squares = planet.board.edge if self.squares == "edge" else planet.board.ice
        return (*limits, Avoid(self.rule, squares, self.text)) if tile else limits


class NoMatchEvent(EventCard, frozen=True, kw_only=True, tag="no-match"):
    rule = "event.no-match"
    text = "This round, no square of a tile may touch older terrain of its own kind."

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        for terrain in tile.resources if tile else ():
            beside = grid.neighbours(planet.squares_with(terrain))
            reason = f"This round, the tile's {terrain} may not touch older {terrain}."
            limits += (AvoidWith(self.rule, beside, reason, terrain),)
        return limits


class OneResourceEvent(EventCard, frozen=True, kw_only=True, tag="one-resource"):
    rule = "event.one-resource"
    text = "This round, only one of a tile's resources advances: the one that you take first."


class NoMilestonesEvent(EventCard, frozen=True, kw_only=True, tag="no-milestones"):
    rule = "event.no-milestones"
    text = "This round, milestones give no card, patch or rover, and new techs wait."

    def benefits(self, player: PlayerBoards, track: str, space: Space) -> Space:
        return replace(space, civ=0, patch=0, rover=0, tech=0)


class NoBoostsEvent(EventCard, frozen=True, kw_only=True, tag="no-boosts"):
    rule = "event.no-boosts"
    text = "This round, synergy boosts give nothing."

    def boosts(self, boosts: int) -> int:
        return 0


class RoverEvent(EventCard, frozen=True, kw_only=True, tag="rover"):
    rule = "event.rover"
    text = "Deploy an additional rover on the tile that you place this round."


class CivDecksEvent(EventCard, frozen=True, kw_only=True, tag="civ-decks"):
    rule = "event.civ-decks"
    change: Literal["add", "lose"]

    @property
    def text(self) -> str:
        return f"Each civ deck {'gains' if self.change == 'add' else 'loses'} a random card."


class ObjectiveEvent(EventCard, frozen=True, kw_only=True, tag="objective"):
    rule = "event.objective"
    change: Literal["add", "lose"]

    @property
    def text(self) -> str:
        return f"{'Draw another' if self.change == 'add' else 'Discard one'} private objective."


class StationEvent(EventCard, frozen=True, kw_only=True, tag="station"):
    rule = "event.station"
    text = "Turn the station to a depot of your choice."


class ScrapEvent(EventCard, frozen=True, kw_only=True, tag="scrap"):
    rule = "event.scrap"
    text = "One stack of your depot leaves the game."
