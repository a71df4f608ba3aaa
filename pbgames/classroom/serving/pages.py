"""The pages that have a kernel: the teacher's, and each learner's."""

import asyncio
import contextlib
import os
from collections import defaultdict
from pathlib import Path
from typing import Any, ClassVar

from voila.tornado.handler import TornadoVoilaHandler

from pbgames.classroom.serving.doors import Door, Refused
from pbgames.classroom.serving.gate import Allowance
from pbgames.classroom.serving.kernels import visitor_at

TEMPLATES = Path(__file__).parent / "templates"
OPENINGS_A_MINUTE = 12
_TIME_TO_START = 60  # Seconds. Voilà would wait for ever for a kernel that has died.


class Page(Door, TornadoVoilaHandler):
    _openings: ClassVar[dict[int, Allowance]] = defaultdict(
        lambda: Allowance(OPENINGS_A_MINUTE / 60, OPENINGS_A_MINUTE)
    )
    # When a whole class arrives at once, the first need not wait for the last.
    _starting = asyncio.Semaphore(os.cpu_count() or 2)
    _turns: ClassVar[dict[int, asyncio.Lock]] = defaultdict(asyncio.Lock)
    _has_left = False

    async def get(self) -> None:
        visitor = visitor_at(self.request.path)
        self.require(visitor)
        if not self._openings[visitor].take():
            why = f"A page opens at most {OPENINGS_A_MINUTE} times a minute. Wait, and reload."
            raise Refused(429, why)
        async with self._turns[visitor], self._starting:
            if not self._has_left:
                with contextlib.suppress(TimeoutError):  # The page's pulse then reloads it.
                    await asyncio.wait_for(TornadoVoilaHandler.get(self), _TIME_TO_START)

    def on_connection_close(self) -> None:
        self._has_left = True


def routes(settings: dict[str, Any]) -> list[Any]:
    return [(r"/teacher", Page, settings), (r"/learner/[1-9]\d{0,8}", Page, settings)]
