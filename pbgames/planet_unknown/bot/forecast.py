"""What things are worth to a bot that forecasts the rest of the game."""

import functools

from pbgames.core.judging.lazy import lazy
from pbgames.planet_unknown.bot.aims import Aims
from pbgames.planet_unknown.bot.climbs import Climb, Stakes, climb
from pbgames.planet_unknown.bot.ground import Costs
from pbgames.planet_unknown.bot.lines import Lines
from pbgames.planet_unknown.bot.remaining import tiles_left
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.civ_cards import RANKS, LifepodMedalsCard
from pbgames.planet_unknown.components.corporation import Corporation
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import INDEX, TRACKS
from pbgames.planet_unknown.components.tiles import PATCH, Face, Tile
from pbgames.planet_unknown.position.effects import PlacePatch, TakeTile
from pbgames.planet_unknown.position.state import Position

_WATER, _ENERGY = INDEX["water"], INDEX["energy"]
_ROUND_TILE = TakeTile()
_FAR = 8  # Steps, beyond which it makes no odds how far a rover is.


class Forecast(Values):
    """It replaces rules of thumb by odds, which depend on the rounds that are left."""

    @lazy
    def rounds(self) -> float:
        """Those after the tile that is being chosen, if one is."""
        state, weights = self.state, self.weights
        is_choosing = state.phase == "station" or _ROUND_TILE in state.pool
        return max(0, tiles_left(state, self.seat, weights.tile_size, weights.waste) - is_choosing)

    def of(self, state: Position, seat: int) -> "Forecast":
        other = Forecast(state, seat, self.weights)
        if seat == self.seat:
            other.rounds = self.rounds
        return other

    # Objectives and pieces.

    @lazy
    def aims(self) -> Aims:
        medals, prices = self.state.game.pack.medals, self.prices
        # What one of two neighbours wins, the other loses.
        swing = 1 + 1 / max(1, len(self.state.players) - 1)
        neighbour = prices.neighbour * medals.objective_win * swing
        return self._aims(self.rounds, neighbour, prices.private * medals.private_objective)

    @lazy
    def lifepod(self) -> float:
        cards = self.state.cards(self.seat).values()
        decree = max((c.medals - 1 for c in cards if isinstance(c, LifepodMedalsCard)), default=0)
        return self.prices.lifepod() + self.aims.lifepod + decree

    # Tracks.

    def climb(self, track: str) -> Climb:
        """The stakes are rounded, so that few of these are ever worked out."""
        board, weights = self.player.corporation, self.weights
        has_rover = self.planet.rovers or self.player.reserve_rovers
        spaces = _kinds_of_space(board, track)
        stakes = Stakes(
            round(self.prices.tracks, 1),
            round(self.aims.tops[track] * weights.top),
            round(self.patch_worth, 1) if "patch" in spaces else 0,
            weights.movement * round(self.keenness) if has_rover and "movement" in spaces else 0,
            tuple(round(self.civ_card(rank), 1) for rank in RANKS) if "civ" in spaces else (),
        )
        return climb(board, track, stakes, weights)

    def _step(self, tracker: str) -> float:
        player, rounds = self.player, self.rounds
        board, charter = player.corporation, player.corporation.charter
        here = charter.spot(player, tracker)
        taste: float = getattr(self.weights, f"{here.track}_step")
        if here.step >= board.top[here.track]:
            return self.climb(here.track).gain(here.step, rounds) + self._urge(here)
        ahead = [spot for spot in charter.ahead(player, tracker) if spot.step > here.step]
        if not ahead:
            return 0.0
        best = max(self._arrival(spot) for spot in ahead)
        value = best - self.climb(here.track).standing(here.step, rounds) + taste
        return value + self._unforeseen(tracker) if self.trial or self.prices.is_rescored else value

    def _arrival(self, spot: Spot) -> float:
        track, space = self.climb(spot.track), self.player.corporation.space(spot)
        worth = track.benefits(space, self.rounds) + track.standing(spot.step, self.rounds)
        return worth + self._urge(spot)

    def _urge(self, spot: Spot) -> float:
        """Movement is worth more than usual while dear meteorites wait, and less with none."""
        movement = self.player.corporation.space(spot).movement
        if not (movement and self.planet.rovers):
            return 0.0
        return self.weights.urge * movement * (min(self._waiting, 6) / 2 - 1)

    @lazy
    def _waiting(self) -> float:
        return sum(self.blockage(1 << index) for index in grid.indexes(self.planet.meteorites))

    def _unforeseen(self, tracker: str) -> float:
        """What mods and overrides add to the next few spaces, for each step to them."""
        techs, averages = 0.0, [0.0]
        for steps, (space, _, after) in enumerate(self._way(tracker), 1):
            techs += self.tried_tech(space.tech) if space.tech else 0
            averages.append((techs + self.prices.surprise(after)) / steps)
        return max(averages, key=abs)

    def steps(self, tracker: str, count: int) -> float:
        """What advancing so many times is worth."""
        if count <= 1:
            return count * self.step(tracker)
        if (value := self._runs.get((tracker, count))) is None:
            track, step = self.player.corporation.charter.spot(self.player, tracker)
            gains = (self.climb(track).gain(step + n, self.rounds) for n in range(1, count))
            taste: float = getattr(self.weights, f"{track}_step") * (count - 1)
            value = self._runs[tracker, count] = self.step(tracker) + sum(gains) + taste
        return value

    @lazy
    def _runs(self) -> dict[tuple[str, int], float]:
        return {}

    @lazy
    def _water(self) -> float:
        steps = 1
        for ability in self.player.techs:
            steps = ability.water_steps(steps)
        return self.steps("water", steps)

    # The planet.

    @lazy
    def swept(self) -> float:
        """The chance that a meteorite is collected by the end."""
        player, rounds = self.player, self.rounds
        if not (self.planet.rovers or player.reserve_rovers):
            return 0.05
        movement = rounds * (0.6 + player.tracks["rover"] / 12) + 1
        needed = 3 * self.planet.count_meteorites() + 0.6 * rounds + 3
        return min(0.9, max(0.05, 1.3 * self.weights.sweep * movement / (movement + needed)))

    @lazy
    def patches(self) -> int:
        pool = self.state.pool if self.seat == self.state.seat else ()
        return self.player.stored_patches + sum(isinstance(e, PlacePatch) for e in pool)

    @lazy
    def lines(self) -> Lines:
        return Lines(self.planet, self.rounds, self.patches, self.swept, self.weights)

    def _costs(self) -> Costs:
        weights, rounds, planet = self.weights, self.rounds, self.planet
        needed = (self.free.bit_count() - weights.waste) / (rounds + 1)
        square = weights.square + weights.hurry * min(max(needed - weights.tile_size, -1), 1.5)
        use = min(1, 0.3 + rounds / 8)
        crushed = (
            (planet.lifepods, self.lifepod * weights.crushed_lifepod * use),
            (planet.rovers, weights.rover * weights.crushed_rover * self.keenness * use),
        )
        neatness = min(1, 0.2 + rounds / 4)  # It is for the sake of the tiles to come.
        return Costs(square, weights.open_side * neatness, weights.hole * neatness, crushed)

    def _blockage(self, square: int) -> float:
        medals = self.lines.medals(through=square)
        spoilt = medals / self.swept if square & self.planet.holding("meteorite") else medals
        return spoilt * self.weights.blockage

    @lazy
    def _has_meteors(self) -> bool:
        return all(ability.meteorite_lands(True) for ability in self.player.techs)

    @lazy
    def _nearness(self) -> list[int]:
        """The squares within 0, 1, 2 and more steps of a rover."""
        rings = [self.planet.rovers or self.planet.board.squares]
        while len(rings) < _FAR:
            rings.append(rings[-1] | grid.neighbours(rings[-1]))
        return rings

    def _crater(self, square: int) -> float:
        if (cost := self._craters.get(square)) is None:
            weights = self.weights
            far = sum(not ring & square for ring in self._nearness)
            swept = min(0.95, self.swept * max(weights.remote, 0.1) ** (far - 3))
            lines = self.lines.medals(square, through=square) * self.prices.planet
            gain = swept * (weights.meteorite + self.meteorite_premium)
            cost = self._craters[square] = weights.crater + (1 - swept) * lines - gain
        return cost

    @lazy
    def _craters(self) -> dict[int, float]:
        return {}

    @lazy
    def _energy_areas(self) -> list[tuple[int, int]]:
        areas = grid.areas(self.planet.counted().terrain[_ENERGY])
        return [(area, grid.neighbours(area)) for area in areas]

    def _energy(self, face: Face, shift: int, other: str, is_advanced: bool) -> float:
        """The best track that the area reaches. The tile's `other` resource may have moved it."""
        energy = face.terrain[_ENERGY] << shift
        border = grid.neighbours(energy)
        for _, around in self._energy_areas:
            if around & energy:
                border |= around
        best = self.steps(other, 2) - self.step(other) if is_advanced else self.step(other)
        for track, squares in zip(TRACKS, self.planet.terrain, strict=False):
            if squares & border and track != other:
                best = max(best, self.step(track))
        return best

    def printed(self, tile: Tile, face: Face, shift: int) -> float:
        weights, ice = self.weights, self.planet.board.ice
        value = self.aims.gain(face, shift)
        is_dry = False
        for resource in tile.resources:
            if resource == "water":
                is_dry = not face.terrain[_WATER] << shift & ice
                value += -weights.dry_water if is_dry else self._water
            elif resource != "energy":
                value += self.step(resource)
        if face.terrain[_ENERGY]:
            other = tile.resources[tile.resources[0] == "energy"]
            value += self._energy(face, shift, other, not is_dry)
        if face.meteor and self._has_meteors:
            value -= self._crater(face.meteor << shift)
        return value - self._ice * (face.mask << shift & ice).bit_count()

    @lazy
    def _ice(self) -> float:
        """The cost of covering a square of ice, which later water will miss."""
        return self.weights.spoilt_ice * min(1, self.rounds / 8) * min(self.step("water"), 2)

    def patch(self, square: int) -> float:
        aimed = self.aims.gain(PATCH, square.bit_length() - 1)
        if not square & self.free:
            return super().patch(square)
        if self.state.ending is not None:
            return aimed + self._last_patch(square)
        lines = self.lines.medals(square) - self._line_medals
        return aimed + super().patch(square) + self.weights.lines * self.prices.planet * lines

    @lazy
    def _line_medals(self) -> float:
        return self.lines.medals()

    def _last_patch(self, square: int) -> float:
        """Its share of each line that the patches in hand can still complete."""
        gaps, value = ~self.planet.counted().covered, 0.0
        for line in self.planet.board.lines:
            gap = (line.squares & gaps).bit_count()
            if line.squares & square and 0 < gap <= self.patches:
                value += line.medals / gap * (0.1 if line.squares & self.planet.meteorites else 1)
        return value * self.prices.planet

    def stored_patch(self) -> float:
        is_wanted = self.player.stored_patches < self.free.bit_count() and self.prices.planet > 0
        return 20.0 * max(1, abs(self.prices.planet)) * (1 if is_wanted else -1)

    # Rovers.

    def _lifepods(self) -> list[tuple[int, float]]:
        worth = self.lifepod * self.weights.rescue
        return [(1 << index, worth) for index in grid.indexes(self.planet.lifepods)]

    def pull(self, square: Square, origin: Square | None = None) -> float:
        here, start = grid.bit(square), grid.bit(origin) if origin else 0
        movement = self.state.movement
        if origin is not None:
            movement = 0 if square == origin else movement - 1
        value = self._sought_from(origin).route(here, movement, start or here)
        return value - self.weights.parked if here & self.free and movement < 1 else value

    def drive(self, origin: Square, target: Square) -> float | None:
        gain = self.pull(target, origin) - self.stay(origin)
        return gain if gain > 0 else None


@functools.lru_cache(256)
def _kinds_of_space(board: Corporation, track: str) -> set[str]:
    kinds = ("patch", "movement", "civ")
    return {kind for kind in kinds for space in board.tracks[track] if getattr(space, kind)}
