"""The browser's half of a widget, which may be written as several files."""

from pathlib import Path

from bokeh.util.paths import static_path

_PACKAGE = Path(__file__).parent.parent


def script(*paths: str) -> str:
    """One module. A widget's script is loaded from text, so its parts cannot import each other."""
    return "\n".join((_PACKAGE / path).read_text("utf-8") for path in paths)


def bokeh_js() -> bytes:
    """It comes from the kernel, so that it works offline and is not saved in the notebook."""
    return (static_path() / "js/bokeh.min.js").read_bytes()
