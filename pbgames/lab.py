"""Setting out the notebooks in a working folder, and starting JupyterLab there."""

import hashlib
import json
import secrets
from pathlib import Path

from pbgames.core.data.files import write_text
from pbgames.core.errors import Error

START = "start-here.ipynb"
# What each notebook was when it was copied, which tells a user's edit from an old release.
LEDGER = ".pbgames-copied.json"


def shipped_notebooks() -> Path:
    """In the package when it came from a wheel; beside it in a checkout."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def copy_notebooks(folder: Path) -> list[str]:
    """Add or update notebooks, but never one that was edited. Returns notes for the user."""
    source = shipped_notebooks()
    if folder.resolve() == source.resolve():
        return []
    ledger, notes = _read_ledger(folder / LEDGER), []
    try:
        for notebook in sorted(source.rglob("*.ipynb")):
            name = notebook.relative_to(source).as_posix()
            if ".ipynb_checkpoints" in name:
                continue
            target, shipped = folder / name, _digest(notebook)
            present = _digest(target) if target.exists() else None
            if present in (None, shipped, ledger.get(name)):
                target.parent.mkdir(parents=True, exist_ok=True)
                if present != shipped:
                    write_text(target, notebook.read_text("utf-8"))
                ledger[name] = _digest(target)
            elif ledger.get(name) != shipped:
                notes.append(f"Kept your {target}. To get this release's, rename yours.")
    except OSError as error:
        raise Error(f"Cannot copy the notebooks to {error.filename}: {error.strerror}.") from None
    write_text(folder / LEDGER, json.dumps(ledger, indent=1))
    return [f"Your notebooks and saved games are in {folder.resolve()}", *notes]


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _read_ledger(path: Path) -> dict[str, str]:
    """Without it, every notebook that differs counts as edited, which is the safe side."""
    try:
        return dict(json.loads(path.read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def start(folder: Path, port: int | None, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    arguments = [
        "--ip=127.0.0.1",
        "--allow-root",
        *_folder_settings(folder.resolve()),
        f"--LabApp.default_url=/lab/tree/{START}",
        *([] if port is None else [f"--port={port}"]),
        *([] if browser else ["--no-browser"]),
    ]
    server = LabApp.initialize_server(argv=arguments)
    identity = server.identity_provider
    if not identity.token:  # The user's own Jupyter settings may have turned it off.
        identity.token, identity.token_generated = secrets.token_hex(24), True
    server.start()


def _folder_settings(folder: Path) -> list[str]:
    """The user's own Jupyter settings may name another folder in any of these."""
    roots = ("ServerApp.root_dir", "ServerApp.preferred_dir")
    managers = ("ContentsManager", "FileContentsManager", "AsyncFileContentsManager")
    return [
        *(f"--{setting}={folder}" for setting in roots),
        *(f"--{manager}.root_dir={folder}" for manager in managers),
        *(f"--{manager}.preferred_dir=" for manager in managers),
    ]
