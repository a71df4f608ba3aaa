"""A real `pbgames class`, and a caller who speaks to it as a browser does, but paints nothing."""

import html
import json
import re
import subprocess
import sys
import threading
import time
import uuid

import psutil
import requests
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.browser.lab import free_port


def until(test, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := test()):
        assert time.monotonic() < deadline, "Timed out."
        time.sleep(0.01)
    return found


class Server:
    """It may be killed, and started again on the same folder and port."""

    def __init__(self, folder, *flags):
        self.folder, self._flags = folder, flags
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_suffix(".log")

    def start(self):
        command = [sys.executable, "-m", "pbgames", "class", str(self.folder), "--no-browser"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, f"--port={self.port}", *self._flags], stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        while "Ctrl+C" not in (said := self.log.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.1)
        self.teachers_link, self.join_link = re.findall(r"http://\S+", said)
        return self

    def kernels(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in children if child.is_running() and child.status() != "zombie"]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)


class Caller:
    """`widgets` is the state of each widget by its id, and `heard` is every message's text.

    `fed_at` is when a board or a log was first sent a change, since it was last set to None.
    """

    def __init__(self, server):
        self.server = server
        self.web = requests.Session()
        self.web.trust_env = False

    def get(self, path, **how):
        return self.web.get(path if "://" in path else self.server.address + path, **how)

    def join(self, name):
        answer = self.web.post(self.server.join_link, {"name": name}, allow_redirects=False)
        self.path = answer.headers["Location"]
        return self

    def open(self):
        page = self.get(self.path)
        self.kernel = re.search(r'"kernelId": "(.*?)"', page.text)[1]
        self.widgets, self.heard, self.fed_at = {}, [page.text], None
        self.socket = self.connect(self.kernel)
        threading.Thread(target=self._listen, args=[self.socket], daemon=True).start()
        control = {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", control, {"version": "1.0.0"})
        self.send("comm_msg", {"comm_id": "control", "data": {"method": "request_states"}})
        until(lambda: self.widgets)
        return self

    def connect(self, kernel):
        return websocket.create_connection(
            f"ws://127.0.0.1:{self.server.port}/api/kernels/{kernel}/channels?session_id=1",
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            cookie="; ".join(f"{each.name}={each.value}" for each in self.web.cookies),
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )

    def send(self, kind, content, metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "1", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1(parts, "shell"))

    def tell(self, widget, **content):
        self.send("comm_msg", {"comm_id": widget, "data": {"method": "custom", "content": content}})

    def _listen(self, socket):
        try:
            while frame := socket.recv():
                self._hear(frame)
        except (OSError, websocket.WebSocketException):
            pass

    def _hear(self, frame):
        _, (_, _, _, content, *buffers) = deserialize_msg_from_ws_v1(frame)
        self.heard.append(frame.decode(errors="replace"))
        content = json.loads(content)
        data, comm = content.get("data", {}), content.get("comm_id")
        if "states" in data:
            self.widgets |= {key: each["state"] for key, each in data["states"].items()}
        elif "state" in data:
            self.widgets[comm] = self.widgets.get(comm, {}) | data["state"]
        elif buffers:
            self.fed_at = self.fed_at or time.perf_counter()
        elif comm and not data:
            self.widgets.pop(comm, None)

    def find(self, **state):
        """The ids of the widgets that have this state."""
        found = list(self.widgets.items())
        return [key for key, own in found if all(own.get(k) == v for k, v in state.items())]

    def with_class(self, name):
        found = list(self.widgets.items())
        return [key for key, own in found if name in own.get("_dom_classes", ())]

    def shows(self, text):
        states = list(self.widgets.values())
        return any(text in str(state.get(key)) for state in states for key in ("value", "html"))

    def press(self, tooltip):
        self.tell(until(lambda: self.find(tooltip=tooltip))[-1], event="click")

    def listed_moves(self):
        """Open the list of moves. Gives its id, and their names."""
        self.press("Moves")

        def listed():
            for key in self.with_class("pb-moves"):
                if names := re.findall(r'data-pick="(.*?)"', self.widgets[key]["html"]):
                    return key, [html.unescape(name) for name in names]
            return None

        return until(listed)

    def play(self, words=""):
        key, names = self.listed_moves()
        self.tell(key, pick=next(name for name in names if words in name), across=0)

    def pulse(self):
        return self.get(f"/pulse/{self.kernel}").text
