"""A page for the printer: black on white in either theme, and whole in one HTML file."""

from html import escape

from pbgames.core.data.files import FilePath, write_text

_CSS = """
.pb-paper { box-sizing: border-box; max-width: 760px; padding: 18px 22px; border: 1px solid #bbb;
  background: #fff; color: #111; font: 13px/1.4 Helvetica, Arial, sans-serif;
  overflow-wrap: anywhere; }
.pb-paper .pb-head { margin: 0 0 4px; font-size: 21px; font-weight: bold; }
.pb-paper .pb-part { margin: 11px 0 3px; border-bottom: 2px solid #111; font-weight: bold;
  font-size: 14px; break-after: avoid; }
.pb-paper small { display: block; color: #555; font-size: 10px; letter-spacing: 0.03em; }
.pb-paper .pb-step-line { margin: 2px 0 2px 20px; text-indent: -20px; break-inside: avoid; }
.pb-paper .pb-step-line::before { content: ""; display: inline-block; width: 10px; height: 10px;
  margin-right: 8px; border: 1px solid #111; }
.pb-paper .pb-boxes { display: grid; grid-template-columns: repeat(12, 1fr); margin-top: 10px;
  border: 1.5px solid #111; break-inside: avoid; }
.pb-paper .pb-box { min-height: 38px; padding: 2px 6px; border: 0.5px solid #999; }
.pb-paper .pb-big { font-size: 20px; font-weight: bold; }
@media print { .pb-paper { max-width: none; padding: 0; border: 0; } .pb-print { display: none; } }
.pb-print { float: right; margin: 0 0 4px 8px; padding: 2px 10px; cursor: pointer; }
"""
# Through a frame, so that the page is printed without the notebook round it.
_PRINT = (
    "const f = document.createElement('iframe'), p = this.parentNode; f.hidden = true;"
    "f.srcdoc = p.previousSibling.outerHTML + p.outerHTML;"
    "f.onload = () => f.contentWindow.print(); document.body.append(f)"
)


class Printout:
    """It shows itself in a notebook. `save` writes a page to open in a browser and print."""

    def __init__(self, title: str, body: str) -> None:
        self.title = title
        self._body = body

    @property
    def html(self) -> str:
        body = f'<button class="pb-print" onclick="{_PRINT}">Print</button>{self._body}'
        return (
            f'<style>{_CSS}</style><div class="pb-paper tex2jax_ignore mathjax_ignore">{body}</div>'
        )

    def save(self, path: FilePath) -> None:
        head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(self.title)}'
        write_text(path, f"{head}</title>{self.html}</html>\n")

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<Printout: {self.title}>"
