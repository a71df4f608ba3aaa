"""What a visitor's kernel runs. The server has already checked whose page it is."""

import os
import sys
import traceback
from pathlib import Path

from pbgames.classroom.room import Room
from pbgames.commands import arguments
from pbgames.core.matches.headers import Code
from pbwidgets.classroom.live import LivePage
from pbwidgets.table.guarded import Guarded


def page(folder: str, overrides: str | None, mods: str | None) -> LivePage:
    room = Room(Path(folder), Code(arguments.overrides(overrides), arguments.mods(mods)))
    path = os.environ["SCRIPT_NAME"]
    # A kernel builds only what its own visitor may see and do.
    if path == "/teacher":
        from pbwidgets.classroom.teacher import TeacherPage

        return TeacherPage(room).go_live()
    from pbwidgets.classroom.learner import LearnerPage

    Guarded._confidant = _tell_the_console
    return LearnerPage(room, int(path.removeprefix("/learner/"))).go_live()


def _tell_the_console(error: Exception) -> None:
    traceback.print_exception(error, file=sys.__stderr__)
