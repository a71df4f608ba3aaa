"""Keeping the game in progress on disk, so that a restart or a re-run cell never costs it."""

import atexit
import contextlib
import secrets
import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path

from pbgames import Error, Match
from pbgames.core import saves
from pbgames.core.files import write_text
from pbwidgets.table.guarded import LOCK

FOLDER = ".autosaves"
_OVER = "-over"
_FINISHED_KEPT = 10  # For each game. An unfinished match is never removed.
_DELAY = 0.3  # Seconds: the board is painted first, and a run of steps is written once.

_living: weakref.WeakSet["Autosave"] = weakref.WeakSet()
# Tables that show one match share its file.
_files: weakref.WeakKeyDictionary[Match, Path] = weakref.WeakKeyDictionary()


class Autosave:
    """It begins once a person changes the match, so that an untouched table leaves no file."""

    def __init__(self, enabled: bool, failed: Callable[[str], None]) -> None:
        self.folder = Path(FOLDER).resolve()
        self.offer: Path | None = None  # The latest unfinished game, until this one is played.
        self._enabled, self._failed = enabled, failed
        self._match: Match | None = None
        self._replaces: Path | None = None
        self._written: object = None
        self._timer: threading.Timer | None = None
        self._complained = False
        _living.add(self)

    def follow(self, match: Match) -> None:
        flush_all()
        first, self._match = self._match is None, match
        self._written = self._replaces = self.offer = None
        if self._enabled and first and match not in _files:
            self.offer = self.latest_unfinished()

    def latest_unfinished(self) -> Path | None:
        files = self.listed(self._match.game.id if self._match else "")
        return next((path for path in files if not path.stem.endswith(_OVER)), None)

    def keeps(self) -> bool:
        """Whether the match is safe on disk as it stands."""
        self.flush()
        return self._enabled and self._match in _files and not self._complained

    def listed(self, game: str = "") -> list[Path]:
        """Newest first."""
        return saves.listed(self.folder, f"{game}*.json")

    def begin(self, replacing: Path | None = None) -> None:
        """`replacing` is the autosave that the match came from. The new file holds all of it."""
        match, self.offer, self._written = self._match, None, None
        if self._enabled and match and match not in _files:
            name = f"{match.game.id}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"
            _files[match], self._replaces = self.folder / name, replacing
        self.soon()

    def soon(self) -> None:
        if self._timer is None and self._due():
            self._timer = threading.Timer(_DELAY, self.flush)
            self._timer.daemon = True
            self._timer.start()

    def flush(self) -> None:
        with LOCK:
            if timer := self._timer:
                timer.cancel()
            self._timer = None
            if self._match and self._due():
                self._written = self._match.node
                try:
                    self._write(self._match)
                except (Error, OSError) as error:
                    if not self._complained:
                        self._complained = True
                        self._failed(f"This game is not being saved automatically. {error}")

    def _due(self) -> bool:
        match = self._match
        return bool(self._enabled and match and match in _files and match.node is not self._written)

    def _write(self, match: Match) -> None:
        before = _files[match]
        over = all(node.to_act is None for node in match.root.walk() if not node.children)
        path = before.with_stem(before.stem.removesuffix(_OVER) + _OVER * over)
        self.folder.mkdir(exist_ok=True)
        write_text(path, saves.text_of(match))
        _files[match], self._complained = path, False
        finished = [p for p in self.listed(match.game.id) if p.stem.endswith(_OVER)] if over else []
        for old in {before, self._replaces or before, *finished[_FINISHED_KEPT:]} - {path}:
            with contextlib.suppress(OSError):
                old.unlink()
        self._replaces = None


@atexit.register
def flush_all() -> None:
    for autosave in list(_living):
        if autosave._timer:
            autosave.flush()
