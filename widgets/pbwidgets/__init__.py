"""The screen of pbgames: tables, lessons and charts. It holds no rule."""

from pbwidgets.export import export_html
from pbwidgets.learn.lesson import Lesson
from pbwidgets.learn.rulebook import Rulebook
from pbwidgets.playtest.playtest import Playtest
from pbwidgets.table.table import Table

__all__ = ["Lesson", "Playtest", "Rulebook", "Table", "export_html"]
