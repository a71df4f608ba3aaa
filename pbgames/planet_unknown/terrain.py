"""The six terrains. All but energy have a track."""

from typing import Annotated, TypeAlias

from pbgames.core.errors import Error, unknown

TRACKS = ("civ", "water", "biomass", "rover", "tech")
TERRAINS = (*TRACKS, "energy")
BY_LETTER = {terrain[0]: terrain for terrain in TERRAINS}
INDEX = {terrain: index for index, terrain in enumerate(TERRAINS)}

Track: TypeAlias = Annotated[str, "track"]


def read_track(text: str) -> str:
    if text.casefold() not in TRACKS:
        raise Error(unknown("track", text, TRACKS))
    return text.casefold()
