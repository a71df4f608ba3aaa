"""A corporation board: five tracks, and the techs that one of them unlocks."""

import re
from collections.abc import Mapping, Sequence

import msgspec

from pbgames.core.errors import Error
from pbgames.core.words import count, series
from pbgames.planet_unknown.abilities import Ability

_BENEFIT = re.compile(
    r"(?P<medals>[0-9]{1,3})vp|mv(?P<movement>[0-9]{1,2})|civ(?P<civ>[1-4])|L(?P<tech>[1-9])"
    r"|(?P<synergy>syn)|(?P<patch>patch)|(?P<rover>rover)"
)


class Space(msgspec.Struct, frozen=True):
    """What one step of a track gives. `civ` is a rank of card, and `tech` a level."""

    medals: int = 0
    movement: int = 0
    civ: int = 0
    tech: int = 0
    synergy: int = 0
    patch: int = 0
    rover: int = 0

    @classmethod
    def read(cls, text: str) -> "Space":
        benefits = {}
        for word in text.split("+") if text != "-" else ():
            found = _BENEFIT.fullmatch(word)
            if not found or not found.lastgroup:
                raise Error(
                    f"Cannot read the space {text!r}. Write -, 3vp, syn, civ2, patch, rover, mv2 "
                    "or L1, and join two with +."
                )
            value = found[found.lastgroup]
            benefits[found.lastgroup] = int(value) if value.isdigit() else 1
        return cls(**benefits)

    def __str__(self) -> str:
        benefits = (
            self.rover and "a rover",
            self.movement and f"{self.movement} movement",
            self.civ and f"a rank {self.civ} civ card",
            self.tech and f"tech level {self.tech}",
            self.synergy and "a synergy boost",
            self.patch and "a biomass patch",
            self.medals and count(self.medals, "medal"),
        )
        return series(filter(None, benefits)) or "nothing"


class Corporation:
    """Each track starts at step 0, which is empty."""

    def __init__(
        self, id: str, name: str, tracks: Mapping[str, Sequence[Space]], techs: Sequence[Ability]
    ) -> None:
        self.id = id
        self.name = name
        self.techs = tuple(techs)
        self.tracks = {track: (Space(), *spaces) for track, spaces in tracks.items()}
        self.top = {track: len(spaces) for track, spaces in tracks.items()}
        self.rovers = sum(space.rover for spaces in tracks.values() for space in spaces)
        for track, spaces in tracks.items():
            for space in spaces:
                if space.tech and (track != "tech" or space.tech > len(techs)):
                    raise Error(f"L{space.tech} must be on the tech track, and be in techs.")
        self.unlocked = tuple(
            tuple(techs[space.tech - 1] for space in tracks["tech"][:step] if space.tech)
            for step in range(self.top["tech"] + 1)
        )

    def medals(self, track: str, step: int) -> int:
        """What a tracker on `step` scores: the highest medal that it has reached."""
        return max(space.medals for space in self.tracks[track][: step + 1])
