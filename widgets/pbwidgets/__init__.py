"""The screen of pbgames: tables, lessons and charts. It holds no rule."""

import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pbwidgets.export import export_html
    from pbwidgets.learn.lesson import Lesson
    from pbwidgets.learn.reference import Reference
    from pbwidgets.learn.rulebook import Rulebook
    from pbwidgets.playtest.playtest import Playtest
    from pbwidgets.table.guarded import errors
    from pbwidgets.table.table import Table
    from pbwidgets.workbench.components import Components
    from pbwidgets.workbench.paper import Paper

__all__ = [
    "Components",
    "Lesson",
    "Paper",
    "Playtest",
    "Reference",
    "Rulebook",
    "Table",
    "errors",
    "export_html",
]

# Each is imported when it is first used, so that a learner's page does not load the charts.
_MODULES = {
    "Components": "workbench.components",
    "Lesson": "learn.lesson",
    "Paper": "workbench.paper",
    "Playtest": "playtest.playtest",
    "Reference": "learn.reference",
    "Rulebook": "learn.rulebook",
    "Table": "table.table",
    "errors": "table.guarded",
    "export_html": "export",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'pbwidgets' has no attribute {name!r}", name=name)
    return pkgutil.resolve_name(f"pbwidgets.{_MODULES[name]}:{name}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
