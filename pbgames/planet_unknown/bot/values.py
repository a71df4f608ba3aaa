"""What things are worth to the heuristic bot, in rough medals. The weights are judgement."""

import functools
from collections.abc import Callable
from typing import TypeVar

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.civ_cards import (
    AdvanceCard,
    AwardCard,
    Card,
    CatchUpCard,
    ClearLineCard,
    DestroyCard,
    ExtraTileCard,
    JumpCard,
    LifepodMedalsCard,
    MeteoriteMedalsCard,
    MovementCard,
    NewCard,
    PatchCard,
    RescueCard,
)
from pbgames.planet_unknown.components.fitting import Placements, room_for
from pbgames.planet_unknown.components.grid import STRIDE, Square
from pbgames.planet_unknown.components.objectives import PrivateObjective
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import INDEX, TERRAINS, TRACKS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position

K = TypeVar("K")

STEP = 1.0
PATCH = 1.4
MOVEMENT = 0.3
ROVER = 3.0
TECH = 1.5
LIFEPOD = 1.0
SQUARE = 0.3  # For covering one square.
HURRY = 0.3
OPEN_SIDE = 0.22  # For each side that a piece leaves facing bare ground: snug fits have few.
HOLE = 1.6  # For walling in a square that only a patch can fill.
SPOILT_ICE = 0.12
PRIVATE = 5.0
# How readily ordinary play meets each kind of private objective.
_EASE = {
    "block": 0.1,
    "cover-land": 0.1,
    "more-lifepods": 0.3,
    "top-track": 0.4,
    "meteorites": 0.4,
    "few-icons": 0.0,
    "area-icons": 0.6,
    "cover-ice": 0.7,
}


class _Remembered(dict[K, float]):
    """`functools.cache` takes longer to set up than most decisions would save by it."""

    def __init__(self, work_out: Callable[[K], float]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> float:
        value = self[key] = self._work_out(key)
        return value


class Values:
    """Prices for the acting player in one position."""

    def __init__(self, state: Position) -> None:
        self.state = state
        self.player = state.player
        self.planet = planet = self.player.planet
        self.free = planet.board.squares & ~planet.covered
        self.time_left = self.free.bit_count() / planet.board.squares.bit_count()
        self.square = SQUARE
        if state.game.event_deck.size:
            self.time_left = min(self.time_left, 1 - len(state.events) / state.game.event_deck.size)
            # With the rounds numbered, small tiles would leave the planet unfinished.
            needed = self.free.bit_count() / (state.events_left + 1)
            self.square += HURRY * min(max(needed - 3, 0), 2)
        self.tech = TECH * (0.4 + self.time_left)
        if state.ending is not None:
            self.time_left = self.tech = 0
        self.worth: float | None = None  # Of the whole position, once a trial has needed it.
        self.holes = self.free & ~grid.neighbours(self.free)
        gaps = ~planet.counted().covered
        # Only a nearly full line can be completed by one piece.
        self.nearly_full = [
            (gap, line.medals * (0.4 if line.squares & planet.meteorites else 0.8))
            for line in planet.board.lines
            if 0 < (gap := line.squares & gaps).bit_count() <= 4
        ]
        self._pieces = planet.lifepods | planet.rovers
        self.fit = _Remembered(self._fit).__getitem__
        self.step = _Remembered(self._step).__getitem__
        self.blockage = _Remembered(self._blockage).__getitem__
        self.resources = _Remembered(self._resources).__getitem__

    def _step(self, tracker: str) -> float:
        """The best average over the next few spaces, so that a milestone draws its tracker on."""
        player = self.player.copy()
        corporation, charter = player.corporation, player.corporation.charter
        banked = charter.tracker_medals(player, tracker)
        benefits, best = 0.0, 0.0
        for steps in range(1, 5):
            ahead = [s for s in charter.ahead(player, tracker) if s.step > player.tracks[tracker]]
            if not ahead:
                break
            spot = max(ahead, key=lambda spot: self._space(corporation.space(spot)))
            charter.put(player, tracker, spot)
            benefits += self._space(corporation.space(spot))
            medals = charter.tracker_medals(player, tracker) - banked
            average = (benefits + medals) * 0.92**steps / steps
            best = average if steps == 1 else max(best, average)
        if self.player.at_top(tracker):
            return self._space(Space(movement=corporation.tracks[tracker][-1].movement))
        return best

    def _space(self, space: Space) -> float:
        return (
            space.synergy * STEP
            + space.patch * PATCH
            + (space.rover * ROVER if self.player.reserve_rovers else 0)
            + (space.movement * MOVEMENT if self.planet.rovers else 0)
            + (self.tech if space.tech else 0)
            + (self.civ_card(space.civ) if space.civ else 0)
        )

    def civ_card(self, rank: int) -> float:
        """Nothing once the rank's deck is spoken for."""
        waiting = sum(getattr(e, "rank", None) == rank for e in self.player.later)
        return _usual_card(rank) if len(self.state.civ_decks[rank - 1]) >= max(waiting, 1) else 0

    def _resources(self, tile: Tile) -> float:
        """Both resources, if water finds ice and energy repeats the other."""
        tracks = [resource for resource in tile.resources if resource != "energy"]
        return sum(map(self.step, tracks)) * 2 / len(tracks)

    def _blockage(self, square: int) -> float:
        """The medals that a meteorite on `square` stands to spoil."""
        lines = (line for line in self.planet.board.lines if line.squares & square)
        others = self.planet.meteorites & ~square
        return sum(line.medals / (1 + (line.squares & others).bit_count()) for line in lines) * 0.6

    def _fit(self, piece: int) -> float:
        """How well a piece sits, whatever is printed on it."""
        rest = ~piece
        free = self.free & rest
        # A side is open where a bare square lies beyond it.
        left, right, up, down = free << 1, free >> 1, free << STRIDE, free >> STRIDE
        open_sides = (
            (piece & left).bit_count()
            + (piece & right).bit_count()
            + (piece & up).bit_count()
            + (piece & down).bit_count()
        )
        holes = free & ~(left | right | up | down | self.holes)
        value = self.square * piece.bit_count() - OPEN_SIDE * open_sides - HOLE * holes.bit_count()
        for gap, medals in self.nearly_full:
            if not gap & rest:
                value += medals
        if piece & self._pieces:
            value -= LIFEPOD * 0.7 * (piece & self.planet.lifepods).bit_count()
            value -= ROVER * 1.5 * (piece & self.planet.rovers).bit_count()
        return value

    def placement(self, place: Place) -> float:
        (face, shift), ice = place.landing, self.planet.board.ice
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
        for number, rivals in state.contests(state.seat):
            objective = state.game.pack.objectives[number]
            for rival in rivals if objective.terrain in place.tile.resources else ():
                was, now = (objective.lead(p, state.players[rival]) for p in (self.player, after))
                value += (_standing(now) - _standing(was)) / len(rivals)
        for number in state.held_objectives(state.seat, "private"):
            goal = state.game.pack.objectives[number].private
            value += PRIVATE * (_progress(goal, after) - _progress(goal, self.player))
        for ability in self.planet.board.abilities:
            value += 0.5 * (
                ability.planet_medals(after.planet) - ability.planet_medals(self.planet)
            )
        for resource in place.tile.resources:
            if resource != "energy":
                steps = 1
                for tech in self.player.techs:
                    steps = tech.resource_steps(self.planet, place, resource, steps)
                value += (steps - 1) * self.step(resource)
        if energy := place.face.terrain[INDEX["energy"]] << place.shift:
            offered = after.planet.energy_tracks(grid.squares_of(energy)[0])
            value += max(map(self.step, offered), default=0) - self.resources(place.tile) / 2
        return value

    def patch(self, square: int) -> float:
        if not square & self.free:
            return self.blockage(square) if square & self.planet.meteorites else -HOLE
        return self.fit(square) + (HOLE if square & self.holes else 0)

    def stored_patch(self) -> float:
        """A patch is best kept for the last gaps, as long as there will be one for it."""
        gaps_expected = min(self.free.bit_count(), 5)
        return 10.0 if self.player.stored_patches < gaps_expected else -10.0

    def station(self, position: int) -> float:
        """The better tile of the depot that would face us, if it fits at all."""
        state = self.state
        tiles = state.station.tops(state.station.depot_at(state.game.places[state.seat], position))
        rooms = [(tile, room_for(self.planet, tile, state.abilities())) for tile in tiles]
        best = None
        for tile, faces, corners, _ in Placements(rooms).groups:
            mask = faces[0].mask
            fits = [self._fit(mask << shift) for shift in grid.indexes(corners)]
            if fits:
                value = max(fits) + self.resources(tile) - bool(tile.meteor)
                best = value if best is None else max(best, value)
        return -10.0 if best is None else best

    def pull(self, square: Square, origin: Square | None = None) -> float:
        """How good `square` is for the rover from `origin`: its best prize, less for being far."""
        loaded = origin is not None and self.planet.loaded & grid.bit(origin)
        here = grid.bit(square)
        prizes = self._deliveries if loaded else self._prizes
        return max(
            (
                worth * 0.7**far
                for rings, worth in prizes
                for far, r in enumerate(rings)
                if r & here
            ),
            default=0,
        )

    def _rings(self, target: int) -> list[int]:
        """The squares within 0, 1, 2 and more steps of `target`, going round obstacles."""
        open_squares = self.planet.board.squares
        for ability in self.state.abilities():
            open_squares &= ~ability.barred(self.planet)
        rings = [target & open_squares]
        while (wider := (rings[-1] | grid.neighbours(rings[-1])) & open_squares) != rings[-1]:
            rings.append(wider)
        return rings

    @functools.cached_property
    def _prizes(self) -> list[tuple[list[int], float]]:
        meteorites = [1 << index for index in grid.indexes(self.planet.meteorites)]
        prizes = [(self._rings(square), 0.4 + self.blockage(square)) for square in meteorites]
        return [*prizes, (self._rings(self.planet.lifepods), LIFEPOD)]

    @functools.cached_property
    def _deliveries(self) -> list[tuple[list[int], float]]:
        icons = self.planet.icons & self.planet.squares_with("rover")
        return [(self._rings(icons), 2 * LIFEPOD), (self._rings(self.planet.lifepods), LIFEPOD)]

    def objective(self, number: int) -> float:
        """How well the side of the card that is being chosen suits us."""
        state, card = self.state, self.state.game.pack.objectives[number]
        if any(getattr(effect, "picked", "") == "shared" for effect in state.pool):
            rivals = [player for player in state.players if player is not self.player]
            return min((card.lead(self.player, rival) for rival in rivals), default=0)
        return _EASE[card.private.test] + _progress(card.private, self.player)

    def card(self, card: Card) -> float:
        player, planet = self.player, self.planet
        blockages = sorted(self.blockage(1 << i) for i in grid.indexes(planet.meteorites))[::-1]
        match card:
            case AdvanceCard(trackers=trackers, steps=steps):
                return sum(sorted(map(self.step, TRACKS))[-trackers:]) * steps
            case PatchCard(amount=amount):
                return PATCH * amount
            case MovementCard(amount=amount):
                return MOVEMENT * 1.5 * amount if planet.rovers else 0
            case ExtraTileCard(advances=advances):
                resources = 2 * STEP if advances else 0
                return 1.5 + resources if self.free.bit_count() > 12 else 0
            case RescueCard(amount=amount):
                return LIFEPOD * min(amount, planet.lifepods.bit_count())
            case JumpCard():
                return max((worth for _, worth in self._prizes), default=0) if planet.rovers else 0
            case ClearLineCard():
                return sum(blockages[:1]) * 1.3
            case DestroyCard(amount=amount):
                return sum(blockages[:amount])
            case CatchUpCard(step=step):
                return sum(max(0, step - at) for at in player.tracks.values()) * STEP * 0.7
            case LifepodMedalsCard(medals=medals):
                return (medals - 1) * (player.lifepods + 0.5)
            case MeteoriteMedalsCard():
                return (player.meteorites + 3) / self.state.game.options.meteorites_per_set * 0.8
            case NewCard(rank=rank, medals=medals):
                return max(medals, 0) or _usual_card(rank) + medals  # Its rules are beyond the bot.
        held = list(self.state.cards(self.state.seat).values())
        steps = card.steps if isinstance(card, AwardCard) else 0
        return card.medals_for(player, held) + STEP * steps


def _usual_card(rank: int) -> float:
    return 1.5 + rank * 0.6


def _standing(lead: int) -> float:
    """An objective's worth at a given lead: each point matters most when the race is close."""
    return 2.5 * lead / (abs(lead) + 2.5)


def _progress(goal: PrivateObjective, player: Player) -> float:
    """From 0 to 1: a guess at how near a private objective is."""
    planet = player.planet
    squares = planet.squares_with(goal.terrain) if goal.terrain in TERRAINS else 0
    if goal.test == "few-icons":
        return 1 - min((squares & planet.icons).bit_count() / (goal.amount + 1), 1) ** 3
    if goal.met(player):
        return 1
    if goal.test == "cover-ice":
        return 0.6 * (planet.board.ice & planet.covered).bit_count() / planet.board.ice.bit_count()
    if goal.test in ("block", "area-icons"):
        counted = planet.icons if goal.test == "area-icons" else -1
        most = max(((area & counted).bit_count() for area in grid.areas(squares)), default=0)
        return 0.7 * min(most / (goal.amount or 1.5 * goal.size[0] * goal.size[1]), 1)
    return 0
