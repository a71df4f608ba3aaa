"""Planet Unknown for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.planet_unknown.lessons import building, rivalry, tracks
from pbgames.planet_unknown.lessons.page import reference

__all__ = ["EXERCISES", "STATED", "reference"]

EXERCISES = (
    building.first_tile,
    building.rows,
    building.water,
    building.energy,
    tracks.synergy,
    tracks.patch,
    tracks.meteorite,
    tracks.drive,
    tracks.tech,
    tracks.civ_card,
    rivalry.station,
    rivalry.objective,
    rivalry.last_round,
)

# For each overridable rule, how the lines of the page that state it begin.
STATED = {
    "tile.place": ("Where", "Turning and flipping", "Building over things"),
    "patch.place": ("Biomass",),
    "water.ice": ("Water",),
    "energy.area": ("Energy",),
    "rover.movement": ("Rover",),
    "rover.move": ("Rover",),
    "end.round": ("Last round",),
    "score.planet": ("Rows and columns",),
    "score.tracks": ("Tracks",),
    "score.lifepods": ("Collected",),
    "score.meteorites": ("Collected",),
    "score.civ-cards": ("Civ cards: as",),
    "score.objectives": ("Objectives: 5",),
    "score.private": ("Private",),
}
