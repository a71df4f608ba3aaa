"""What each learner has done with each exercise: the counts, and the lines that they played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import msgspec

from pbgames.classroom.register import Register
from pbgames.classroom.roll import Learner
from pbgames.classroom.shelves import Course
from pbgames.core.data.sheets import csv_of
from pbgames.core.errors import Error
from pbgames.core.matches import saves
from pbgames.core.matches.match import Match
from pbgames.core.rulebook.rules import Rule
from pbgames.core.teaching.exercises import Exercise
from pbgames.lessons.attempts import Attempt

MOST_STEPS = 2_000  # Over all the lines of one attempt.
_WHERE = "WHERE learner = ? AND exercise = ?"


class Standing(NamedTuple):
    """`refusals` has the titles of the rules that refused a move, the most frequent first."""

    tries: int = 0
    hints: int = 0
    was_shown: bool = False
    is_solved: bool = False
    revision: int = 0
    refusals: tuple[tuple[str, int], ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self.tries or self.hints or self.was_shown or self.refusals)

    @property
    def is_stuck(self) -> bool:
        refused = sum(times for _, times in self.refusals)
        return not self.is_solved and max(self.tries, refused) >= 3


Standings = dict[tuple[int, str], Standing]


class Sheet:
    """One learner's record of one exercise."""

    def __init__(self, register: Register, learner: int, exercise: str) -> None:
        self._register = register
        self._key = learner, exercise

    def _update(self, change: str, *values: object) -> None:
        with self._register.writing():
            run = self._register.run
            run("INSERT OR IGNORE INTO attempts (learner, exercise) VALUES (?, ?)", *self._key)
            run(f"UPDATE attempts SET {change} {_WHERE}", *values, *self._key)

    def count(self, what: Literal["tries", "hints", "was_shown"]) -> None:
        """The counts say what it took to solve the exercise, so they stop once it is solved."""
        self._update(f"{what} = {what} + NOT is_solved")

    def count_refusal(self, rule: Rule) -> None:
        self._register.run(
            "INSERT INTO refusals VALUES (?, ?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET times = times + 1",
            *self._key,
            rule.id,
            rule.title,
        )

    def keep(self, match: Match, is_solved: bool, at_start: bool = False) -> None:
        nodes = match._tree.nodes
        steps = msgspec.json.encode(saves.entries_of(nodes, lambda node: node._number))
        self._update(
            "steps = ?, current = ?, is_solved = is_solved OR ?, revision = revision + 1",
            steps,
            0 if at_start else match.node._number,
            is_solved,
        )

    def attempt(self, exercise: Exercise) -> Attempt:
        """As it was left, unless the exercise now starts from another position."""
        attempt = Attempt(exercise)
        fresh = attempt.match
        rows = self._register.run(f"SELECT steps, current FROM attempts {_WHERE}", *self._key)
        if not rows or not rows[0]["steps"]:
            return attempt
        entries = msgspec.json.decode(rows[0]["steps"], type=list[saves.Entry])
        try:
            nodes = saves.Growth(fresh.game, fresh.names).add(entries)
        except Error:
            return attempt
        if nodes[0]._state == fresh.root._state:
            attempt.match = Match(fresh.game, fresh.seed, fresh.chance, nodes[0])
            attempt.match._script = fresh._script
            attempt.match.goto(nodes[rows[0]["current"]])
        return attempt


def standings(register: Register, learner: int | None = None) -> Standings:
    """By learner and exercise: everyone's, or those of one learner."""
    whose = "WHERE learner = coalesce(?, learner)"
    found: Standings = {}
    with register.reading():
        columns = "learner, exercise, tries, hints, was_shown, is_solved, revision"
        attempts = register.run(f"SELECT {columns} FROM attempts {whose}", learner)
        refusals = register.run(f"SELECT * FROM refusals {whose} ORDER BY times DESC", learner)
    for number, exercise, tries, hints, shown, solved, revision in attempts:
        found[number, exercise] = Standing(tries, hints, bool(shown), bool(solved), revision)
    for row in refusals:
        key = row["learner"], row["exercise"]
        old = found.get(key, Standing())
        found[key] = old._replace(refusals=(*old.refusals, (row["title"], row["times"])))
    return found


def most_refused(some: Iterable[Standing], most: int) -> list[tuple[str, int]]:
    times: Counter[str] = Counter()
    for standing in some:
        times.update(dict(standing.refusals))
    return times.most_common(most)


def as_csv(learners: Sequence[Learner], courses: Sequence[Course], found: Standings) -> str:
    """A row for each learner and each exercise."""
    lines = []
    for course in courses:
        for learner in learners:
            for number, step in enumerate(course.steps, 1):
                standing = found.get((learner.id, step.key), Standing())
                refused = (f"{title} ({times})" for title, times in standing.refusals)
                lines.append(
                    {
                        "learner": learner.name,
                        "course": course.title,
                        "number": number,
                        "exercise": step.title,
                        "solved": int(standing.is_solved),
                        "tries": standing.tries,
                        "hints": standing.hints,
                        "shown": int(standing.was_shown),
                        "refusals": sum(times for _, times in standing.refusals),
                        "refused by": "; ".join(refused),
                    }
                )
    return csv_of(lines)
