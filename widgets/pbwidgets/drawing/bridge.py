"""A live Bokeh chart as a widget.

Unlike jupyter_bokeh, it works offline without bloating the notebook, and is up to date after a
page reload. It loads core BokehJS only, so use ipywidgets for controls.
"""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

import anywidget
from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from bokeh.model import Model

from pbwidgets.drawing.scripts import bokeh_js, script


class BokehView(anywidget.AnyWidget):
    _esm = script("drawing/js/library.js", "drawing/js/bridge.js")

    def __init__(self, figure: Model, lock: threading.RLock) -> None:
        super().__init__()
        self.document = Document()
        # Callbacks, cells and bots may each run on a thread of their own.
        self._shared_lock = lock
        self._held: list[Any] | None = None
        self.document.add_root(figure)
        self.document.on_change(self._changed)
        self.on_msg(self._received)

    @contextlib.contextmanager
    def batch(self) -> Iterator[None]:
        """Everything changed inside travels as one message."""
        with self._shared_lock:
            if self._held is not None:
                yield
                return
            self._held = []
            try:
                yield
            finally:
                events, self._held = self._held, None
                if events:
                    self.send({"patch": serialize_json({"events": events})})

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        with self.batch():
            if "hello" in message:
                self._greet(message["hello"], message["library"])
            elif "patch" in message:
                self.document.apply_json_patch(message["patch"], setter=self)

    def _greet(self, view: float, needs_library: bool) -> None:
        library = [bokeh_js()] if needs_library else []
        document = serialize_json(self.document.to_json(deferred=False))
        self.send({"to": view, "doc": document}, library)

    def _changed(self, event: DocumentChangedEvent) -> None:
        if not isinstance(event, DocumentPatchedEvent) or id(event.setter) == id(self):
            return
        with self.batch():
            assert self._held is not None
            models = self.document.models
            encoder = Serializer(references=models.synced_references, deferred=False)
            self._held.append(encoder.encode(event))
            models.flush_synced(lambda model: not encoder.has_ref(model))
