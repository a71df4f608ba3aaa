"""The screen of pbgames: a table for any match. It holds no rule."""

from pbwidgets.table.table import Table

__all__ = ["Table"]
