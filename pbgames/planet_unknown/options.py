"""The options of Planet Unknown."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.errors import Error, unknown
from pbgames.core.rulebook.options import Options, Reader, option

STANDARD_PLANET = "ksb-4156"
STANDARD_CORPORATION = "universal-coalition"
COLOURS = ("green", "orange", "red")
_Cards = Annotated[int, msgspec.Meta(ge=0, le=999)]


class EventMix(Record, frozen=True):
    """How many events of each colour a deck holds."""

    green: _Cards = 0
    orange: _Cards = 0
    red: _Cards = 0


def plain_id(name: str) -> str:
    """Forgives case, spaces and apostrophes: "K'Aax" is kaax."""
    return re.sub(r"[\s_]+", "-", name.strip().casefold()).replace("'", "")


def _by_seat(value: Any) -> str | tuple[str, ...]:
    if isinstance(value, str):
        return plain_id(value)
    if isinstance(value, Sequence) and all(isinstance(name, str) for name in value):
        return tuple(map(plain_id, value))
    raise TypeError


def _events(value: Any) -> bool | EventMix | tuple[int, ...]:
    if isinstance(value, bool | EventMix):
        return value
    if isinstance(value, Mapping):
        for colour in value.keys() - COLOURS:
            raise Error(unknown("colour of event", colour, COLOURS))
        return msgspec.convert(dict(value), EventMix)
    cards = msgspec.convert(value, tuple[int, ...])
    if not cards or len(set(cards)) < len(cards):
        raise ValueError
    return cards


_ONE_EACH = Reader(_by_seat, "an id for all seats, or a list with one for each")
_A_DECK = Reader(
    _events,
    "True, False, counts such as {'green': 8, 'orange': 7, 'red': 5}, or a list of different "
    "card numbers",
)
_ON_OFF = (True, False)


@dataclasses.dataclass(frozen=True, kw_only=True)
class PlanetUnknownOptions(Options):
    players: int = option(2, range(1, 7), "How many play. One plays solo.", "setup.station")
    planets: str | tuple[str, ...] = option(
        STANDARD_PLANET, _ONE_EACH, "Each seat's planet.", "setup.boards"
    )
    corporations: str | tuple[str, ...] = option(
        STANDARD_CORPORATION, _ONE_EACH, "Each seat's corporation.", "setup.boards"
    )
    events: bool | EventMix | tuple[int, ...] = option(
        False, _A_DECK, "The event deck. Solo always has one.", "event.deck"
    )
    private_objectives: bool = option(
        False, _ON_OFF, "Each player has a secret goal. Solo always has them.", "setup.private"
    )
    two_player_variant: bool = option(
        False, _ON_OFF, "With two players, the station turns by itself.", "round.clockwork"
    )
    flip_tiles: bool = option(
        True, _ON_OFF, "Tiles may be flipped as well as turned.", "tile.orientation"
    )
    spare_civ_cards: int = option(
        1, range(-1, 8), "Civ cards in each rank, beyond one for each player.", "setup.civ"
    )
    meteorites_per_set: int = option(
        3, range(1, 11), "Collected meteorites that make one scoring set.", "score.meteorites"
    )
    max_rounds: int = option(
        100, range(1, 1001), "Stop an unfinished game after this round.", "end.cap"
    )
