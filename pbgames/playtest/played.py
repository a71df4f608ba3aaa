"""Games that people have played: from saved matches, or a sheet with a row for each."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from pbgames.core.data import documents, sheets
from pbgames.core.data.files import MEGABYTE, as_path
from pbgames.core.data.sheets import Cell, Grid, Line
from pbgames.core.data.spelling import fold
from pbgames.core.errors import Error, unknown, within
from pbgames.core.matches import saves
from pbgames.core.matches.match import Match
from pbgames.core.play.game import Game
from pbgames.core.play.state import SEAT_NAMES
from pbgames.opening import open_file
from pbgames.playtest.settings import changes

_LARGEST = 2 * MEGABYTE
_SEATS = range(1, len(SEAT_NAMES) + 1)
_BY_SEAT = [f"{word}_{seat}" for word in ("player", "score") for seat in _SEATS]
COLUMNS = ("players", "scores", "winner", "rounds", "notes")
_KNOWN = (*COLUMNS, *_BY_SEAT, "winners")
_NOT_NOTED = ("n/a", "na", "nan", "?", "-")
_SUMS = ("total", "totals", "sum", "average", "mean")
_WON = ("won", "win", "yes", "true", "team", "we", "all")
_LOST = ("lost", "loss", "no", "false", "none", "nobody")
_TIED = ("tie", "draw", "tied")


class Played(NamedTuple):
    """One game. What was not written down is None. `people` are the seats that no bot played."""

    players: int
    scores: tuple[float, ...] | None
    winners: tuple[int, ...] | None
    rounds: int | None
    people: tuple[int, ...]
    notes: str = ""


class _OwnHeadings:
    """People note much else, such as the date. Only a heading that is nearly ours is a slip."""

    def __contains__(self, heading: object) -> bool:
        return not get_close_matches(str(heading), _KNOWN, cutoff=0.75)


class Reader:
    """`remarks` says what was left out, and which matches had other rules."""

    def __init__(self, game: Game) -> None:
        self.remarks: list[str] = []
        self._game = game

    def games_in(self, given: Any) -> Iterator[Played]:
        if isinstance(given, Match):
            yield from self._of_match(given, "A match")
        elif isinstance(given, Mapping):
            yield from self._of_grid("", _grid_of(given))
        elif isinstance(given, str | os.PathLike):
            yield from self._of_path(as_path(given))
        elif isinstance(given, Iterable) and not hasattr(given, "to_csv"):
            for each in given:
                yield from self.games_in(each)
        else:
            raise Error(f"Expected matches, files or rows as dicts, not {given!r:.60}.")

    def _of_path(self, path: Path) -> Iterator[Played]:
        if path.is_dir():
            for file in sorted(documents.listed(path, [saves.FORMAT])):
                yield from self._of_path(file)
        elif path.suffix.lower() == ".json":
            if not isinstance(match := open_file(path, self._game), Match):
                raise Error(f"{path} is a position, and not a match.")
            yield from self._of_match(match, path.name)
        else:
            is_workbook = sheets.is_workbook(path)
            book = sheets.read_workbook(path, _LARGEST) if is_workbook else {}
            name, grid = next(iter(book.items())) if book else ("", sheets.read_csv(path, _LARGEST))
            with within(str(path)):
                yield from list(self._of_grid(name, grid))

    def _of_match(self, match: Match, name: str) -> Iterator[Played]:
        end, seats = match.line()[-1], range(len(match.names))
        people = tuple(s for s in seats if not match.seats or match.seats[s] == "human")
        if match.game.id != self._game.id:
            self.remarks.append(f"{name} is left out: it is of {match.game.title}.")
        elif end.to_act is not None or not end.state.result().finished:
            self.remarks.append(f"{name} is left out: it is not finished.")
        elif not people:
            self.remarks.append(f"{name} is left out: bots played every seat.")
        else:
            found = (c for c in changes(self._game, match.game) if c.name != "players")
            if others := [str(change) for change in found]:
                self.remarks.append(
                    f"{name} was played under other rules: {', '.join(others[:3])}."
                )
            result = end.state.result()
            yield Played(len(seats), result.scores, result.winners, end.round, people)

    def _of_grid(self, sheet: str, grid: Grid) -> Iterator[Played]:
        for line in sheets.lines_under_header(sheet, grid, _KNOWN, _OwnHeadings(), needed=0):
            if not any(fold(line[name].text) in _SUMS for name in line if name != "notes"):
                noted = (name for name in line if fold(line[name].text) not in _NOT_NOTED)
                yield self._of_line({name: line[name] for name in noted} or line)

    def _of_line(self, line: Line) -> Played:
        place = next(iter(line.values())).place

        def cell(*names: str) -> Cell:
            filled = [line[name] for name in names if name in line and line[name].text]
            return Cell(
                "; ".join(each.text for each in filled), filled[0].place if filled else place
            )

        players, scores = cell("players", *_BY_SEAT[:6]), cell("scores", *_BY_SEAT[6:])
        names = [] if players.text.isdecimal() else _names(players.text)
        points = _scores(scores)
        count = (
            int(players.text[:3]) if players.text.isdecimal() else len(names) or len(points or ())
        )
        with within(players.place):
            if not count:
                raise Error("Give the players' names, or how many they were.")
            is_a_team = self._game.variant(players=count).initial_state().cooperative
        if points and len(points) != count:
            raise Error(
                f"{scores.place}: There are {count} players and {len(points)} scores. "
                "Write one for each, in the players' order, as in: 41, 38"
            )
        winner, rounds = cell("winner", "winners"), cell("rounds")
        with within(winner.place):
            winners = (
                _team(winner.text, count)
                if is_a_team
                else _winners(winner.text, names, count, points)
            )
        if rounds.text and not re.fullmatch(r"[1-9]\d{0,3}(\.0+)?", fold(rounds.text)):
            raise Error(f"{rounds.place}: Expected a number of rounds, not {rounds.text!r}.")
        length = int(float(rounds.text)) if rounds.text else None
        if (points, winners, length) == (None, None, None):
            raise Error(f"{place}: This game needs its scores, its winner or its rounds.")
        return Played(count, points, winners, length, tuple(range(count)), cell("notes").text)


def _grid_of(row: Mapping[Any, Any]) -> Grid:
    def text(value: Any) -> str:
        return "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    pairs = [(str(key), text(value)) for key, value in row.items() if value is not None]
    place = f"The game {dict(pairs)!r:.60}"
    return {r: {c: Cell(p[r - 1], place) for c, p in enumerate(pairs, 1)} for r in (1, 2)}


def _names(text: str) -> list[str]:
    return [fold(name) for name in re.split(r"[,;/&+\n]| and ", text) if name.strip()]


def _scores(cell: Cell) -> tuple[float, ...] | None:
    text = re.sub(r"[\N{MINUS SIGN}\N{EN DASH}]", "-", cell.text)
    words = re.split(r"[\s,;/:]+|(?<=\d)-", re.sub(r"(?<=\d) - ", " ", text))
    if not all(re.fullmatch(r"[+-]?\d{1,9}(\.0+)?", word) for word in words if word):
        raise Error(f"{cell.place}: Expected whole numbers, as in 41, 38, and not {cell.text!r}.")
    return tuple(float(word) for word in words if word) or None


def _team(text: str, count: int) -> tuple[int, ...] | None:
    if not text:
        return None
    if fold(text) not in (*_WON, *_LOST):
        raise Error(f"All win or lose together here, so write won or lost, not {text!r}.")
    return tuple(range(count)) if fold(text) in _WON else ()


def _winners(
    text: str, names: list[str], count: int, scores: tuple[float, ...] | None
) -> tuple[int, ...] | None:
    """With none named, the highest score wins."""
    if not text or (fold(text) in _TIED and fold(text) not in names):
        return tuple(s for s in range(count) if scores[s] == max(scores)) if scores else None
    seats = {str(seat + 1): seat for seat in range(count)} | {n: s for s, n in enumerate(names)}
    for name in _names(text):
        if name not in seats or names.count(name) > 1:
            raise Error(unknown("one player called", name, seats))
    return tuple(seats[name] for name in _names(text))
