"""The planets' own rules. A pack names them in a planet's `abilities`."""

from msgspec.structs import replace

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Small
from pbgames.planet_unknown.components.limits import (
    AvoidWith,
    Cover,
    Limit,
    Limits,
    OneSide,
    touching,
    without,
)
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard
from pbgames.planet_unknown.components.terrain import INDEX, TerrainName
from pbgames.planet_unknown.components.tiles import Face, Tile


class Ring(Ability, frozen=True, tag="ring"):
    """Arashi: a ring that no piece may lie wholly on."""

    rule = "planet.ring"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        outside = planet.board.squares & ~planet.board.marked("=")
        reason = "A tile on the ring must also cover a square outside it."
        return (
            *limits,
            Cover(self.rule, outside, reason if tile else "No patch goes on the ring."),
        )


class Worlds(Ability, frozen=True, tag="worlds"):
    """Cerberus: three worlds, each with a bonus for being covered.

    Each box is top, left, bottom, right. A square in two belongs to the first.
    """

    rule = "planet.worlds"
    scores = True
    boxes: tuple[tuple[Small, Small, Small, Small], ...] = ()
    medals: Small = 2

    def worlds(self, board: PlanetBoard) -> list[int]:
        worlds, rest = [], board.squares
        for box in self.boxes:
            worlds.append(rest & grid.box(*box))
            rest &= ~worlds[-1]
        return worlds

    def planet_medals(self, planet: Planet) -> int:
        return self.medals * sum(not world & ~planet.covered for world in self.worlds(planet.board))


class Core(Ability, frozen=True, tag="core"):
    """Charybdis: building starts in the middle."""

    rule = "planet.core"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        if planet.covered:
            return limits
        reason = (
            "On this planet the first piece must cover one of the marked squares in the middle."
        )
        return (
            *without(limits, "placement.edge"),
            Cover(self.rule, planet.board.marked("x"), reason),
        )


class Cities(Ability, frozen=True, tag="cities"):
    """Gaia: cities that score for being left alone."""

    rule = "planet.cities"
    scores = True
    medals: Small = 2

    def planet_medals(self, planet: Planet) -> int:
        return self.medals * (planet.board.marked("G") & ~planet.covered).bit_count()


class IceOrLand(Ability, frozen=True, tag="ice-or-land"):
    """K-273: no tile may lie across a shore."""

    rule = "planet.ice-or-land"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        reason = "On this planet a tile lies wholly on ice, or wholly on land."
        return (*limits, OneSide(self.rule, planet.board.ice, reason))


class Toxic(Ability, frozen=True, tag="toxic"):
    """K'Aax: toxic ground, closed to rovers until it is built on."""

    rule = "planet.toxic"

    def barred(self, planet: Planet) -> int:
        return planet.board.marked("!") & ~planet.covered


class SlideIn(Limit, frozen=True):
    """Moved one square in at least one direction, the piece must miss all of the squares."""

    def corners(self, face: Face) -> int:
        covered, hemmed_in = self.squares, -1
        for moved in (covered << 1, covered >> 1, covered << grid.STRIDE, covered >> grid.STRIDE):
            hemmed_in &= touching(face.offsets, moved)
        return ~hemmed_in


class Sliding(Ability, frozen=True, tag="sliding"):
    """Pajitnov: a tile must be able to slide into place."""

    rule = "planet.sliding"

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        reason = "The tile could not slide there: it is hemmed in on all four sides."
        return (*limits, SlideIn(self.rule, planet.covered, reason)) if tile else limits


class Quadrants(Ability, frozen=True, tag="quadrants"):
    """Persephone: each quadrant bans one resource icon.

    `bans` runs top left, top right, bottom left, bottom right.
    """

    rule = "planet.quadrants"
    bans: tuple[TerrainName, TerrainName, TerrainName, TerrainName] = (
        "civ",
        "energy",
        "tech",
        "water",
    )

    def quadrants(self, board: PlanetBoard) -> list[tuple[str, int]]:
        row, column, far = len(board.rows) // 2, len(board.columns) // 2, grid.SIZE - 1
        boxes = [
            grid.box(top, left, bottom, right)
            for top, bottom in ((0, row - 1), (row, far))
            for left, right in ((0, column - 1), (column, far))
        ]
        return [(ban, box & board.squares) for ban, box in zip(self.bans, boxes, strict=True)]

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        for ban, squares in self.quadrants(planet.board):
            if tile and ban in tile.resources:
                reason = f"No {ban} icon may lie in that quadrant."
                limits += (AvoidWith(self.rule, squares, reason, ban, icon_only=True),)
        return limits


class Currents(Ability, frozen=True, tag="currents"):
    """Petra: currents that count as energy until they are built on."""

    rule = "planet.currents"
    scores = True

    def counted(self, planet: Planet) -> Planet:
        open_currents = planet.board.marked("+@") & ~planet.covered
        terrain = list(planet.terrain)
        terrain[INDEX["energy"]] |= open_currents
        return replace(planet, covered=planet.covered | open_currents, terrain=tuple(terrain))


_Square = tuple[Small, Small]


class Chasm(Ability, frozen=True, tag="chasm"):
    """Tartarus: a chasm that tiles and rovers cannot cross.

    `east` has the column where the east side starts, for each row.

    A rover that can step diagonally gets across between the pairs of squares in `crossings`.
    """

    rule = "planet.chasm"
    east: tuple[Small, ...] = ()
    crossings: tuple[tuple[_Square, _Square], ...] = ()

    @property
    def east_side(self) -> int:
        return sum(grid.box(r, column, r, grid.SIZE - 1) for r, column in enumerate(self.east))

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        return (*limits, OneSide(self.rule, self.east_side, "A tile cannot bridge the chasm."))

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        side = self.east_side if origin & self.east_side else ~self.east_side
        for ends in map(grid.mask_of, self.crossings):
            side |= ends if ends & origin else 0
        return reach & side


PlanetRule = (
    Ring | Worlds | Core | Cities | IceOrLand | Toxic | Sliding | Quadrants | Currents | Chasm
)
# The rule that gives each special letter of a planet's rows its meaning.
RULE_BY_LETTER = {"=": Ring, "x": Core, "G": Cities, "!": Toxic, "+": Currents, "@": Currents}
