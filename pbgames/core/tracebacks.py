"""An error as its user needs it: their own lines that led to it, and then the message."""

import re
import traceback
from types import FrameType

_NOT_THE_USERS = ("pbgames", "pbwidgets", "IPython", "ipywidgets", "traitlets", "contextlib")
_MOST_LINES = 4
_CELL = re.compile(r"ipykernel_\d+|<ipython-input-")


def brief_traceback(error: BaseException) -> list[str]:
    """A cause is followed too, since a rule that a user wrote may have raised it."""
    errors = filter(None, (error, error.__cause__))
    steps = [step for each in errors for step in traceback.walk_tb(each.__traceback__)]
    own = traceback.StackSummary.extract(step for step in steps if _is_the_users(step[0]))
    lines = [f"{_place(frame)}: {frame.line}" for frame in own[-_MOST_LINES:]]
    return [*lines, f"{type(error).__name__.lstrip('_')}: {error}"]


def _is_the_users(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THE_USERS


def _place(frame: traceback.FrameSummary) -> str:
    where = "Line" if _CELL.search(frame.filename) else f"{frame.filename}, line"
    within = "" if frame.name == "<module>" else f", in {frame.name}"
    return f"{where} {frame.lineno}{within}"
