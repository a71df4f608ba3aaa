"""Files that a person names. One is replaced unasked only while it is as this widget left it."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from pbgames import Error
from pbwidgets.table.question import Ask


class NamedFiles:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._digests: dict[Path, bytes | None] = {}

    def remember(self, path: Path) -> None:
        """The widget has just read or written this file."""
        self._digests[path] = _digest(path)

    def write(self, path: Path, write: Callable[[], None]) -> None:
        def replace() -> None:
            write()
            self.remember(path)

        if not path.is_file() or _digest(path) == self._digests.get(path, b""):
            replace()
        elif path in self._digests:
            changed = f"{path} has been changed since, perhaps at another table."
            self._ask(f"{changed} Saving would erase those changes.", "Replace it", replace)
        else:
            self._ask(f"There is already a file called {path}.", "Replace it", replace)


def typed_path(typed: str, suffix: str) -> Path:
    """The file that a name in a box means. It lies beside the notebook."""
    name = typed.strip()
    for known in (".json", ".html", ".csv"):
        name = name.removesuffix(known)
    if not name:
        raise Error("Type a name for the file.")
    return Path(name + suffix)


def _digest(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None
