"""What things are worth in one position, in rough medals, looking no further than this turn."""

import functools

from pbgames.core.judging.lazy import lazy
from pbgames.planet_unknown.bot import routes
from pbgames.planet_unknown.bot.gains import Gains
from pbgames.planet_unknown.bot.ground import Costs, Ground
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Line, PlanetBoard
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Face, Tile
from pbgames.planet_unknown.position.state import Position

_MEDALS_A_SQUARE = 0.2  # On the tracks, that a bare square leads to.
_WATER = INDEX["water"]


class Values(Gains):
    """It adds the planet: where tiles and patches should go, and where rovers should drive."""

    worth: float | None = None  # Of the whole position, once a trial has needed it.

    def of(self, state: Position, seat: int) -> "Values":
        """The same judgement, of another position or seat."""
        return type(self)(state, seat, self.weights)

    # The planet.

    @lazy
    def ground(self) -> Ground:
        weights, planet, rate = self.weights, self.planet, self.prices.planet
        gaps = ~planet.counted().covered
        # Only a nearly full line can be completed by one piece.
        nearly_full = [
            (
                gap,
                line.medals * rate * weights.line / (2 if line.squares & planet.meteorites else 1),
            )
            for line in planet.board.lines
            if 0 < (gap := line.squares & gaps).bit_count() <= 4
        ]
        square, open_side, hole, crushed = self._costs()
        # Small tiles and neat building make the game longer, which brings more steps on the tracks.
        tracks = self.prices.tracks - 1
        square = square * min(rate, 1) - tracks * _MEDALS_A_SQUARE
        neatness = rate + max(tracks, 0) / 3
        costs = Costs(square, open_side * neatness, hole * neatness, crushed)
        return Ground(self.free, costs, nearly_full)

    def _costs(self) -> Costs:
        state, weights, square = self.state, self.weights, self.weights.square
        if state.game.event_deck.size:
            # With the rounds numbered, small tiles would leave the planet unfinished.
            needed = self.free.bit_count() / (state.events_left + 1)
            square += weights.hurry * min(max(needed - 3, 0), 2)
        crushed = (
            (self.planet.lifepods, self.lifepod * weights.crushed_lifepod),
            (self.planet.rovers, weights.rover * weights.crushed_rover * self.keenness),
        )
        return Costs(square, weights.open_side, weights.hole, crushed)

    def blockage(self, square: int) -> float:
        """The medals that a meteorite on `square` stands to spoil."""
        if (value := self._blockages.get(square)) is None:
            value = self._blockages[square] = self._blockage(square) * self.prices.planet
        return value

    @lazy
    def _blockages(self) -> dict[int, float]:
        return {}

    def _blockage(self, square: int) -> float:
        others, medals = self.planet.meteorites & ~square, 0.0
        for line in _lines_through(self.planet.board, square):
            medals += line.medals / (1 + (line.squares & others).bit_count())
        return medals * self.weights.blockage

    def printed(self, tile: Tile, face: Face, shift: int) -> float:
        """What a placement is worth besides its fit: its resources, water and meteor."""
        weights, ice = self.weights, self.planet.board.ice
        value = self.resources(tile) - weights.spoilt_ice * (face.mask << shift & ice).bit_count()
        if water := face.terrain[_WATER] << shift:
            value += weights.spoilt_ice if water & ice else -self.step("water") - weights.dry_water
        if face.meteor:
            value -= self.blockage(face.meteor << shift) * 0.4 - self.meteorite_premium / 2
        return value + self.aims.gain(face, shift) if self.aims else value

    def patch(self, square: int) -> float:
        ground = self.ground
        if not square & self.free:
            return self.blockage(square) if square & self.planet.meteorites else -ground.costs.hole
        return ground.fit(square) + (ground.costs.hole if square & ground.holes else 0)

    def stored_patch(self) -> float:
        """A patch is best kept for the last gaps, as long as there will be one for it."""
        gaps_expected = min(self.free.bit_count(), 5)
        is_wanted = self.player.stored_patches < gaps_expected and self.prices.planet > 0
        return 10.0 * max(1, abs(self.prices.planet)) * (1 if is_wanted else -1)

    # Rovers.

    @lazy
    def prizes(self) -> routes.Prizes:
        base = self.weights.meteorite + self.meteorite_premium
        meteorites = [1 << index for index in grid.indexes(self.planet.meteorites)]
        prizes = [(square, base + self.blockage(square)) for square in meteorites]
        return routes.Prizes(self.state, self.seat, [*prizes, *self._lifepods()], self.weights)

    @lazy
    def deliveries(self) -> routes.Prizes:
        icons = self.planet.icons & self.planet.squares_with("rover")
        prizes = [(icons, 2 + self.meteorite_premium), *self._lifepods()]
        return routes.Prizes(self.state, self.seat, prizes, self.weights)

    def _lifepods(self) -> list[tuple[int, float]]:
        return [(self.planet.lifepods, self.lifepod)]

    def _sought_from(self, origin: Square | None) -> routes.Prizes:
        is_loaded = origin is not None and self.planet.loaded & grid.bit(origin)
        return self.deliveries if is_loaded else self.prizes

    def pull(self, square: Square, origin: Square | None = None) -> float:
        """How good `square` is for the rover from `origin`."""
        return self._sought_from(origin).nearest(grid.bit(square))

    def drive(self, origin: Square, target: Square) -> float | None:
        """How good a step is. None if the rover had better stay."""
        pull = self.pull(target, origin)
        return pull if pull > self.stay(origin) else None

    @lazy
    def _staying(self) -> dict[Square, float]:
        return {}

    def stay(self, origin: Square) -> float:
        if (pull := self._staying.get(origin)) is None:
            pull = self._staying[origin] = self.pull(origin, origin)
        return pull


@functools.lru_cache(2048)
def _lines_through(board: PlanetBoard, square: int) -> tuple[Line, ...]:
    return tuple(line for line in board.lines if line.squares & square)
