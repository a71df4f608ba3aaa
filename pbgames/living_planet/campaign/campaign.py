"""A campaign, kept in a file that several notebooks may have open."""

import contextlib
import datetime
import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Error, count, known, require
from pbgames.core.arguments import whole
from pbgames.core.data.files import FilePath, as_path
from pbgames.core.data.records import checked
from pbgames.core.data.spelling import fold, tidied
from pbgames.core.errors import unknown, within
from pbgames.core.matches.match import Match
from pbgames.core.mods.in_force import Mods
from pbgames.living_planet.campaign import ranking, records
from pbgames.living_planet.campaign.games import Briefing, check_contest, described, outcome
from pbgames.living_planet.campaign.records import Corporation, Discovery, Ledger, spelling
from pbgames.living_planet.components import documents
from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.rules import achievements

_PATIENCE = 10  # Seconds to wait for another notebook to finish writing.
Date = datetime.date | str | None


class Campaign:
    """The campaign in the file `path`, which the first change creates if it is missing.

    Every question reads the file, and every change is written at once.
    """

    def __init__(self, path: FilePath, *, solo: bool | None = None) -> None:
        self.path = Path(os.path.realpath(as_path(path)))
        self.solo, self._begun = bool(solo), False
        self.solo = self._read().solo
        if solo is not None and solo != self.solo:
            kind = "solo" if self.solo else "multiplayer"
            raise Error(f"{path} is a {kind} campaign. The two kinds are kept in separate files.")

    @property
    def corporations(self) -> tuple[Corporation, ...]:
        return self._read().corporations

    @property
    def results(self) -> tuple[Discovery, ...]:
        """In order of date."""
        return self._read().results

    def standings(self) -> dict[str, int]:
        """Each corporation's Trophies, the most first."""
        return dict(sorted(self._read().totals().items(), key=lambda item: -item[1]))

    def history(self) -> list[dict[str, int]]:
        """The Trophies at the start, and after each result."""
        return [dict(totals) for totals in self._read().running_totals()]

    def join(self, name: str, player: str = "", *, trophies: int = 0, created: Date = None) -> None:
        """Start a corporation's sheet. `trophies` is the total on its paper sheet, if any."""
        fields = {"name": name, "player": player, "trophies": trophies, "created": _day(created)}
        with within("The corporation"):
            new = checked(tidied(fields), Corporation)
        with self._locked() as ledger:
            problem = f"{new.name} already has a sheet. Amend that one, or choose another name."
            require(fold(new.name) not in map(fold, ledger.names), problem)
            self._write(ledger, corporations=(*ledger.corporations, new))

    def amend(self, corporation: str, /, **changes: Any) -> None:
        """Correct the head of a sheet: `name`, `player`, `created` or the paper `trophies`."""
        with self._locked() as ledger:
            old = ledger.corporations[ledger.names.index(spelling(corporation, ledger.names))]
            new = _changed(old, changes)
            if fold(new.name) != fold(old.name):
                new = replace(new, formerly=(*old.formerly, old.name))
            sheets = tuple(new if c is old else c for c in ledger.corporations)
            results = tuple(_renamed(result, old.name, new.name) for result in ledger.results)
            self._write(ledger, corporations=sheets, results=results)

    def leave(self, corporation: str) -> None:
        """Remove a sheet. The corporation stays in its results as a guest, so no rival loses."""
        with self._locked() as ledger:
            name = spelling(corporation, ledger.names)
            sheets = tuple(c for c in ledger.corporations if c.name != name)
            results = tuple(_as_guest(result, name) for result in ledger.results)
            self._write(ledger, corporations=sheets, results=results)

    # Before a game.

    def briefing(
        self,
        corporations: Sequence[str],
        *,
        achievement: int | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> Briefing:
        """The handicaps, and the Famous Achievement: rolled here, unless you give your dice.

        With the game's `options`, such as `scenario`, the handicaps are those that its bank pays.
        """
        if isinstance(corporations, str) or not isinstance(corporations, Sequence):
            raise Error(f"Expected a list of corporations' names, not {corporations!r}.")
        totals = self._read().totals()
        names = [spelling(name, totals) for name in corporations]
        records.each_once(names)
        records.check_players(self.solo, len(names))
        if achievement is None:
            luck = secrets.randbits(32) if seed is None else seed
            achievement = 0 if self.solo else achievements.roll(luck)
        achievement = whole("achievement", achievement)
        records.check_achievement(achievement, self.solo)
        extra = dict(zip(names, ranking.handicaps(totals[name] for name in names), strict=True))
        best = [name for name in names if not extra[name]]
        if options:
            game = _game(**{"players": len(names), **options, "handicap": [*extra.values()]})
            extra = dict(zip(names, game.setup.handicaps, strict=True))
        return Briefing(best, extra, achievement)

    def new_match(
        self,
        corporations: Sequence[str],
        *,
        seed: int | None = None,
        achievement: int | None = None,
        handicap: bool = True,
        **options: Any,
    ) -> Match:
        """A match between these corporations. `options` are as for `load`, such as `mods`."""
        briefing = self.briefing(corporations, achievement=achievement, seed=seed)
        extra = tuple(briefing.handicaps.values())
        usual = {"scenario": "sol-e-ter"} if self.solo else {}
        game = _game(
            **{"players": len(extra), **usual, **options},
            achievement=briefing.achievement,
            handicap=extra if handicap else (),
        )
        check_contest(game.scenario, len(extra))
        return game.new_match(seed, list(briefing.handicaps))

    # After a game.

    def record(
        self,
        match: Match,
        *,
        planet: str | None = None,
        date: Date = None,
        guests: Sequence[str] = (),
        description: str = "",
    ) -> Discovery:
        """Count a finished match, whose players bear their corporations' names, once only."""
        fields = outcome(match)
        fields |= {"planet": planet or fields["planet"], "date": _day(date)}
        return self._add({**fields, "guests": guests, "description": description}, again=True)

    def enter(
        self,
        ranks: Mapping[str, int],
        planet: str,
        *,
        achievement: int = 0,
        achiever: str = "",
        code: str = "",
        date: Date = None,
        guests: Sequence[str] = (),
        description: str = "",
        again: bool = False,
    ) -> Discovery:
        """Count a game from a real table. `again` admits a second one just like an earlier."""
        fields = {
            "ranks": dict(ranks) if isinstance(ranks, Mapping) else ranks,
            "planet": planet,
            "achievement": achievement or 0,
            "achiever": achiever or "",
            "date": _day(date),
            "guests": guests,
            "description": description,
        }
        return self._add({**fields, **described(code or "")}, again)

    def correct(self, number: int, /, **changes: Any) -> Discovery:
        """Change any of what `enter` takes. Every later total follows."""
        with self._locked() as ledger:
            old = _numbered(ledger, number)
            recoded = changes.get("code", old.code) != old.code
            new = _changed(old, {**(described(changes["code"]) if recoded else {}), **changes})
            if new.ranks != old.ranks:
                ranking.trophies(new.ranks.values())
            results = tuple(new if result is old else result for result in ledger.results)
            return _numbered(self._write(ledger, results=results), number)

    def remove(self, number: int) -> None:
        with self._locked() as ledger:
            old = _numbered(ledger, number)
            self._write(ledger, results=tuple(r for r in ledger.results if r is not old))

    def __repr__(self) -> str:
        totals = ", ".join(f"{name} {total}" for name, total in self.standings().items())
        return f"<Campaign, {count(len(self.results), 'planet')}: {totals or 'no corporations'}>"

    def _add(self, fields: dict[str, Any], again: bool) -> Discovery:
        with self._locked() as ledger:
            number = max((result.number for result in ledger.results), default=0) + 1
            with within("The result"):
                new = checked(tidied({**fields, "number": number}), Discovery)
                if new.match:
                    for name in new.ranks:
                        new = _renamed(new, name, ledger.present_name(name))
                new = records.settled_result(ledger, new)
                ranking.trophies(new.ranks.values())
            for old in ledger.results:
                if new.match and old.match == new.match:
                    if (old.ranks, old.achiever) == (new.ranks, new.achiever):
                        return old
                    raise Error(
                        f"This match already counts, as result {old.number}, with another "
                        "outcome. Correct that result, or remove it and record the match again."
                    )
                if not again and _looks(old) == _looks(new):
                    raise Error(
                        f"This game already counts, as result {old.number}. If you played it "
                        "twice that day, give the planet another name."
                    )
            self._write(ledger, results=(*ledger.results, new))
        return new

    def _read(self) -> Ledger:
        self._begun = self._begun or self.path.exists()
        if not self._begun:
            return Ledger(solo=self.solo)
        ledger = documents.read(self.path, records.FORMAT, records.VERSION, Ledger)
        with within(str(self.path)):
            return records.settled(ledger)

    def _write(self, ledger: Ledger, **changes: Any) -> Ledger:
        ledger = records.settled(replace(ledger, **changes))
        documents.write(self.path, records.FORMAT, records.VERSION, ledger)
        return ledger

    @contextlib.contextmanager
    def _locked(self) -> Iterator[Ledger]:
        """The ledger as it stands. No other notebook writes until the block ends."""
        import filelock

        if not self.path.parent.is_dir():
            raise Error(f"Cannot write {self.path}: there is no folder {self.path.parent}.")
        lock = filelock.FileLock(self.path.with_name(f".{self.path.name}.lock"), _PATIENCE)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Error(f"Another notebook is still writing {self.path}. Try again.") from None
        except OSError as error:
            raise Error(f"Cannot write {self.path}: {error.strerror}.") from None
        try:
            yield self._read()
        finally:
            lock.release()


def _game(mods: Mods = None, **settings: Any) -> LivingPlanet:
    return LivingPlanet._made(mods, **settings)


def _day(date: Date) -> object:
    date = datetime.date.today() if date is None else date
    return f"{date:%Y-%m-%d}" if isinstance(date, datetime.date) else date


def _numbered(ledger: Ledger, number: int) -> Discovery:
    for result in ledger.results:
        if str(result.number) == str(number):
            return result
    raise Error(unknown("result", number, (result.number for result in ledger.results)))


def _looks(result: Discovery) -> object:
    return result.date, fold(result.planet), result.ranks


def _changed(old: Any, changes: dict[str, Any]) -> Any:
    fixed = ("number", "match", "formerly")
    known("field", changes, [name for name in old.__struct_fields__ if name not in fixed])
    return checked(tidied({**msgspec.to_builtins(old), **changes}), type(old))


def _as_guest(result: Discovery, name: str) -> Discovery:
    if name in result.guests or name not in result.ranks:
        return result
    return replace(result, guests=(*result.guests, name))


def _renamed(result: Discovery, old: str, new: str) -> Discovery:
    if old in result.guests or old not in result.ranks:
        return result
    names = [new if name == old else name for name in result.ranks]
    records.each_once(names)
    ranks = dict(zip(names, result.ranks.values(), strict=True))
    return replace(result, ranks=ranks, achiever=new if result.achiever == old else result.achiever)
