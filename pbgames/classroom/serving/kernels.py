"""A kernel for each open page: whose it is, and when it is freed."""

import dataclasses
import sys
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal, TypeAlias

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

TEACHER = 0  # Learners are numbered from 1.
TEACHERS_PAGES = 3  # Such as one on the projector, and one that the class cannot see.
_TIME_TO_CONNECT = 120  # Seconds. A slow tablet must first fetch the scripts.
_ENDINGS_REMEMBERED = 500
# No visitor has a debugger, and it would take a quarter of each kernel's memory.
_LAUNCH = """
import sys
sys.modules["debugpy"] = None
from ipykernel.kernelapp import launch_new_instance
launch_new_instance()
"""
_ARGUMENTS = (
    "--HistoryManager.enabled=False",
    "--IPKernelApp.capture_fd_output=False",
    "--IPKernelApp.log_level=ERROR",
)

# Why a page has no kernel. Only a lost one reloads by itself.
Ending: TypeAlias = Literal["lost", "displaced", "flooded", "removed"]


@dataclasses.dataclass
class Visit:
    visitor: int
    began: float = dataclasses.field(default_factory=time.monotonic)
    is_connected: bool = False


def path_of(visitor: int) -> str:
    return "/teacher" if visitor == TEACHER else f"/learner/{visitor}"


def visitor_at(path: str) -> int:
    return TEACHER if path == "/teacher" else int(path.removeprefix("/learner/"))


class OwnPython(KernelSpecManager):
    """The server's own, whatever the user has named "python3"."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-c", _LAUNCH, "-f", "{connection_file}", *_ARGUMENTS]
        return KernelSpec(argv=command, display_name=kernel_name, language="python")


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.visits: dict[str, Visit] = {}
        self.endings: dict[str, tuple[Ending, int]] = {}

    async def start_kernel(self, **settings: Any) -> str:  # type: ignore[override]
        """A visitor's new page takes the place of their oldest."""
        visitor = visitor_at(settings["env"]["SCRIPT_NAME"])
        # So that the user's own start-up files for IPython are not run for every visitor.
        settings["env"]["IPYTHONDIR"] = str(Path(self.connection_dir) / "ipython")
        kernel: str = await super().start_kernel(**settings)
        self.visits[kernel] = Visit(visitor)
        own = [each for each, visit in self.visits.items() if visit.visitor == visitor]
        for each in own[: -(TEACHERS_PAGES if visitor == TEACHER else 1)]:
            await self.end(each, "displaced")
        return kernel

    async def end(self, kernel: str, ending: Ending) -> None:
        """It is killed outright: all that a page has accepted is in the register."""
        if visit := self.visits.pop(kernel, None):
            self.endings[kernel] = ending, visit.visitor
            if len(self.endings) > _ENDINGS_REMEMBERED:
                del self.endings[next(iter(self.endings))]
            await self.shutdown_kernel(kernel, now=True)

    async def sweep(self, learners: Collection[int]) -> None:
        for kernel, visit in list(self.visits.items()):
            is_late = not visit.is_connected and time.monotonic() > visit.began + _TIME_TO_CONNECT
            if visit.visitor not in (TEACHER, *learners):
                await self.end(kernel, "removed")
            elif is_late or await self._has_died(kernel):
                await self.end(kernel, "lost")

    async def _has_died(self, kernel: str) -> bool:
        return kernel in self.visits and not await ensure_async(self.get_kernel(kernel).is_alive())

    async def end_all(self) -> None:
        self.visits.clear()
        await self.shutdown_all(now=True)

    def learners_here(self) -> set[int]:
        return {visit.visitor for visit in self.visits.values() if visit.is_connected} - {TEACHER}
