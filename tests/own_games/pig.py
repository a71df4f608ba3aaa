"""The tutorial's first cell, run as a notebook would run it."""

import re
import types
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs/adding-a-game.md"
SOURCE = re.search(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)[1]


def run_cell(*changes):
    """Its names, after each (old, new) replacement in its text."""
    source = SOURCE
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    cell = types.ModuleType("__main__")
    exec(source, vars(cell))
    return cell
