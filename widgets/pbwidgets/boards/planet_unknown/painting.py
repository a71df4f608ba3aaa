"""Changing one seat's planet in a position's data.

Painted terrain belongs to no tile: scoring asks only what covers each square.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from pbgames import Error
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.corporations.horizon import Horizon
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.notation import read_planet
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.terrain import BY_LETTER, TERRAINS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.arranging import restack, stack_of
from pbwidgets.boards.edits import Data


class Painter:
    """Each method is one edit. Its `squares`, or `here`, are a bitboard."""

    def __init__(self, state: Position, seat: int, data: Data) -> None:
        self.player = state.players[seat]
        self.planet = self.player.planet
        self.own, self.station = data["players"][seat], data["station"]

    def paint(self, squares: int, terrain: str) -> None:
        self._store(_covered(self.planet, squares, terrain))

    def fill(self, here: int, terrain: str) -> None:
        if here & self.planet.covered:
            raise Error("Click an uncovered square.")
        self.paint(grid.area_of(here, self.planet.board.squares & ~self.planet.covered), terrain)

    def icon(self, here: int) -> None:
        if not here & self.planet.covered & ~self.planet.patches:
            raise Error("An icon belongs to a tile. Paint the square first.")
        self._store(replace(self.planet, icons=self.planet.icons ^ here))

    def erase(self, here: int) -> None:
        """A known tile goes back to its stack whole."""
        planet = self.planet
        for place in planet.tiles:
            if place.mask & here:
                here |= place.mask
                planet = replace(planet, tiles=tuple(p for p in planet.tiles if p != place))
                restack(self.station, place.tile.shape, [*self._stack(place.tile), place.tile.name])
        self._store(_covered(planet, here, None))

    def lay(self, place: Place) -> None:
        planet, name = self.planet, place.tile.name
        if not all(grid.bit(square) & planet.board.squares for square in place.squares):
            raise Error("Every square of a tile must lie on the planet.")
        if place.mask & planet.covered:
            raise Error("The tile would overlap another. Erase that first.")
        restack(self.station, place.tile.shape, [t for t in self._stack(place.tile) if t != name])
        self.station["scrapped"] = [t for t in self.station["scrapped"] if t != name]
        planet = planet.with_tile(place)
        struck = planet.meteorites | place.face.meteor << place.shift
        self._store(replace(planet, meteorites=struck))

    def patch(self, here: int) -> None:
        bare = here & self.planet.patches
        self._store(_covered(self.planet, here, None) if bare else self.planet.with_patch(here))

    def meteorite(self, here: int) -> None:
        planet = self.planet
        if here & planet.holding("meteorite"):
            self._store(planet.without("meteorite", here))
        elif here & planet.rovers and isinstance(self.player.corporation.charter, Horizon):
            self._store(replace(planet, loaded=planet.loaded | here))
        elif here & planet.covered:
            self._store(replace(planet, meteorites=planet.meteorites | here))
        else:
            raise Error("A meteorite lies on a tile. Paint the square first.")

    def lifepod(self, here: int) -> None:
        if here & self.planet.covered:
            raise Error("A lifepod stands only on an uncovered square.")
        self._store(replace(self.planet, lifepods=self.planet.lifepods ^ here))

    def rover(self, here: int) -> None:
        planet = self.planet
        if here & planet.rovers:
            self.own["reserve_rovers"] += 1
            self._store(planet.without("rover", here))
        elif self.own["reserve_rovers"]:
            self.own["reserve_rovers"] -= 1
            self._store(replace(planet, rovers=planet.rovers | here))
        else:
            raise Error("No rover is left in reserve. Click one on the planet to lift it.")

    def rescue(self, collected: int) -> list[Square]:
        """Set the lifepods collected. Returns the squares that had to give theirs up."""
        planet, self.own["lifepods"] = self.planet, collected
        room = max(planet.board.lifepods.bit_count() - collected, 0)
        left = grid.mask_of(grid.squares_of(planet.lifepods)[:room])
        self._store(replace(planet, lifepods=left))
        return grid.squares_of(planet.lifepods & ~left)

    def type_rows(self, text: str) -> None:
        old = self.planet
        typed = read_planet(old.board, list(_full_rows(old, text)), None)
        planet = _covered(old, old.covered & ~typed.covered, None)
        for terrain in TERRAINS:
            changed = typed.squares_with(terrain) & ~old.squares_with(terrain)
            planet = _covered(planet, changed, terrain)
        self._store(replace(planet, icons=typed.icons, patches=planet.patches & ~typed.icons))

    def _stack(self, tile: Tile) -> list[str]:
        return stack_of(self.station, tile.shape)

    def _store(self, planet: Planet) -> None:
        tiles = [place for place in planet.tiles if _intact(planet, place)]
        # What is left of a tile that was painted over is plain terrain.
        self.station["scrapped"] += [p.tile.name for p in planet.tiles if p not in tiles]
        board, pieces = planet.to_rows()
        self.own.update(board=board, pieces=pieces, tiles=list(map(str, tiles)))
        for name in ("patches", "rovers", "loaded"):
            self.own[name] = list(map(str, grid.squares_of(getattr(planet, name))))


def _covered(planet: Planet, squares: int, terrain: str | None) -> Planet:
    """With `squares` all of one plain terrain, or with None uncovered."""
    rest, new = ~squares, squares if terrain else 0
    masks = (planet.squares_with(t) & rest | (new if t == terrain else 0) for t in TERRAINS)
    covered = planet.covered & rest | new
    return replace(
        planet,
        covered=covered,
        terrain=tuple(masks),
        icons=planet.icons & rest,
        patches=planet.patches & rest,
        meteorites=planet.meteorites & covered,
        lifepods=planet.lifepods & ~covered,
    )


def _intact(planet: Planet, place: Place) -> bool:
    """Whether a tile still shows as printed, but for any patches on it."""
    face, shown = place.face, place.mask & ~planet.patches
    printed = [mask << place.shift & shown for mask in (*face.terrain, face.icons)]
    return printed == [mask & shown for mask in (*planet.terrain, planet.icons)]


def _full_rows(planet: Planet, text: str) -> Iterator[str]:
    """Typed rows may leave out '#' and have spaces, and '.' is any uncovered square."""
    bare, lines = Planet(planet.board).to_rows()[0], text.strip().splitlines()
    if len(lines) != len(bare):
        raise Error(f"{planet.board.name} has {len(bare)} rows, not {len(lines)}.")
    for number, (printed, line) in enumerate(zip(bare, lines, strict=True), 1):
        letters = [letter for letter in "".join(line.split()) if letter != "#"]
        if len(letters) != (squares := len(printed.replace("#", ""))):
            raise Error(f"Row {number} has {count(squares, 'square')}, not {len(letters)}.")
        if strange := [x for x in letters if x.lower() not in (*BY_LETTER, ".", "~")]:
            raise Error(f"Row {number} has {strange[0]!r}. Use {' '.join(BY_LETTER)} or a dot.")
        typed = iter(letters)
        yield "".join(
            ground if ground == "#" or (letter := next(typed)) in ".~" else letter
            for ground in printed
        )
