"""A widget whose lists reach the browser as changes: an item that it has is not sent again."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import anywidget
import msgspec

from pbwidgets.drawing.scripts import bokeh_js

# So many of the old items from this one on, and then these new ones.
Run = tuple[int, int, list[msgspec.Raw]]


class Feed(anywidget.AnyWidget):
    """`lists` holds the JSON of each item that the browser has. js/feed.js is the other end."""

    def __init__(self, heard: Callable[[dict[str, Any]], None], lock: threading.RLock) -> None:
        super().__init__()
        self.lists: dict[str, list[bytes]] = {}
        self.is_watched = False  # Whether a browser has ever shown it.
        self._serial = 0
        self._heard = heard
        # Callbacks, cells and bots may each run on a thread of their own.
        self._shared_lock = lock
        self.on_msg(self._received)

    def feed(self, lists: Mapping[str, Iterable[object]]) -> bool:
        """Send what has changed in these lists, if anything has. Any others stay as they are."""
        with self._shared_lock:
            changes = {}
            for name, items in lists.items():
                old, new = self.lists.get(name, []), list(map(msgspec.json.encode, items))
                if new != old:
                    changes[name], self.lists[name] = runs(old, new), new
            if changes:
                self._serial += 1
                self.send({"serial": self._serial}, [msgspec.json.encode(changes)])
            return bool(changes)

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        with self._shared_lock:
            if "hello" not in message:
                self._heard(message)
                return
            self.is_watched = True
            whole = {name: runs([], items) for name, items in self.lists.items()}
            library = [bokeh_js()] if message.get("library") else []
            greeting = {"to": message["hello"], "serial": self._serial}
            self.send(greeting, [msgspec.json.encode(whole), *library])


def runs(old: Sequence[bytes], new: Sequence[bytes]) -> list[Run]:
    """How to make `new` from `old`."""
    places = {item: place for place, item in reversed(list(enumerate(old)))}
    found: list[Run] = []
    start, kept = 0, 0
    added: list[msgspec.Raw] = []
    for item in new:
        if not added and start + kept < len(old) and old[start + kept] == item:
            kept += 1
        elif item in places:
            found.append((start, kept, added))
            start, kept, added = places[item], 1, []
        else:
            added.append(msgspec.Raw(item))
    return [*found, (start, kept, added)]
