"""The kit's style sheet, for widgets and for pages that stand alone."""

from pathlib import Path

CSS = "".join(
    path.read_text("utf-8") for path in sorted((Path(__file__).parent / "table").glob("*.css"))
)
