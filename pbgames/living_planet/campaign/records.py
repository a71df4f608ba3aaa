"""What a campaign file holds, and the checks on it. Trophies are worked out, never stored."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Error, Record
from pbgames.core.data.spelling import fold
from pbgames.core.errors import unknown, within
from pbgames.core.matches.names import LONGEST
from pbgames.living_planet.campaign import ranking
from pbgames.living_planet.components.sags import codes
from pbgames.living_planet.rules.achievements import ACHIEVEMENTS

FORMAT = "pbgames campaign"
VERSION = 2  # Version 1 has no former names, and reads as it stands.
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST)]


class Corporation(Record, frozen=True, kw_only=True):
    name: Name
    player: str = ""
    created: datetime.date
    trophies: Annotated[int, msgspec.Meta(ge=0, le=999_999)] = 0  # Brought from a paper sheet.
    formerly: tuple[Name, ...] = ()  # So that a game begun under an old name still counts.


class Discovery(Record, frozen=True, kw_only=True, omit_defaults=True):
    """One scenario played: a planet section on the sheet of each corporation in it."""

    number: Annotated[int, msgspec.Meta(ge=1)]
    date: datetime.date
    planet: Name
    ranks: dict[Name, int]
    guests: tuple[Name, ...] = ()  # Rivals whose sheets are kept elsewhere.
    achievement: int = 0
    achiever: str = ""
    code: str = ""
    conditions: tuple[str, ...] = ()
    description: str = ""
    match: str = ""  # Tells one match from another.

    @property
    def trophies(self) -> dict[str, int]:
        """What each corporation earned, by rank and by the Famous Achievement."""
        earned = dict(zip(self.ranks, ranking.earned_by(self.ranks.values()), strict=True))
        if self.achiever:
            earned[self.achiever] += ACHIEVEMENTS[self.achievement].trophies
        return earned

    def __repr__(self) -> str:
        earned = ", ".join(
            f"{name} (a guest)" if name in self.guests else f"{name} +{number}"
            for name, number in self.trophies.items()
        )
        return f"<Result {self.number}, {self.planet}: {earned}>"


class Ledger(Record, frozen=True, kw_only=True):
    solo: bool = False
    corporations: tuple[Corporation, ...] = ()
    results: tuple[Discovery, ...] = ()

    @property
    def names(self) -> list[str]:
        return [corporation.name for corporation in self.corporations]

    def running_totals(self) -> Iterator[dict[str, int]]:
        """Each corporation's Trophies at the start, and after each result. It is one dict."""
        totals = {corporation.name: corporation.trophies for corporation in self.corporations}
        yield totals
        for result in self.results:
            for name, earned in result.trophies.items():
                if name not in result.guests:
                    totals[name] += earned
            yield totals

    def totals(self) -> dict[str, int]:
        *_, last = self.running_totals()
        return last

    def present_name(self, name: str) -> str:
        """What a corporation that played as `name` is called now."""
        if fold(name) in map(fold, self.names):
            return name
        renamed = (c.name for c in self.corporations if fold(name) in map(fold, c.formerly))
        return next(renamed, name)


def spelling(name: object, names: Iterable[str], kind: str = "corporation") -> str:
    """The one of `names` that is meant, whatever the letter case and the spaces."""
    known = {fold(each): each for each in names}
    if not isinstance(name, str) or fold(name) not in known:
        raise Error(unknown(kind, name, known.values()))
    return known[fold(name)]


def each_once(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Error(f"The corporation {name!r} is named twice.")
        seen.add(fold(name))


def check_players(solo: bool, players: int) -> None:
    if solo and players != 1:
        raise Error(f"This is a solo campaign, so a game in it has one player, not {players}.")
    if not solo and players == 1:
        raise Error(
            "A solo game cannot count in a multiplayer campaign. "
            "Solo games are kept in a solo campaign, with a file of its own."
        )
    if not 1 <= players <= ranking.MOST_PLAYERS:
        raise Error(f"A game has 2 to {ranking.MOST_PLAYERS} corporations, not {players}.")


def check_achievement(number: int, solo: bool) -> None:
    if number and number not in ACHIEVEMENTS:
        raise Error(f"An achievement is the sum of two dice, or 0 for none, not {number!r}.")
    if solo and number:
        raise Error("A solo game has no Famous Achievement: only a win earns a Trophy.")


def settled(ledger: Ledger) -> Ledger:
    """The ledger, checked, with one spelling of each name and the results in order of date."""
    each_once(ledger.names)
    results: dict[int, Discovery] = {}
    matches: dict[str, int] = {}
    for result in ledger.results:
        with within(f"Result {result.number}"):
            if result.number in results:
                raise Error("Two results have this number. Give each its own.")
            if result.match and matches.setdefault(result.match, result.number) != result.number:
                raise Error(f"It is the same match as result {matches[result.match]}.")
            results[result.number] = settled_result(ledger, result)
    in_order = sorted(results.values(), key=lambda result: (result.date, result.number))
    return replace(ledger, results=tuple(in_order))


def settled_result(ledger: Ledger, result: Discovery) -> Discovery:
    each_once(result.ranks)
    guests = tuple(spelling(guest, result.ranks, "ranked guest") for guest in result.guests)
    ranks = {
        name if name in guests else spelling(name, ledger.names): rank
        for name, rank in result.ranks.items()
    }
    check_players(ledger.solo, len(ranks))
    if min(ranks.values()) < 1:
        raise Error(f"A rank is a whole number from 1, not {min(ranks.values())}.")
    ranking.earned_by(ranks.values())
    check_achievement(result.achievement, ledger.solo)
    if result.achiever and not result.achievement:
        raise Error(f"Say which achievement {result.achiever} claimed: the sum of the two dice.")
    achiever = result.achiever and spelling(result.achiever, ranks, "ranked corporation")
    code = result.code and codes.encode(codes.decode(result.code))
    return replace(result, ranks=ranks, guests=guests, achiever=achiever, code=code)
