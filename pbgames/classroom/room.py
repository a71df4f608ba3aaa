"""All the parts of one class, as a page or the server reaches them."""

from pathlib import Path

from pbgames.bots.playing import usual_bot
from pbgames.catalogue import load
from pbgames.classroom import progress
from pbgames.classroom.register import Register
from pbgames.classroom.roll import Roll
from pbgames.classroom.shared_match import SharedMatch
from pbgames.classroom.shelves import Course, Shelves
from pbgames.classroom.tables import Tables
from pbgames.core.matches.headers import Code


class Room:
    def __init__(self, folder: Path, code: Code | None = None) -> None:
        self.register = Register(folder)
        self.roll = Roll(self.register)
        self.shelves = Shelves(self.register, code or Code())
        self.tables = Tables(self.register)

    def match_at(self, table: int) -> SharedMatch:
        return SharedMatch(self.register, table, self.shelves.code)

    def remove(self, learner: int) -> None:
        """A bot takes their seats, so that the others can play on."""
        with self.register.writing():
            self.roll.remove(learner)
            for table in self.tables.open():
                if table.owner == learner:
                    self.tables.close(table.id)
                elif learner in table.seats and not table.is_over:
                    bot = usual_bot(load(table.game))
                    self.tables.give_seat(table.id, table.seats.index(learner), bot)

    def courses_in_use(self, standings: progress.Standings) -> list[Course]:
        """The one that the teacher has set, and then any other that a learner has opened."""
        usable, chosen = self.shelves.usable(), self.shelves.chosen
        opened = {learner.place.course for learner in self.roll.learners()}
        in_use = [course for course in usable if course.id == chosen]
        in_use += [course for course in usable if course.id in opened - {chosen}]
        tried = {key for _, key in standings}
        for course in usable:
            listed = {step.key for each in in_use for step in each.steps}
            if {step.key for step in course.steps} & tried - listed:
                in_use.append(course)
        return in_use

    def progress_as_csv(self) -> str:
        standings = progress.standings(self.register)
        return progress.as_csv(self.roll.learners(), self.courses_in_use(standings), standings)
