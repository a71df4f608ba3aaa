"""What may pass between a browser and its kernel: a widget's messages, and nothing else."""

import json
import time
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.ioloop import IOLoop

from pbgames.classroom.serving.doors import Door, Refused
from pbgames.classroom.serving.kernels import TEACHER, Ending, Kernels, Visit

LARGEST_MESSAGE = 64_000  # Bytes.
MESSAGES_A_SECOND = 40
_BURST = 400
_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_INWARD = ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")
# Printed text and tracebacks stay in the kernel, since they may tell of a secret.
_OUTWARD = ("comm_open", "comm_msg", "comm_close", "comm_info_reply", "kernel_info_reply", "status")
_KERNEL = r"([0-9a-f-]{36})"


class Allowance:
    """So many a second, of which a `burst` can be saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted_at = burst, time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class _KernelDoor(Door):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernel_manager"]
        return kernels

    def own_visit(self, kernel: str) -> Visit:
        """To know a kernel's id is not enough."""
        if not (visit := self.kernels.visits.get(kernel)):
            raise Refused(404, "That page has been closed.")
        self.require(visit.visitor)
        return visit


class Model(_KernelDoor):
    def get(self, kernel: str) -> None:
        self.own_visit(kernel)
        self.finish(self.kernels.kernel_model(kernel))


class Pulse(_KernelDoor):
    """A page asks every few seconds whether it still has its kernel, and if not, why."""

    def get(self, kernel: str) -> None:
        ending, visitor = self.kernels.endings.get(kernel, ("lost", TEACHER))
        if ending == "removed" and self.is_from(visitor):  # They have been let back in.
            ending = "lost"
        self.finish("alive" if kernel in self.kernels.visits else ending)


class Farewell(Door):
    """Voilà's page asks for this as it closes. The closing of its socket does the work."""

    def post(self) -> None:
        self.set_status(204)


class Channel(_KernelDoor, KernelWebsocketHandler):
    """A kernel has one socket, and ends with it. A page that lost messages must start afresh."""

    async def pre_get(self) -> None:
        self._visit = self.own_visit(self.kernel_id)
        if self._visit.is_connected:
            raise Refused(409, "That page is open already.")
        self._allowance = Allowance(MESSAGES_A_SECOND, _BURST)
        await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        self._visit.is_connected = True
        await super().open(kernel_id)

    def on_message(self, message: str | bytes) -> None:
        if self.ws_connection is None:  # It has been closed, and this was on its way.
            return
        if not self._allowance.take():
            self._end("flooded")
            self.close(1008, "Too many messages")
        elif self.selected_subprotocol == _PROTOCOL and _may_enter(message):
            super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if _parts(message)[0] in _OUTWARD:
            return super().write_message(message, binary)
        return None

    def on_close(self) -> None:
        if getattr(self, "connection", None):
            super().on_close()
        self._end("flooded" if self.close_code == 1009 else "lost")

    def _end(self, ending: Ending) -> None:
        IOLoop.current().add_callback(self.kernels.end, self.kernel_id, ending)


def _parts(message: Any) -> tuple[str, bytes]:
    """A message's type and its content. One that cannot be read has no type."""
    try:
        _, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(message)
        return str(json.loads(header)["msg_type"]), content
    except (ValueError, LookupError, TypeError, RecursionError):
        return "", b""


def _may_enter(message: str | bytes) -> bool:
    # It begins with its number of parts, each of which the reader would then look for.
    if not isinstance(message, bytes) or int.from_bytes(message[:8], "little") > 20:
        return False
    kind, content = _parts(message)
    if kind != "comm_open":
        return kind in _INWARD
    # By any other target a browser could have the kernel make a widget of its choosing.
    try:
        return bool(json.loads(content)["target_name"] == "jupyter.widget.control")
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def routes() -> list[Any]:
    return [
        (f"/api/kernels/{_KERNEL}", Model),
        (f"/api/kernels/{_KERNEL}/channels", Channel),
        (f"/pulse/{_KERNEL}", Pulse),
        (r"/voila/api/shutdown/.*", Farewell),
    ]
