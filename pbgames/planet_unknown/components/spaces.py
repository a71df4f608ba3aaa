"""The spaces of a corporation's tracks."""

import re
from typing import NamedTuple

import msgspec

from pbgames.core.errors import Error
from pbgames.core.words import count, series

_BENEFIT = re.compile(
    r"(?P<medals>[0-9]{1,3})vp|mv(?P<movement>[0-9]{1,2})|civ(?P<civ>[1-4])|l(?P<tech>[1-9])"
    r"|(?P<synergy>syn)|(?P<patch>patch)|(?P<rover>rover)"
    r"|patch/(?P<patch_or>syn|civ|water|rover|tech)"
)


# A mark that joins, or a number and its word, may have blanks beside it: "mv 2 + 1 vp".
_STRAY_BLANKS = re.compile(
    r"\s+(?=[+/]|vp\b)|(?<=[+/])\s+|(?:(?<=mv)|(?<=civ)|(?<=\bl))\s+(?=[0-9]+\b(?!\s*vp))",
    re.IGNORECASE,
)


def read_spaces(text: str) -> "list[Space]":
    """A track as a pack writes it, in any letter case."""
    return [Space.read(word) for word in _STRAY_BLANKS.sub("", text).split()]


class Spot(NamedTuple):
    """A step of a track. In text, civ3."""

    track: str
    step: int

    def __str__(self) -> str:
        return f"{self.track}{self.step}"

    @property
    def title(self) -> str:
        return f"{self.track} step {self.step}"

    @classmethod
    def read(cls, text: str) -> "Spot | None":
        found = re.fullmatch(r"(civ|water|biomass|rover|tech)([0-9]{1,2})", text)
        return cls(found[1], int(found[2])) if found else None


class Space(msgspec.Struct, frozen=True):
    """What one step gives. `civ` is a rank of card, and `tech` a level.

    `patch_or` may be taken in place of the patch: "syn", or an advance on the track that it names.
    """

    medals: int = 0
    movement: int = 0
    civ: int = 0
    tech: int = 0
    synergy: int = 0
    patch: int = 0
    rover: int = 0
    patch_or: str = ""

    @classmethod
    def read(cls, text: str) -> "Space":
        benefits: dict[str, int | str] = {}
        for word in text.casefold().split("+") if text != "-" else ():
            found = _BENEFIT.fullmatch(word)
            if not found or not (kind := found.lastgroup):
                raise Error(
                    f"Cannot read the space {text!r}. Write -, 3vp, syn, civ2, patch, patch/syn, "
                    "rover, mv2 or L1, and join two with +."
                )
            value = found[kind]
            benefits[kind] = value if kind == "patch_or" else int(value) if value.isdigit() else 1
            if kind == "patch_or":
                benefits["patch"] = 1
        return cls(**benefits)  # type: ignore[arg-type]

    @property
    def milestone(self) -> bool:
        return bool(self.civ or self.patch or self.rover or self.tech)

    def __str__(self) -> str:
        other = "a synergy boost" if self.patch_or == "syn" else f"a {self.patch_or} advance"
        benefits = (
            self.rover and "a rover",
            self.movement and f"{self.movement} movement",
            self.civ and f"a rank {self.civ} civ card",
            self.tech and f"tech level {self.tech}",
            self.synergy and "a synergy boost",
            self.patch and (f"either a patch or {other}" if self.patch_or else "a biomass patch"),
            self.medals and count(self.medals, "medal"),
        )
        return series(filter(None, benefits)) or "nothing"
