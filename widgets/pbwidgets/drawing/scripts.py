"""The browser's half of a widget, which may be written as several files."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def script(*paths: str) -> str:
    """One module. A widget's script is loaded from text, so its parts cannot import each other."""
    return "\n".join((_PACKAGE / path).read_text("utf-8") for path in paths)


def bokeh_js() -> bytes:
    """It comes from the kernel, so that it works offline and is not saved in the notebook."""
    bokeh = find_spec("bokeh")  # Importing it would cost each page of a class a second.
    assert bokeh and bokeh.origin
    return (Path(bokeh.origin).parent / "server/static/js/bokeh.min.js").read_bytes()
