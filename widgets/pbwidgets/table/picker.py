"""HTML that reports clicks, where a button for each target would be hundreds of widgets."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

_SCRIPT = """
function render({ model, el }) {
  // The keyboard keeps its place when the list is drawn again.
  const draw = () => {
    const held = el.contains(document.activeElement) && document.activeElement.dataset.pick
    el.innerHTML = model.get("html")
    const again = held && el.querySelector(`button[data-pick="${CSS.escape(held)}"]`)
    if (again) again.focus({ preventScroll: true })
  }
  el.onclick = (event) => {
    const target = event.target.closest("[data-pick]")
    if (!target) return
    const { left, width } = target.getBoundingClientRect()
    model.send({ pick: target.dataset.pick, across: (event.clientX - left) / width })
  }
  model.on("change:html", draw)
  draw()
}
export default { render }
"""


class Picker(anywidget.AnyWidget):
    """A click inside an element with `data-pick` gives its value, and how far across it fell."""

    _esm = _SCRIPT
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, picked: Callable[[str, float], None]) -> None:
        super().__init__()
        self._picked = picked
        self.on_msg(self._received)

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self._picked(message["pick"], message["across"] or 0)
