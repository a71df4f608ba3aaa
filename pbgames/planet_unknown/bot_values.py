"""What things are worth to the heuristic bot, in rough medals. The weights are judgement."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from pbgames.planet_unknown import cards, grid
from pbgames.planet_unknown.actions import Place
from pbgames.planet_unknown.corporation import Space
from pbgames.planet_unknown.grid import STRIDE, Square
from pbgames.planet_unknown.placement import Placements, standard_limits
from pbgames.planet_unknown.terrain import INDEX, TRACKS
from pbgames.planet_unknown.tiles import Tile

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

STEP = 1.0
PATCH = 1.4
MOVEMENT = 0.3
ROVER = 3.0
TECH = 1.5
LIFEPOD = 1.0
SQUARE = 0.3  # For covering one square.
OPEN_SIDE = 0.22  # For each side that a piece leaves facing bare ground: snug fits have few.
HOLE = 1.6  # For walling in a square that only a patch can fill.
SPOILT_ICE = 0.12


class Values:
    """Prices for the acting player in one position."""

    def __init__(self, state: Position) -> None:
        self.state = state
        self.player = state.player
        self.planet = planet = self.player.planet
        self.free = planet.board.squares & ~planet.covered
        self.holes = self.free & ~grid.neighbours(self.free)
        # Only a nearly full line can be completed by one piece.
        self.nearly_full = [
            (gap, line.medals * (0.4 if line.squares & planet.meteorites else 0.8))
            for line in planet.board.lines
            if 0 < (gap := line.squares & self.free).bit_count() <= 4
        ]
        self.step = functools.cache(self._step)
        self.blockage = functools.cache(self._blockage)
        self.resources = functools.cache(self._resources)

    def _step(self, track: str) -> float:
        """The best average over the next few spaces, so that a milestone draws its tracker on."""
        corporation, step = self.player.corporation, self.player.tracks[track]
        spaces = corporation.tracks[track]
        if self.player.at_top(track):
            return self._space(Space(movement=spaces[step].movement))
        benefits, best = 0.0, 0.0
        for ahead, space in enumerate(spaces[step + 1 : step + 5], start=1):
            benefits += self._space(space)
            medals = corporation.medals(track, step + ahead) - corporation.medals(track, step)
            best = max(best, (benefits + medals) * 0.92**ahead / ahead)
        return best

    def _space(self, space: Space) -> float:
        time_left = self.free.bit_count() / self.planet.board.squares.bit_count()
        return (
            space.synergy * STEP
            + space.patch * PATCH
            + space.rover * ROVER
            + space.movement * MOVEMENT * bool(self.planet.rovers)
            + bool(space.tech) * TECH * (0.4 + time_left)
            + (space.civ and 1.5 + space.civ * 0.6)
        )

    def _resources(self, tile: Tile) -> float:
        """Both resources, if water finds ice and energy repeats the other."""
        tracks = [resource for resource in tile.resources if resource != "energy"]
        return sum(map(self.step, tracks)) * 2 / len(tracks)

    def _blockage(self, square: int) -> float:
        """The medals that a meteorite on `square` stands to spoil."""
        lines = (line for line in self.planet.board.lines if line.squares & square)
        others = self.planet.meteorites & ~square
        return sum(line.medals / (1 + (line.squares & others).bit_count()) for line in lines) * 0.6

    def fit(self, piece: int) -> float:
        """How well a piece sits, whatever is printed on it."""
        planet, free = self.planet, self.free & ~piece
        open_sides = (
            (piece << 1 & free).bit_count()
            + (piece >> 1 & free).bit_count()
            + (piece << STRIDE & free).bit_count()
            + (piece >> STRIDE & free).bit_count()
        )
        holes = free & ~grid.neighbours(free) & ~self.holes
        value = SQUARE * piece.bit_count() - OPEN_SIDE * open_sides - HOLE * holes.bit_count()
        for gap, medals in self.nearly_full:
            if not gap & free:
                value += medals
        if piece & (planet.lifepods | planet.rovers):
            value -= LIFEPOD * 0.7 * (piece & planet.lifepods).bit_count()
            value -= ROVER * 1.5 * (piece & planet.rovers).bit_count()
        return value

    def placement(self, place: Place) -> float:
        face, shift, ice = place.face, place.shift, self.planet.board.ice
        piece = face.mask << shift
        value = self.fit(piece) + self.resources(place.tile)
        value -= SPOILT_ICE * (piece & ice).bit_count()
        if water := face.terrain[INDEX["water"]] << shift:
            value += SPOILT_ICE if water & ice else -self.step("water") - 0.3
        if face.meteor:
            value -= self.blockage(face.meteor << shift) * 0.4
        return value

    def outlook(self, place: Place) -> float:
        """What a placement does for the objectives, and for its energy's choice of tracks."""
        state, after = self.state, self.player.copy()
        after.planet = self.planet.with_tile(place)
        value = 0.0
        for number, rival in state.contests(state.seat):
            objective, other = state.game.pack.objectives[number], state.players[rival]
            if objective.terrain in place.tile.resources:
                gain = _standing(objective.lead(after, other))
                value += gain - _standing(objective.lead(self.player, other))
        if energy := place.face.terrain[INDEX["energy"]] << place.shift:
            offered = after.planet.energy_tracks(grid.squares_of(energy)[0])
            value += max(map(self.step, offered), default=0) - self.resources(place.tile) / 2
        return value

    def patch(self, square: int) -> float:
        return self.fit(square) + HOLE * bool(square & self.holes)

    def stored_patch(self) -> float:
        """A patch is best kept for the last gaps, as long as there will be one for it."""
        gaps_expected = min(self.free.bit_count(), 5)
        return 10.0 if self.player.stored_patches < gaps_expected else -10.0

    def station(self, position: int) -> float:
        """The better tile of the depot that would face us, if it fits at all."""
        state = self.state
        tiles = state.station.tops(state.station.depot_at(state.game.places[state.seat], position))
        groups = Placements(self.planet, tiles, standard_limits(self.planet)).groups
        outlines = {(tile, face.mask, corners) for tile, face, corners in groups}
        fits = (
            self.fit(mask << shift) + self.resources(tile) - bool(tile.meteor)
            for tile, mask, corners in outlines
            for shift in grid.indexes(corners)
        )
        return max(fits, default=-10.0)

    def pull(self, square: Square) -> float:
        """How good a place `square` is for a rover: the best prize, less for being far."""
        return max(
            (worth * 0.7 ** grid.distance(square, at) for at, worth in self._prizes), default=0
        )

    @functools.cached_property
    def _prizes(self) -> list[tuple[Square, float]]:
        meteorites = grid.squares_of(self.planet.meteorites)
        prizes = [(square, 0.4 + self.blockage(grid.bit(square))) for square in meteorites]
        return prizes + [(square, LIFEPOD) for square in grid.squares_of(self.planet.lifepods)]

    def card(self, card: cards.Card) -> float:
        player, planet = self.player, self.planet
        blockages = sorted(self.blockage(1 << i) for i in grid.indexes(planet.meteorites))[::-1]
        match card:
            case cards.AdvanceCard(trackers=trackers, steps=steps):
                return sum(sorted(map(self.step, TRACKS))[-trackers:]) * steps
            case cards.PatchCard(amount=amount):
                return PATCH * amount
            case cards.MovementCard(amount=amount):
                return MOVEMENT * 1.5 * amount * bool(planet.rovers)
            case cards.ExtraTileCard(advances=advances):
                return (1.5 + 2 * STEP * advances) * (self.free.bit_count() > 12)
            case cards.RescueCard(amount=amount):
                return LIFEPOD * min(amount, planet.lifepods.bit_count())
            case cards.JumpCard():
                return max((worth for _, worth in self._prizes), default=0) * bool(planet.rovers)
            case cards.ClearLineCard():
                return sum(blockages[:1]) * 1.3
            case cards.DestroyCard(amount=amount):
                return sum(blockages[:amount])
            case cards.CatchUpCard(step=step):
                return sum(max(0, step - at) for at in player.tracks.values()) * STEP * 0.7
            case cards.LifepodMedalsCard(medals=medals):
                return (medals - 1) * (player.lifepods + 0.5)
            case cards.MeteoriteMedalsCard():
                return (player.meteorites + 3) / self.state.game.options.meteorites_per_set * 0.8
        held = list(self.state.cards(self.state.seat).values())
        steps = card.steps if isinstance(card, cards.AwardCard) else 0
        return card.medals_for(player, held) + STEP * steps


def _standing(lead: int) -> float:
    """An objective's worth at a given lead: each point matters most when the race is close."""
    return 2.5 * lead / (abs(lead) + 2.5)
