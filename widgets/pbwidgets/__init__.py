"""The screen of pbgames: tables, lessons and charts. It holds no rule."""

from pbwidgets.export import export_html
from pbwidgets.learn.lesson import Lesson
from pbwidgets.learn.reference import Reference
from pbwidgets.learn.rulebook import Rulebook
from pbwidgets.playtest.playtest import Playtest
from pbwidgets.table.guarded import errors
from pbwidgets.table.table import Table

__all__ = ["Lesson", "Playtest", "Reference", "Rulebook", "Table", "errors", "export_html"]
