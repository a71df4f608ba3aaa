"""The six terrains. All but energy have a track."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from pbgames.core.errors import Error, unknown

# For fields that are read from files. Elsewhere a name is a plain string.
if TYPE_CHECKING:
    TrackName = str
    TerrainName = str
else:
    TrackName = Literal["civ", "water", "biomass", "rover", "tech"]
    TerrainName = Literal[TrackName, "energy"]

TRACKS = ("civ", "water", "biomass", "rover", "tech")
TERRAINS = (*TRACKS, "energy")
BY_LETTER = {terrain[0]: terrain for terrain in TERRAINS}
INDEX = {terrain: index for index, terrain in enumerate(TERRAINS)}

Track: TypeAlias = Annotated[str, "track"]


def read_track(text: str) -> str:
    if text.casefold() not in TRACKS:
        raise Error(unknown("track", text, TRACKS))
    return text.casefold()
