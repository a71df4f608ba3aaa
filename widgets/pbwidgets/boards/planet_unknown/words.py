"""What the board says of squares, lines, tiles and the spaces of tracks."""

import functools

from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.corporations import oasis
from pbgames.planet_unknown.components.corporations.jump_drive import LETTERS
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet, water_on_ice
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TERRAINS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbwidgets.boards.planet_unknown import features


def ours(basis: str) -> str:
    return f" · {basis}" if basis in ("ruling", "stand-in", "mod") else ""


def if_mod(basis: str) -> str:
    return ours(basis) if basis == "mod" else ""


def tech_label(corporation: Corporation, level: int) -> str:
    return label_of(corporation.charter, level)


def label_of(charter: Charter, level: int) -> str:
    return f"L{level}" if charter.techs_from_track else LETTERS[level - 1].upper()


def twin(corporation: Corporation, spot: Spot) -> Spot | None:
    """The space of another track that is the same space as this."""
    charter = corporation.charter
    return charter.twin(spot) if isinstance(charter, oasis.Oasis) else None


def tile(tile: Tile) -> str:
    return f"{tile.title} (with a meteor)" if tile.meteor else tile.title


@functools.lru_cache(32)
def squares(planet: Planet) -> dict[Square, str]:
    """All that there is to say of each square."""
    bare = planet.board.squares & ~planet.covered
    grounds = [
        (bare, "land"),
        (bare & planet.board.ice, "ice, which water must cover to advance"),
        *((planet.squares_with(t), f"{t} terrain") for t in TERRAINS),
        *(
            (planet.squares_with(t) & planet.icons, f"{t} terrain, with its resource")
            for t in TERRAINS
        ),
        (planet.patches, "a biomass patch"),
    ]
    said = {s: f"{grid.NAMES[s]}: {what}." for mask, what in grounds for s in grid.squares_of(mask)}
    for mask, note in (
        *features.notes(planet),
        (planet.meteorites, "A meteorite: it spoils its row and column until it is collected."),
        (planet.lifepods, "A lifepod: collect it with a rover. Building on it destroys it."),
        (planet.rovers, "A rover: it collects what it drives onto."),
        (planet.loaded, "It carries a meteorite, which spoils this row and column."),
    ):
        for square in grid.squares_of(mask & planet.board.squares):
            said[square] += f"\n{note}"
    return said


@functools.lru_cache(32)
def lines(planet: Planet) -> dict[str, str]:
    """What each row and column is worth, and still lacks."""
    open_squares, meteorites, said = ~planet.counted().covered, planet.holding("meteorite"), {}
    for line in planet.board.lines:
        bare, struck = (line.squares & open_squares), (line.squares & meteorites)
        lacks = [
            bare and f"{count(bare.bit_count(), 'square')} to cover",
            struck and f"{count(struck.bit_count(), 'meteorite')} to clear",
        ]
        state = series(filter(None, lacks)) or "complete"
        said[line.label] = f"{count(line.medals, 'medal')} for {line}: {state}."
    return said


def outcome(planet: Planet, place: Place) -> str:
    """What would come of a placement."""
    notes, after, mask = [], planet.with_tile(place), place.mask
    if "water" in place.tile.resources:
        notes.append("Water on ice." if water_on_ice(planet, place) else "Water misses the ice.")
    if "energy" in place.tile.resources:
        energy = grid.squares_of(mask & after.squares_with("energy"))[0]
        notes.append(f"Energy touches {series(after.energy_tracks(energy))}.")
    for kind in ("lifepod", "rover"):
        if crushed := (mask & planet.holding(kind)).bit_count():
            notes.append(f"Destroys {count(crushed, kind)}!")
    was, now = ~planet.counted().covered, ~after.counted().covered
    if filled := [
        line for line in planet.board.lines if not line.squares & now and line.squares & was
    ]:
        notes.append(f"Fills {series(filled)}.")
    return " ".join(notes)
