"""The roll: who is in a class, and the tokens that let them in."""

import secrets
import sqlite3
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from pbgames.classroom.register import Register
from pbgames.core.data.spelling import fold, tidy
from pbgames.core.errors import Error

MOST_LEARNERS = 40
LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"  # Some scripts, and some emoji, are spelt with these.
# The join link is typed from a projector, so it has no two letters that look alike.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


class Full(Error):
    """The class has no room for another learner."""


class Place(msgspec.Struct, frozen=True):
    """Where a learner is, so that a reload puts them back."""

    tab: str = ""
    course: str = ""
    exercise: str = ""
    table: int = 0  # The latest that the teacher has called them to.


class Learner(NamedTuple):
    id: int
    name: str
    token: str
    is_removed: bool
    is_here: bool
    place: Place


class Roll:
    def __init__(self, register: Register) -> None:
        self._register = register
        if not register.setting("teacher token"):
            with register.writing():
                register.settle("id", secrets.token_hex(4))
                register.settle("teacher token", secrets.token_urlsafe(32))
                self.renew_join_token()

    @property
    def teacher_token(self) -> str:
        return str(self._register.setting("teacher token"))

    @property
    def join_token(self) -> str:
        return str(self._register.setting("join token"))

    def renew_join_token(self) -> None:
        groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(6))
        self._register.settle("join token", "-".join(groups))

    def is_join_token(self, typed: str) -> bool:
        return is_same(typed.lower().replace("-", ""), self.join_token.replace("-", ""))

    def learners(self) -> list[Learner]:
        rows = self._register.run("SELECT * FROM learners WHERE NOT is_removed")
        return sorted(map(_learner, rows), key=lambda learner: fold(learner.name))

    def removed(self) -> list[Learner]:
        return list(map(_learner, self._register.run("SELECT * FROM learners WHERE is_removed")))

    def learner(self, number: int) -> Learner | None:
        rows = self._register.run("SELECT * FROM learners WHERE id = ?", number)
        return _learner(rows[0]) if rows else None

    def join(self, name: str) -> Learner:
        name = _checked_name(name)
        with self._register.writing():
            self._make_room_for(name)
            statement = "INSERT INTO learners (name, token) VALUES (?, ?) RETURNING *"
            return _learner(self._register.run(statement, name, secrets.token_urlsafe(32))[0])

    def _make_room_for(self, name: str) -> None:
        present = self.learners()
        if len(present) >= MOST_LEARNERS:
            raise Full(f"The class is full: it takes {MOST_LEARNERS} learners.")
        if any(fold(learner.name) == fold(name) for learner in present):
            raise Error(
                f"Someone here is called {name} already. If that is you, ask the teacher for your "
                "own link. If not, add a letter to your name."
            )

    def remove(self, number: int) -> None:
        """Their link stops working, and their progress stays, until they are let back in."""
        self._register.run("UPDATE learners SET is_removed = 1 WHERE id = ?", number)

    def let_back_in(self, learner: Learner) -> None:
        with self._register.writing():
            self._make_room_for(learner.name)
            self._register.run("UPDATE learners SET is_removed = 0 WHERE id = ?", learner.id)

    def move(self, number: int, **changes: object) -> Learner:
        """Change some of a learner's place."""
        learner = self.learner(number)
        assert learner
        place = msgspec.structs.replace(learner.place, **changes)
        text = msgspec.json.encode(place).decode()
        self._register.run("UPDATE learners SET place = ? WHERE id = ?", text, number)
        return learner._replace(place=place)

    def mark_present(self, numbers: Collection[int]) -> None:
        for learner in self.learners():
            if learner.is_here != (learner.id in numbers):
                statement = "UPDATE learners SET is_here = ? WHERE id = ?"
                self._register.run(statement, learner.id in numbers, learner.id)


def is_same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def _learner(row: sqlite3.Row) -> Learner:
    place = msgspec.json.decode(row["place"], type=Place)
    flags = bool(row["is_removed"]), bool(row["is_here"])
    return Learner(row["id"], row["name"], row["token"], *flags, place)


def _checked_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > LONGEST_NAME:
        raise Error(f"A name has at most {LONGEST_NAME} letters, and that has {len(name)}.")
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in name):
        raise Error("That name has a character that cannot be seen. Type it again.")
    if not any(letter.isalnum() for letter in name):
        raise Error("Type your name. It needs at least one letter or digit.")
    return name
