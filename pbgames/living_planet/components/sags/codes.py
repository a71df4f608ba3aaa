"""A SAGS scenario as a short code, which means the same in every later release.

In Crockford's base 32: a version digit, one number that holds the rest, and two check digits.
"""

import re
import unicodedata
import zlib
from typing import NamedTuple

from pbgames.authoring import Error

PREFIX = "SAGS"
VERSION = 1
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_AROUND = ".,;:!?()[]<>*`\"'\u201c\u201d\u2018\u2019\u00ab\u00bb"
_PRIME = 1021  # The largest that two digits hold. It catches any one wrong digit.
_BASE = 256
_LONGEST = 200
_OF_A_MOD = 255  # In place of a place in the list. Two numbers follow, which come from its id.
_TAG = "#"

# A code holds places in this list, which is why it is not read from the pack. Only ever append.
_LISTED = """
money-30 money-20 money-10 money-less start-electricity start-oil start-vibrium start-mycelium
start-iron garage extra-motorized extra-scientist motorized-start fate-token bigger-pool coins-2
coins-3 coins-4 recession boom stagnation end-units end-chips end-bank end-pool end-deck
end-9-turns end-8-turns end-crashes industria-buildings industria-three industria-two aquarius
arboria volcano land-haven land-desert land-salt land-volcano land-island land-whirlpool
land-peaks land-forgotten no-mycelium no-iron no-vibrium no-electricity no-oil no-earthquake
no-tornado less-mycelium less-iron less-vibrium less-electricity less-oil no-start lethal-geyser
lethal-earthquake lethal-tornado lethal-tidal-wave lethal-wildfire lethal-flood
no-building-points no-negotiation no-money-points resource-sets resource-subvention
light-gravity high-gravity lock-vibrium lock-iron lock-electricity lock-oil lock-mycelium
mountain-peaks rough-mountains sponsored no-secrets no-protection regulated no-control taxes
great-explorers chaotic all-leaders no-leader minor-tidal-wave minor-wildfire minor-flood
minor-tornado minor-geyser minor-earthquake monolith glass-dunes fossil-ribs singing-arch
spore-garden obelisk crashed-probe steam-organ stone-circle sky-stair iron-idol buried-gate
echo-cave tar-pits split-peak beacon wind-harp lost-rover crater glyph-wall mirage old-tower
rift salt-pillar oasis great-geode wreck coral-maze sunken-city leviathan lighthouse blue-hole
elder-tree vine-temple amber-pool giant-nest
"""
CONDITIONS = tuple(_LISTED.split())


class Coded(NamedTuple):
    conditions: tuple[str, ...]
    players: int
    law_enforcement: bool
    chooser: int | None


def is_code(text: str) -> bool:
    """Whether the text is meant as a code, rightly copied or not."""
    return bool(re.match(rf"{PREFIX}[0-9IL].{{4}}", _bare(text))) or text.startswith(f"{PREFIX}-")


def tag(name: str) -> str:
    """What `decode` gives for a mod's condition. Only the mods can say which one it is."""
    return name if name.startswith(_TAG) else f"{_TAG}{zlib.crc32(name.encode()) % 255**2}"


def _places(name: str) -> list[int]:
    if name in CONDITIONS:
        return [CONDITIONS.index(name) + 1]
    return [_OF_A_MOD, *(part + 1 for part in divmod(int(tag(name).removeprefix(_TAG)), 255))]


def _names(places: list[int]) -> tuple[str, ...] | None:
    names = []
    while places:
        place, *places = places
        if place == _OF_A_MOD and len(places) > 1 and all(places[:2]):
            high, low, *places = places
            names.append(f"{_TAG}{(high - 1) * 255 + low - 1}")
        elif 0 < place <= len(CONDITIONS):
            names.append(CONDITIONS[place - 1])
        else:
            return None
    return tuple(names)


def encode(coded: Coded) -> str:
    number = 0
    for place in reversed([place for name in coded.conditions for place in _places(name)]):
        number = number * _BASE + place
    chooser = 0 if coded.chooser is None else coded.chooser + 1
    number = ((number * 5 + chooser) * 2 + coded.law_enforcement) * 4 + coded.players - 1
    body = _DIGITS[VERSION] + _write(number, 1)
    return "-".join([PREFIX, *re.findall(".{1,4}", body + _check(body))])


def decode(code: str) -> Coded:
    """Letter case, spaces and hyphens do not matter, nor does O for 0, or I or L for 1."""
    bare = _bare(code) if isinstance(code, str) else ""
    digits = bare.removeprefix(PREFIX).translate(_LOOKALIKES)
    if not 4 <= len(digits) <= _LONGEST:
        example = encode(Coded(CONDITIONS[:2], 2, False, None))
        raise Error(f"Expected a scenario code such as {example}, not {code!r}.")
    if stray := [digit for digit in digits if digit not in _DIGITS]:
        raise Error(f"The code {code!r} has a {stray[0]!r}, which no code has. Copy it again.")
    if _check(digits[:-2]) != digits[-2:]:
        raise Error(
            f"The code {code!r} fails its check digits: a character is wrong, missing or out of "
            "place. Copy it again."
        )
    number, players = divmod(_read(digits[1:-2]), 4)
    number, law = divmod(number, 2)
    number, chooser = divmod(number, 5)
    places = []
    while number:
        number, place = divmod(number, _BASE)
        places.append(place)
    if _read(digits[0]) != VERSION or (names := _names(places)) is None:
        raise Error(f"The code {code!r} is from a newer release. Upgrade pbgames.")
    return Coded(names, players + 1, bool(law), chooser - 1 if chooser else None)


def _bare(code: str) -> str:
    """Without any kind of space or dash, or what copying brings along.

    That is unseen marks, and the full stop, quotes or brackets of the sentence that it stood in.
    """
    letters = unicodedata.normalize("NFKC", code).upper()
    unseen = ("Zs", "Pd", "Cc", "Cf")
    seen = "".join(letter for letter in letters if unicodedata.category(letter) not in unseen)
    return seen.strip(_AROUND)


def _check(body: str) -> str:
    return _write(-(_read(body) + len(body)) * 32**2 % _PRIME, 2)


def _read(digits: str) -> int:
    return sum(_DIGITS.index(digit) * 32**place for place, digit in enumerate(reversed(digits)))


def _write(number: int, least: int) -> str:
    digits = ""
    while number or len(digits) < least:
        number, digit = divmod(number, 32)
        digits = _DIGITS[digit] + digits
    return digits
