"""What a class can be given: each game's own course, and the files in the class's folder."""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pbgames.catalogue import working_games
from pbgames.classroom.register import Register
from pbgames.core.data import documents
from pbgames.core.errors import Error
from pbgames.core.matches import position_files, saves
from pbgames.core.matches.headers import Code
from pbgames.core.mods.in_force import listed
from pbgames.core.teaching.exercises import Exercise
from pbgames.core.words import series
from pbgames.lessons import course_files, courses
from pbgames.lessons.course_files import CourseFile, Item
from pbgames.opening import game_under


class Step(NamedTuple):
    """An exercise of a course. Progress is kept under its `key`."""

    key: str
    title: str
    make: Callable[[], Exercise]


class Course(NamedTuple):
    """`id` is a game's id, or the name of a file. A `problem` keeps it from the learners."""

    id: str
    title: str
    steps: tuple[Step, ...] = ()
    file: CourseFile | None = None
    problem: str = ""


UNTRUSTED = "Its goals are Python code, which the teacher has not yet allowed."


class Shelves:
    """`code` is the mods and overrides that the class was started with."""

    def __init__(self, register: Register, code: Code) -> None:
        self.code, self.folder = code, register.folder
        self._register = register
        self._read: dict[Path, tuple[object, Course]] = {}

    def stock(self) -> None:
        """Note the games and their exercises, so that a page loads only the game that it shows."""
        games = {}
        for game in working_games():
            titles = {name: each.title for name, each in courses.exercises(game.id).items()}
            games[game.id] = {"title": game.title, "exercises": titles}
        self._register.settle("games", games)

    @functools.cached_property
    def games(self) -> dict[str, str]:
        """Their titles, by id."""
        return {game: about["title"] for game, about in self._register.setting("games").items()}

    @functools.cached_property
    def _games_own(self) -> dict[str, dict[str, Step]]:
        return {
            game: {
                name: Step(f"{game} {name}", title, functools.partial(courses.exercise, game, name))
                for name, title in about["exercises"].items()
            }
            for game, about in self._register.setting("games").items()
        }

    def courses(self) -> list[Course]:
        own = self._games_own
        found = [
            Course(game, self.games[game], (*own[game].values(),)) for game in own if own[game]
        ]
        paths = documents.listed(self.folder, [course_files.FORMAT])
        return [*found, *map(self._course_in, sorted(paths))]

    def usable(self) -> list[Course]:
        return [course for course in self.courses() if course.steps and not course.problem]

    @property
    def chosen(self) -> str:
        """The id of the course that the teacher has set. With none, each learner chooses."""
        return str(self._register.setting("course") or "")

    def choose(self, course: str) -> None:
        self._register.settle("course", course)

    def _course_in(self, path: Path) -> Course:
        try:
            stamp = path.stat().st_mtime_ns, path.stat().st_size
            if self._read.get(path, (None,))[0] != stamp:
                file = CourseFile.read(path)
                for item in file.exercises:
                    self._check(file, item)
                steps = tuple(self._step(path, file, item) for item in file.exercises)
                self._read[path] = stamp, Course(path.name, file.title, steps, file)
        except (Error, OSError) as error:
            return Course(path.name, path.name, problem=str(error))
        course = self._read[path][1]
        assert course.file
        if course.file.code and not self._register.setting(_permission(course.file)):
            return course._replace(problem=UNTRUSTED)
        return course

    def _check(self, file: CourseFile, item: Item) -> None:
        """So that the teacher hears of a fault before the learners do. It runs no goal's code."""
        if not item.own:
            return
        header, code = file.variants[item.own.variant], self.code
        given = {*(mod.id for mod in listed(code.mods)), *(code.overrides or ())}
        if missing := [name for name in (*header.mods, *header.overrides) if name not in given]:
            raise Error(f"It needs {series(missing)}. Start the class with --mods or --overrides.")
        if item.own.goal:
            file.exercise(item, code)
        else:
            game_under(header, code)

    def _step(self, path: Path, file: CourseFile, item: Item) -> Step:
        if not item.own:
            return self._games_own[item.game][item.name]
        make = functools.partial(file.exercise, item, self.code)
        return Step(f"{path.name} {item.name}", item.own.title, make)

    def allow(self, file: CourseFile) -> None:
        """It holds for this very code, and not for any that later takes its place."""
        self._register.settle(_permission(file), True)

    def new_course(self, title: str) -> str:
        taken = [path.stem.lower() for path in self.folder.iterdir()]
        name = f"{course_files.unused_name(title, taken)}.json"
        self.put(name, CourseFile(title))
        return name

    def put(self, course: str, file: CourseFile) -> None:
        file.write(self.folder / course)
        self._register.settle(
            "courses changed", (self._register.setting("courses changed") or 0) + 1
        )

    def variants(self) -> list[Path]:
        """The packs, positions and matches that a table may be set out from."""
        saved = documents.listed(self.folder, [position_files.FORMAT, saves.FORMAT])
        return sorted([*self.folder.glob("*.toml"), *self.folder.glob("*.xlsx"), *saved])


def _permission(file: CourseFile) -> str:
    return f"code {hashlib.sha256(file.code.encode(errors='replace')).hexdigest()}"
