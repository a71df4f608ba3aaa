"""The kinds of event card. A kind's tag is its `effect` in the pack.

An event is an ability that every player has for one round. `strike` is what it does to each as
it is revealed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Basis
from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, credit
from pbgames.planet_unknown.components.limits import Avoid, AvoidWith, Limits
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import TRACKS, TerrainName, TrackName
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.actions import Advance, Boost, Deploy, Place, UseEnergy
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import events as event_effects
from pbgames.planet_unknown.rules.civ import ChangeDeck
from pbgames.planet_unknown.rules.collecting import Piece, Remove
from pbgames.planet_unknown.rules.objectives import DrawObjective, PickObjective
from pbgames.planet_unknown.rules.placing import tile_of_the_turn
from pbgames.planet_unknown.rules.rovers import DeployRover
from pbgames.planet_unknown.rules.tracks import Fall, gain_boosts, gain_patches

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

_Steps = Annotated[int, msgspec.Meta(ge=1, le=99)]
_Trackers = Annotated[tuple[TrackName, ...], msgspec.Meta(min_length=1)]


class EventCard(Ability, frozen=True, kw_only=True, tag_field="effect", omit_defaults=True):
    colour: Literal["green", "orange", "red"]
    basis: Basis
    solo_only: bool = False

    @property
    def text(self) -> str:
        raise NotImplementedError

    def strike(self, state: Position) -> None:
        pass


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

    def strike(self, state: Position) -> None:
        state.pool.append(event_effects.Rise(self.trackers, self.steps, self.claims))


class RegressEvent(EventCard, frozen=True, kw_only=True, tag="regress"):
    rule = "event.regress"
    trackers: _Trackers = TRACKS
    steps: _Steps = 1

    @property
    def text(self) -> str:
        return f"Regress {_one_of(self.trackers)} by {count(self.steps, 'step')}."

    def strike(self, state: Position) -> None:
        state.pool.append(Fall(self.rule, self.trackers, self.steps))


class PatchEvent(EventCard, frozen=True, kw_only=True, tag="patch"):
    rule = "event.patch"
    text = "Gain a biomass patch."

    def strike(self, state: Position) -> None:
        gain_patches(state)


class BoostEvent(EventCard, frozen=True, kw_only=True, tag="boost"):
    rule = "event.boost"
    or_peek: bool = False

    @property
    def text(self) -> str:
        peek = ", or look at the next event in secret" if self.or_peek else ""
        return f"Gain a synergy boost{peek}."

    def strike(self, state: Position) -> None:
        if self.or_peek:
            state.pool.append(event_effects.BoostOrPeek())
        else:
            gain_boosts(state)


class CollectEvent(EventCard, frozen=True, kw_only=True, tag="collect"):
    rule = "event.collect"
    piece: Literal["lifepod", "meteorite"]

    @property
    def text(self) -> str:
        return f"Collect one {self.piece} from anywhere on your planet."

    def strike(self, state: Position) -> None:
        state.pool.append(Remove(self.rule, self.piece, kept=True))


class DestroyEvent(EventCard, frozen=True, kw_only=True, tag="destroy"):
    rule = "event.destroy"
    piece: Piece
    at_least: _Steps = 1

    @property
    def text(self) -> str:
        condition = f", if it has {self.at_least} or more" if self.at_least > 1 else ""
        return f"Destroy one {self.piece} on your planet{condition}."

    def strike(self, state: Position) -> None:
        if state.player.planet.holding(self.piece).bit_count() >= self.at_least:
            state.pool.append(Remove(self.rule, self.piece))


class LoseEvent(EventCard, frozen=True, kw_only=True, tag="lose"):
    rule = "event.lose"
    piece: Literal["lifepod", "meteorite"]

    @property
    def text(self) -> str:
        return f"One {self.piece} that you collected is destroyed."

    def strike(self, state: Position) -> None:
        player = state.player
        if self.piece == "lifepod" and player.corporation.charter.scoring_lifepods(player):
            player.lifepods -= 1
        elif self.piece == "meteorite" and player.meteorites:
            player.meteorites -= 1
        else:
            return
        state.tell(self.rule, f"{state.name} loses a collected {self.piece}.")


class MeteoriteEvent(EventCard, frozen=True, kw_only=True, tag="meteorite"):
    rule = "event.meteorite"
    text = "A meteorite lands on an empty meteor square of your choice."

    def strike(self, state: Position) -> None:
        state.pool.append(event_effects.LandMeteorite())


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

    def resource_taken(self, state: Position) -> None:
        if any(effect.from_tile for effect in state.pool):
            state.pool = [effect for effect in state.pool if not effect.from_tile]
            credit(state, self)

    def withholds(self, state: Position, action: Action) -> str:
        place = tile_of_the_turn(state)
        if place is None or not isinstance(action, Advance | UseEnergy):
            return ""
        resource = action.track if isinstance(action, Advance) else "energy"
        return self.text if resource in place.tile.resources else ""


class NoMilestonesEvent(EventCard, frozen=True, kw_only=True, tag="no-milestones"):
    rule = "event.no-milestones"
    text = "This round, milestones give no card, patch or rover, and new techs wait."

    def strike(self, state: Position) -> None:
        player = state.player
        if player.corporation.charter.techs_from_track:
            player.awake = player.corporation.charter.unlocked(player)

    def benefits(self, player: Player, track: str, space: Space) -> Space:
        return replace(space, civ=0, patch=0, rover=0, tech=0)

    def withholds(self, state: Position, action: Action) -> str:
        return self.text if isinstance(action, Deploy) else ""


class NoBoostsEvent(EventCard, frozen=True, kw_only=True, tag="no-boosts"):
    rule = "event.no-boosts"
    text = "This round, synergy boosts give nothing."

    def boosts(self, boosts: int) -> int:
        return 0

    def withholds(self, state: Position, action: Action) -> str:
        return self.text if isinstance(action, Boost) else ""


class RoverEvent(EventCard, frozen=True, kw_only=True, tag="rover"):
    rule = "event.rover"
    text = "Deploy an additional rover on the tile that you place this round."

    def tile_placed(self, state: Position, place: Place) -> None:
        if state.phase == "tiles":
            state.player.reserve_rovers += 1
            state.pool.append(DeployRover())
            credit(state, self)


class CivDecksEvent(EventCard, frozen=True, kw_only=True, tag="civ-decks"):
    rule = "event.civ-decks"
    change: Literal["add", "lose"]

    @property
    def text(self) -> str:
        return f"Each civ deck {'gains' if self.change == 'add' else 'loses'} a random card."

    def strike(self, state: Position) -> None:
        if state.seat == state.commander:  # The decks are shared, so it happens once.
            state.pool += [ChangeDeck(self.change, rank) for rank in (1, 2, 3, 4)]


class ObjectiveEvent(EventCard, frozen=True, kw_only=True, tag="objective"):
    rule = "event.objective"
    change: Literal["add", "lose"]

    @property
    def text(self) -> str:
        return f"{'Draw another' if self.change == 'add' else 'Discard one'} private objective."

    def strike(self, state: Position) -> None:
        if self.change == "add":
            state.pool.append(DrawObjective(self.rule, "private"))
        else:
            state.pool.append(PickObjective(self.rule, "private", "gone", "private"))


class StationEvent(EventCard, frozen=True, kw_only=True, tag="station"):
    rule = "event.station"
    text = "Turn the station to a depot of your choice."

    def strike(self, state: Position) -> None:
        state.pool.append(event_effects.TurnStation())


class ScrapEvent(EventCard, frozen=True, kw_only=True, tag="scrap"):
    rule = "event.scrap"
    text = "One stack of your depot leaves the game."

    def strike(self, state: Position) -> None:
        state.pool.append(event_effects.ScrapStack())
