"""The register: one SQLite file that the server and every page of a class share.

Each page is a process of its own, and any of them may be killed. So whatever a page accepts is
written here before it is shown.
"""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pbgames.core.data.documents import check_version
from pbgames.core.errors import Error, within

FILE = "class.sqlite"
VERSION = 1
_PATIENCE = 20  # Seconds to wait for another page's write.
_TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, token TEXT NOT NULL UNIQUE,
    is_removed INTEGER NOT NULL DEFAULT 0, is_here INTEGER NOT NULL DEFAULT 0,
    place TEXT NOT NULL DEFAULT '{}');
CREATE TABLE attempts (
    learner INTEGER, exercise TEXT, tries INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0, was_shown INTEGER NOT NULL DEFAULT 0,
    is_solved INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
    current INTEGER NOT NULL DEFAULT 0, steps BLOB, PRIMARY KEY (learner, exercise));
CREATE TABLE refusals (
    learner INTEGER, exercise TEXT, rule TEXT, title TEXT NOT NULL, times INTEGER NOT NULL,
    PRIMARY KEY (learner, exercise, rule));
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER, game TEXT NOT NULL, title TEXT NOT NULL,
    names TEXT NOT NULL, seats TEXT NOT NULL, standing TEXT NOT NULL,
    is_over INTEGER NOT NULL DEFAULT 0, is_closed INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, current INTEGER NOT NULL,
    early TEXT NOT NULL DEFAULT '[]', head TEXT NOT NULL);
CREATE TABLE steps (
    table_id INTEGER, number INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_id, number))
"""


class Register:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        with self._explained():
            self._file = sqlite3.connect(
                folder / FILE, _PATIENCE, isolation_level=None, check_same_thread=False
            )
        self._file.row_factory = sqlite3.Row
        if not self._version:
            self._begin()
        with within(str(folder / FILE)):
            check_version(self._version, VERSION, "class")

    @property
    def _version(self) -> int:
        return int(self.run("PRAGMA user_version")[0][0])

    def _begin(self) -> None:
        (self.folder / FILE).chmod(0o600)  # It holds the links, and every table's secrets.
        self.run("PRAGMA journal_mode = WAL")  # So that no reader waits for a writer.
        with self.writing():
            for statement in () if self._version else _TABLES.split(";"):
                self.run(statement)
            self.run(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._file.execute(statement, values).fetchall()

    def reading(self) -> contextlib.AbstractContextManager[None]:
        """All that is read inside is from one moment."""
        return self._transaction("BEGIN")

    def writing(self) -> contextlib.AbstractContextManager[None]:
        """All or nothing, while no other page writes."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextlib.contextmanager
    def _transaction(self, beginning: str) -> Iterator[None]:
        with self._lock, self._explained():
            if self._file.in_transaction:
                yield
                return
            with self._file:
                self._file.execute(beginning)
                yield

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise Error(f"Cannot use the class's {FILE}: {error}.") from None

    @property
    def stamp(self) -> object:
        """It changes whenever any page has written."""
        return self.run("PRAGMA data_version")[0][0], self._file.total_changes

    def setting(self, name: str) -> Any:
        rows = self.run("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0]["value"]) if rows else None

    def settle(self, name: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
