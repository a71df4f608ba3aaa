"""What a mod may do in Planet Unknown."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbgames.authoring import CHANCE, Error, known, require
from pbgames.core.arguments import whole
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import PIECES
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.actions import Jump
from pbgames.planet_unknown.position.effects import (
    AssignLifepod,
    DeployRover,
    Effect,
    PlacePatch,
    PutLifepod,
    Synergy,
    TakeTile,
    first_urgent,
)
from pbgames.planet_unknown.position.player import EXTRA_ROVERS
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import dealing, modding, rounds, rovers, tracks, triggers

_MOST_AT_ONCE = 99  # Each is a decision, or a line in the log.
_PENDING: dict[str, type[Effect]] = {"patches": PlacePatch, "boosts": Synergy}


class Verbs(Position, CommonVerbs):
    _stores_agenda = False

    def advance(self, seat: int, track: str, steps: int = 1) -> None:
        """Move a tracker up, claiming each space as usual."""
        known("track", [str(track)], TRACKS)
        with self._turn_of(seat):
            tracks.advance(self, track, "track.advance", _few("The steps", steps))

    def regress(self, seat: int, track: str, steps: int = 1) -> None:
        """Move a tracker down, as far as there is room."""
        known("track", [str(track)], TRACKS)
        with self._turn_of(seat):
            tracks.regress(self, track, _few("The steps", steps))

    def move(self, seat: int, origin: Square | str, target: Square | str) -> None:
        """Put a rover on any square that it may enter, where it collects as usual."""
        jump = Jump(_square(origin), _square(target))
        with self._turn_of(seat):
            if refusal := rovers.jump_refusal(self, jump):
                raise Error(refusal.reason)
            rovers.arrive(self, jump.target, grid.bit(jump.origin))

    def destroy(self, seat: int, piece: str, square: Square | str) -> None:
        """Take a lifepod, a meteorite or a rover off a planet, and out of the game."""
        self._check_seat(seat)
        known("piece", [str(piece)], PIECES)
        player, square = self.players[seat], _square(square)
        here = player.planet.holding(piece) & grid.bit(square)
        require(here, f"{self.names[seat]} has no {piece} at {square}.")
        player.planet = player.planet.without(piece, here)

    def top_tiles(self) -> list[Tile]:
        """The tiles on show in the whole station, depot by depot."""
        return [tile for depot in range(DEPOTS) for tile in self.station.tops(depot)]

    def discard_tile(self, tile: Tile | str) -> None:
        """Take a tile on show out of the game. The one beneath comes into view as usual."""
        parts = self.game.components
        tile = parts.tile(str(tile))
        require(self.agenda, "The game is over, so the station stays as it is.")
        require(tile in self.top_tiles(), f"{tile} is not on top of a stack.")
        if self.phase == "tiles":
            self._check_sealed_discard(tile)
        self.station = self.station.without(parts.slots[tile.shape]).with_scrapped([tile])
        # At any other point the agenda turns tiles up soon, where a file can take the game up.
        is_deciding = modding.turn_is_open(self) or self.task.step == "station"
        if self.phase == "setup" or (is_deciding and self.phase != "tiles"):
            self.push(dealing.TURN_UP)

    def _check_sealed_discard(self, tile: Tile) -> None:
        own = self.tiles(self.seat)
        require(
            tile in own,
            f"While tiles are placed, only the acting player's depot can lose one: {tile} is not "
            f"in {self.name}'s.",
        )
        for effect in self.pool:
            if isinstance(effect, TakeTile) and (own == [tile] or effect.chosen == tile.name):
                raise Error(f"{tile} is the only tile that {self.name} can still take.")

    def _is_playing(self, seat: int) -> bool:
        return seat == self.seat and modding.turn_is_open(self)

    @contextmanager
    def _turn_of(self, seat: int) -> Iterator[None]:
        """The rules act for the seat whose turn it is. Another's choices and movement are kept."""
        self._check_seat(seat)
        if self._is_playing(seat):
            self.engaged = True
            yield
        else:
            player, turn = self.players[seat], (self.seat, self.pool, self.movement)
            self.seat, self.pool, self.movement = seat, [], 0
            try:
                yield
                player.later += tuple(self.pool)
                player.movement_due += self.movement
            finally:
                self.seat, self.pool, self.movement = turn
        if self.phase in ("objectives", "prepare"):  # There is nothing to drive yet.
            self.player.movement_due += self.movement
            self.movement = 0

    # Goods.

    def _own_goods(self) -> tuple[str, ...]:
        return "movement", "patches", "boosts", "rovers", "lifepods", "meteorites"

    def _count_pending(self, seat: int, *kinds: type[Effect]) -> int:
        pool = self.pool if seat == self.seat else ()
        return sum(isinstance(effect, kinds) for effect in (*pool, *self.players[seat].later))

    def _held(self, seat: int, good: str) -> int:
        player = self.players[seat]
        match good:
            case "movement":
                return player.movement_due + (self.movement if seat == self.seat else 0)
            case "patches":
                return player.stored_patches + self._count_pending(seat, PlacePatch)
            case "boosts":
                return self._count_pending(seat, Synergy)
            case "rovers":
                return player.reserve_rovers
            case "lifepods":
                undecided = self._count_pending(seat, PutLifepod, AssignLifepod)
                return player.corporation.charter.scoring_lifepods(player) - undecided
        return player.meteorites

    def _add(self, seat: int, number: int, good: str) -> int:
        player = self.players[seat]
        if good == "meteorites":
            player.meteorites += number
        elif good == "lifepods":  # The supply is those of the planet's own that have been lost.
            lost = (player.planet.board.lifepods & ~player.planet.lifepods).bit_count()
            number = min(number, lost - player.lifepods)
            player.lifepods += number
        elif number < 0:
            self._take_back(seat, -number, good)
        elif number:
            with self._turn_of(seat):
                self._give(number, good)
        return number

    def _give(self, number: int, good: str) -> None:
        if good == "movement":
            self.movement += number
            return
        kind = _PENDING.get(good, DeployRover)
        self.pool += [kind()] * _few(f"The {good}", number)
        if good == "rovers":
            self.player.reserve_rovers += number
            self.player.remember(EXTRA_ROVERS, self.player.extra_rovers + number)

    def _take_back(self, seat: int, number: int, good: str) -> None:
        """What would be lost soonest goes first."""
        player = self.players[seat]
        if good == "rovers":
            player.reserve_rovers -= number
        elif good == "movement":
            in_hand = min(number, self.movement) if seat == self.seat else 0
            self.movement -= in_hand
            player.movement_due -= number - in_hand
        else:
            later = list(player.later)
            for effects in (self.pool, later) if seat == self.seat else (later,):
                for effect in [e for e in effects if isinstance(e, _PENDING[good])][:number]:
                    effects.remove(effect)
                    number -= 1
            player.later = tuple(later)
            player.stored_patches -= number

    # What the core asks.

    def carry_on(self) -> None:
        super().carry_on()
        # A file's agenda may list draws that are not due, and a later pause would store them.
        if self.to_act == CHANCE and not self.paused:
            rounds.take_up(self)

    def _at_main_decision(self) -> bool:
        in_tiles = self.phase == "tiles" and self.task.step == "effects"
        return in_tiles and not first_urgent(self.pool)

    def _playing_seat(self) -> int:
        return self.seat

    def _may_end(self) -> bool:
        return self.task.step == "end round" and not self.paused

    def _is_sealed(self) -> bool:
        return self.before is not None

    def _refresh(self) -> None:
        self.answered = triggers.questions_answered(self)


def _few(what: str, number: int) -> int:
    number = whole(what, number, least=0)
    require(number <= _MOST_AT_ONCE, f"{what} may be at most {_MOST_AT_ONCE}, not {number}.")
    return number


def _square(given: Square | str) -> Square:
    if isinstance(given, str):
        return Square.read(given)
    if not (isinstance(given, tuple | list) and len(given) == 2 and grid.bit(Square(*given))):
        raise Error(f'A square is a name such as "C4", or (row, column), not {given!r:.60}.')
    return Square(*map(int, given))
