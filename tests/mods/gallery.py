"""The mods of `notebooks/mods`, run from their own cells: what is copied is what is tested."""

import functools
import json
import linecache
import re
from pathlib import Path

import pbgames

NOTEBOOKS = Path(pbgames.__file__).parent.parent / "notebooks/mods"


@functools.cache
def cells():
    """By mod id: its game, after which its notebook is named, and the cell that declares it."""
    found = {}
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            source = "".join(cell["source"])
            named = re.search(r'pbgames\.Mod\("(.+?)"\)', source)
            if named and cell["cell_type"] == "code":
                found[named[1]] = path.stem, source
    return found


def mod(mod_id):
    """A cell needs nothing but `pbgames`."""
    names, source, cell = {"pbgames": pbgames, "__name__": "__main__"}, cells()[mod_id][1], mod_id
    linecache.cache[cell] = (0, None, source.splitlines(True), cell)  # As a notebook does.
    exec(compile(source, cell, "exec"), names)
    return next(each for each in names.values() if isinstance(each, pbgames.Mod))


def variant(mod_id, **options):
    return pbgames.load(cells()[mod_id][0], mods=[mod(mod_id)], **options)
