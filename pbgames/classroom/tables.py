"""A class's tables: setting them out, seating people, and keeping their games as files."""

import json
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec

from pbgames.bots import get_bot
from pbgames.classroom.register import Register
from pbgames.classroom.roll import Learner
from pbgames.core.data.files import write_text
from pbgames.core.designs.design import design_of
from pbgames.core.errors import Error
from pbgames.core.matches import saves
from pbgames.core.matches.history import Node
from pbgames.core.play.game import Game
from pbgames.core.play.state import SEAT_NAMES, State
from pbgames.core.words import series

GAMES = "games"
# A learner's number, or the name of a bot.
Player: TypeAlias = int | str


class Listed(NamedTuple):
    """A table with an `owner` is that learner's own game against bots."""

    id: int
    owner: int | None
    game: str
    title: str
    names: list[str]
    seats: list[Player]
    standing: str
    is_over: bool


class Tables:
    def __init__(self, register: Register) -> None:
        self._register = register

    def open(self) -> list[Listed]:
        """Those that the teacher has not closed, the newest first."""
        columns = "id, owner, game, title, names, seats, standing, is_over"
        rows = self._register.run(f"SELECT {columns} FROM tables WHERE NOT is_closed ORDER BY -id")
        tables = []
        for row in rows:
            lists = {name: json.loads(row[name]) for name in ("names", "seats")}
            tables.append(Listed(**{**dict(row), **lists}))
        return tables

    def numbered(self, number: int) -> Listed | None:
        """None if it has been closed."""
        return next((table for table in self.open() if table.id == number), None)

    def seating(self, learner: int, *, own: bool = False) -> Listed | None:
        """The latest table that the teacher has seated a learner at, or else their `own`."""
        tables = (table for table in self.open() if (table.owner is not None) == own)
        seated = [table for table in tables if learner in table.seats]
        return min(seated, key=lambda table: table.is_over, default=None)

    def set_out(
        self,
        game: Game,
        players: Sequence[Learner | str],
        start: State | None = None,
        owner: int | None = None,
    ) -> int:
        for player in players:
            if isinstance(player, str):
                get_bot(game, player)
        seats = [player if isinstance(player, str) else player.id for player in players]
        if len(people := [s for s in seats if isinstance(s, int)]) != len(set(people)):
            raise Error("A learner can take only one seat at a table.")
        # A small seed could be found by trying them all, and it gives away every card.
        match = game.new_match(secrets.randbelow(10**30), _names(players), start=start)
        # Each page that opens the table needs the code of its mods and overrides.
        sources = design_of(game).sources
        head = json.dumps(msgspec.to_builtins({**saves.head_of(match), "sources": sources}))
        root = msgspec.json.encode(saves.entries_of([match.root], lambda node: 0)[0])
        with self._register.writing():
            for player in players if owner is None else ():
                self._require_free(player)
            number: int = self._register.run(
                "INSERT INTO tables (owner, game, title, names, seats, standing, current, head) "
                "VALUES (?, ?, ?, ?, ?, ?, 0, ?) RETURNING id",
                owner,
                game.id,
                f"{game.title}: {game.name}" if game.name else game.title,
                json.dumps(match.names),
                json.dumps(seats),
                standing_of(match.root, ()),
                head,
            )[0]["id"]
            self._register.run("INSERT INTO steps VALUES (?, 0, ?)", number, root)
        return number

    def _require_free(self, player: Learner | str) -> None:
        if isinstance(player, str):
            return
        if (table := self.seating(player.id)) and not table.is_over:
            raise Error(
                f"{player.name} is playing at table {table.id}. "
                "Close that table first, or give the seat to a bot."
            )

    def give_seat(self, number: int, seat: int, player: Learner | str) -> None:
        """The seat keeps its name, which the log so far has used."""
        with self._register.writing():
            if not (table := self.numbered(number)):
                raise Error("That table has been closed.")
            self._require_free(player)
            table.seats[seat] = player if isinstance(player, str) else player.id
            statement = "UPDATE tables SET seats = ?, revision = revision + 1 WHERE id = ?"
            self._register.run(statement, json.dumps(table.seats), number)

    def close(self, number: int) -> Path:
        """Its game is saved, finished or not."""
        with self._register.writing():
            statement = "UPDATE tables SET is_closed = 1, revision = revision + 1 WHERE id = ?"
            self._register.run(statement, number)
            return self.save(number)

    def discard(self, number: int) -> None:
        with self._register.writing():
            self._register.run("DELETE FROM tables WHERE id = ?", number)
            self._register.run("DELETE FROM steps WHERE table_id = ?", number)

    def save(self, number: int) -> Path:
        """Write an ordinary match file."""
        with self._register.reading():
            [row] = self._register.run("SELECT * FROM tables WHERE id = ?", number)
            entries = self.entries(number)
        head = json.loads(row["head"])
        head.pop("sources", None)
        seats = ["human" if isinstance(seat, int) else seat for seat in json.loads(row["seats"])]
        path = self._register.folder / GAMES / f"table-{number}-{row['game']}.json"
        path.parent.mkdir(exist_ok=True)
        write_text(
            path, saves.laid_out({**head, "seats": seats, "current": row["current"]}, entries)
        )
        return path

    def entries(self, number: int, first: int = 0) -> list[saves.Entry]:
        statement = "SELECT entry FROM steps WHERE table_id = ? AND number >= ? ORDER BY number"
        rows = self._register.run(statement, number, first)
        return [msgspec.json.decode(row["entry"], type=saves.Entry) for row in rows]


def standing_of(node: Node, waited_for: Sequence[int]) -> str:
    if node.to_act is None:
        return node._state.standing()
    names = series(node._state.names[seat] for seat in waited_for)
    return f"round {node.round}, waiting for {names}" if names else "just begun"


def _names(players: Sequence[Learner | str]) -> list[str]:
    """A bot is named for its seat's colour, unless a learner has that name."""
    taken = {player.name for player in players if isinstance(player, Learner)}
    names = []
    for colour, player in zip(SEAT_NAMES, players, strict=False):
        name = player.name if isinstance(player, Learner) else f"{colour} bot"
        while isinstance(player, str) and name in taken:
            name += "*"
        names.append(name)
    return names
