"""The folder of kept work. Each piece is an ordinary file, with a label in a file beside it."""

import contextlib
import os
import secrets
import time
from pathlib import Path, PurePath
from typing import NamedTuple

import msgspec

from pbgames import Error
from pbgames.core.data import documents
from pbgames.core.data.files import write_text
from pbgames.core.matches import saves
from pbgames.core.words import count
from pbwidgets.keeping.work import Kind, Work

FOLDER = ".autosaves"
_FINISHED_KEPT = 10  # For each place in each notebook. Unfinished work is never removed.


class Label(msgspec.Struct, frozen=True):
    """`place` names the widget that held the work, such as "table meepleship"."""

    kind: Kind
    about: str
    place: str = ""
    notebook: str = ""
    finished: bool = False


class Kept(NamedTuple):
    path: Path
    label: Label
    changed: float

    def __str__(self) -> str:
        when = time.strftime("%d %b %H:%M", time.localtime(self.changed))
        where = "" if self.label.notebook in ("", notebook()) else f", in {self.label.notebook}"
        return f"{self.label.about} ({when}{where})"


def notebook() -> str:
    """The name of the notebook that this kernel serves, as Jupyter tells it."""
    return PurePath(os.environ.get("JPY_SESSION_NAME", "")).name


class Shelf:
    """The part of the folder that belongs to one place in this notebook."""

    def __init__(self, place: str) -> None:
        self.folder = Path(FOLDER).resolve()
        self.place = place

    def everything(self) -> list[Kept]:
        """Of every place and notebook, newest first."""
        found = []
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(Error, OSError):  # Another kernel may just have removed it.
                found.append(Kept(path, _label_of(path), path.stat().st_mtime))
        return sorted(found, key=lambda kept: kept.changed, reverse=True)

    def own(self) -> list[Kept]:
        return [kept for kept in self.everything() if self.owns(kept)]

    def owns(self, kept: Kept) -> bool:
        return (kept.label.place, kept.label.notebook) == (self.place, notebook())

    def new_path(self, kind: Kind) -> Path:
        return self.folder / f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"

    def put(self, work: Work, path: Path) -> None:
        self.folder.mkdir(exist_ok=True)
        label = Label(work.kind, work.about, self.place, notebook(), work.finished)
        work.save(path)
        write_text(_label_path(path), msgspec.json.encode(label).decode())
        if work.finished:
            for kept in [kept for kept in self.own() if kept.label.finished][_FINISHED_KEPT:]:
                self.remove(kept.path)

    def remove(self, path: Path) -> None:
        for file in (path, _label_path(path)):
            with contextlib.suppress(OSError):
                file.unlink()


def _label_path(path: Path) -> Path:
    return path.with_suffix(".label")


def _label_of(path: Path) -> Label:
    try:
        return msgspec.json.decode(_label_path(path).read_bytes(), type=Label)
    except (OSError, msgspec.DecodeError):
        pass
    # The first release kept matches without labels.
    match = documents.read(path, saves.FORMAT, saves.VERSION)
    names, steps = " v ".join(map(str, match.get("names", ()))), len(match.get("steps", "")) - 1
    return Label("match", f"{names}, {count(steps, 'step')} of {match.get('game')}")
