"""The tutorial's cells, run as a notebook would run them."""

import re
import types
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs/adding-a-game.md"
CELLS = re.findall(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)
SOURCE = CELLS[0]
WITH_SECRET = SOURCE + next(cell for cell in CELLS if "Secret(" in cell).split("check(")[0]


def run_cell(*changes, source=SOURCE):
    """Its names, after each (old, new) replacement in its text."""
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    cell = types.ModuleType("__main__")
    exec(source, vars(cell))
    return cell
