"""The course file: exercises in order, of which each is a game's own or is held whole."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from pbgames import catalogue
from pbgames.core.data import documents, sources
from pbgames.core.data.files import MEGABYTE, FilePath, as_path, write_text
from pbgames.core.data.records import Record, checked
from pbgames.core.data.spelling import fold, spelt_as, tidy
from pbgames.core.errors import Error, Named, within
from pbgames.core.matches.headers import Code, Header, header_of
from pbgames.core.matches.names import check_names
from pbgames.core.mods.in_force import Mods
from pbgames.core.rulebook.hooks import Override
from pbgames.core.teaching.exercises import Exercise
from pbgames.core.teaching.goals import Goal
from pbgames.lessons import courses
from pbgames.lessons.attempts import check
from pbgames.opening import game_under

FORMAT = "pbgames course"
VERSION = 1
LARGEST = 20 * MEGABYTE
MOST_EXERCISES = 100
_AS_GIVEN = ("title", "task", "idea", "hint", "moral", "missed", "seed")
_LISTS = ("solution", "mistake", "luck", "others", "rules")


class Own(Record, frozen=True, kw_only=True, omit_defaults=True):
    """A teacher's exercise. It has a `goal`, or else `code` that defines one."""

    title: str
    task: str
    idea: str = ""
    hint: str = ""
    moral: str = ""
    missed: str = ""
    goal: Goal | None = None
    code: str = ""
    solution: tuple[str, ...]
    mistake: tuple[str, ...] = ()
    luck: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    seed: int = 0
    variant: int  # Its place in the file's variants.
    position: dict[str, Any]


class Item(Record, frozen=True, omit_defaults=True):
    """One of a game's exercises has a `game`, and any other has `own`."""

    name: str
    game: str = ""
    own: Own | None = None


class CourseFile(Record, frozen=True):
    title: str
    exercises: Annotated[tuple[Item, ...], msgspec.Meta(max_length=MOST_EXERCISES)] = ()
    variants: tuple[Header, ...] = ()  # Apart from the exercises, since a pack is long.

    @classmethod
    def read(cls, path: FilePath) -> Self:
        data = documents.read(path, FORMAT, VERSION, LARGEST)
        with within(str(path)):
            file = checked(data, cls)
            items = tuple(map(file._checked, file.exercises))
            for name in (names := [item.name for item in items]):
                if names.count(name) > 1 and any(i.own for i in items if i.name == name):
                    raise Error(f"Two exercises are named {name!r}. Rename one.")
        return replace(file, title=tidy(file.title), exercises=items)

    def _checked(self, item: Item) -> Item:
        with within(f"The exercise {item.name!r}"):
            if bool(item.game) == bool(item.own):
                raise Error("It needs the key game or the key own, and not both.")
            if not item.own:
                game = spelt_as(item.game, catalogue.games())
                return Item(courses.exercise(game, fold(item.name))._origin[1], game)
            if bool(item.own.goal) == bool(item.own.code):
                raise Error("It needs the key goal or the key code, and not both.")
            if item.own.variant not in range(len(self.variants)):
                raise Error(f"The file has no variant {item.own.variant}. They count from 0.")
        return replace(item, name=fold(item.name))

    def write(self, path: FilePath) -> None:
        data = msgspec.to_builtins(self)
        write_text(path, documents.lay_out(FORMAT, VERSION, data, opened="exercises"))

    @property
    def code(self) -> str:
        return "\n\n".join(item.own.code for item in self.exercises if item.own and item.own.code)

    def with_exercise(self, exercise: Exercise) -> Self:
        if len(self.exercises) >= MOST_EXERCISES:
            raise Error(f"A course holds at most {MOST_EXERCISES} exercises.")
        if exercise._origin:
            item = Item(exercise._origin[1], exercise._origin[0])
            if item in self.exercises:
                raise Error(f"The course has “{exercise.title}” already.")
            return replace(self, exercises=(*self.exercises, item))
        header = checked(msgspec.to_builtins(header_of(exercise.start)), Header)
        variants = self.variants if header in self.variants else (*self.variants, header)
        with within(f"The exercise {exercise.title!r}"):
            own = _own(exercise, variants.index(header))
        name = unused_name(exercise.title, [item.name for item in self.exercises])
        file = replace(self, exercises=(*self.exercises, Item(name, own=own)), variants=variants)
        game = exercise.start.game
        check(file.exercise(file.exercises[-1], Code(game._own_overrides, game.mods)))
        return file

    def exercise(self, item: Item, code: Code) -> Exercise:
        """This runs the exercise's code, if it has any."""
        if not (own := item.own):
            return courses.exercise(item.game, item.name)
        with within(f"The exercise {item.name!r}"):
            header = self.variants[own.variant]
            game = game_under(header, code)
            start = game.state_from_dict(own.position)
            start.names = check_names(header.names, game.options.players)
            made = sources.run(own.code, "Its code") if own.code else {"goal": own.goal}
        plain = {name: getattr(own, name) for name in (*_AS_GIVEN, *_LISTS)}
        return Exercise(start=start, goal=made.get("goal"), until=made.get("until"), **plain)  # type: ignore[arg-type]


def _own(exercise: Exercise, variant: int) -> Own:
    fields = {name: getattr(exercise, name) for name in _AS_GIVEN}
    fields |= {name: tuple(map(str, getattr(exercise, name))) for name in _LISTS}
    if isinstance(exercise.goal, Goal):
        fields["goal"] = exercise.goal
    else:
        tests = {"goal": exercise.goal, "until": exercise.until}
        fields["code"] = sources.source_of({name: test for name, test in tests.items() if test})
    position = msgspec.to_builtins(exercise.start.to_dict())
    return Own(**fields, variant=variant, position=position)


def unused_name(title: str, taken: Sequence[str]) -> str:
    """A name for a file or an exercise, such as "buried-treasure-2"."""
    name = "-".join(re.findall(r"[^\W_]+", fold(title)))[:40].strip("-") or "untitled"
    numbered = (f"{name}-{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


class _Exercises(Named[Exercise]):
    kind = "exercise"


def save_course(
    path: FilePath, exercises: Iterable[Exercise] | Mapping[str, Exercise], title: str = ""
) -> None:
    """Write exercises to a file, in order. A goal that is a function is kept as its source."""
    listed = exercises.values() if isinstance(exercises, Mapping) else exercises
    if not isinstance(listed, Iterable) or not isinstance(title, str):
        raise Error("save_course needs a file name, a list of exercises, and perhaps a title.")
    file = CourseFile(tidy(title) or as_path(path).stem)
    for exercise in listed:
        if not isinstance(exercise, Exercise):
            raise Error(f"A course is a list of exercises, and {exercise!r} is none.")
        file = file.with_exercise(exercise)
    file.write(path)


def open_course(
    path: FilePath,
    overrides: Mapping[str, Override] | None = None,
    *,
    mods: Mods = None,
    run_code: bool = False,
) -> dict[str, Exercise]:
    """A course's exercises by name, in order. Goals that are code are run only with `run_code`."""
    file = CourseFile.read(path)
    if file.code and not run_code:
        raise Error(
            f"{path} has goals that are Python code, which can do anything that you can. "
            "If you trust whoever wrote it, open it with run_code=True."
        )
    found = _Exercises()
    with within(str(path)):
        for item in file.exercises:
            name = unused_name(item.name, list(found)) if item.name in found else item.name
            found[name] = file.exercise(item, Code(overrides, mods))
    return found
