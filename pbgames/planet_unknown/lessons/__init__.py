"""Planet Unknown for a newcomer: exercises in order, and a page to keep by the table."""

from pbgames.planet_unknown.lessons import building, rivalry, tracks
from pbgames.planet_unknown.lessons.page import reference

__all__ = ["EXERCISES", "reference"]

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
