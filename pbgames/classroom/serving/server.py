"""Starting and stopping the server."""

import asyncio
import contextlib
import ipaddress
import logging
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import filelock
import nbformat
import psutil
from tornado import httpserver, netutil, web
from traitlets.config import Config
from voila.app import Voila

from pbgames.classroom.room import Room
from pbgames.classroom.serving import doors, gate, pages
from pbgames.classroom.serving.kernels import Kernels, OwnPython
from pbgames.core.errors import Error

_SWEEP_EVERY = 1.0  # Seconds.
_LARGEST_REQUEST = 10_000  # Bytes. The only thing that is ever posted is a name.
_STATIC = ("/voila/templates/", "/voila/static/", "/voila/api/themes/", "/voila/labextensions/")
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]


def serve(
    folder: Path,
    host: str,
    port: int,
    code_files: tuple[str | None, str | None],
    ready: Callable[[str, str], None],
) -> None:
    """Run until stopped. `ready` is given the teacher's link and the join link."""
    with _sole_use_of(folder), tempfile.TemporaryDirectory(prefix="pbgames-class-") as scratch:
        room = Room(folder)
        sockets = _listening(host, port)
        addresses = _addresses(sockets)
        room.shelves.stock()
        room.register.settle("addresses", addresses)
        room.register.settle("is loopback", is_loopback(host))
        own = addresses[0] if not _is_everywhere(sockets) else _address("127.0.0.1", sockets)
        links = (
            f"{own}/enter/{room.roll.teacher_token}",
            f"{addresses[0]}/join/{room.roll.join_token}",
        )
        notebook = _notebook(Path(scratch), str(folder), *code_files)
        try:
            asyncio.run(_run(room, notebook, sockets, lambda: ready(*links)))
        finally:
            room.roll.mark_present(())
            room.register.close()


def is_loopback(host: str) -> bool:
    try:
        found = socket.getaddrinfo(host, None, flags=socket.AI_PASSIVE)
    except (OSError, UnicodeError):
        return False
    return all(ipaddress.ip_address(each[4][0]).is_loopback for each in found)


@contextlib.contextmanager
def _sole_use_of(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / ".serving.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise Error(f"The class in {folder} is running already.") from None
    except OSError as error:
        raise Error(f"Cannot keep a class in {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _listening(host: str, port: int) -> list[socket.socket]:
    """No other port is tried, since the links that learners hold name this one."""
    try:
        return netutil.bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise Error(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None


def _is_everywhere(sockets: list[socket.socket]) -> bool:
    return ipaddress.ip_address(sockets[0].getsockname()[0]).is_unspecified


def _addresses(sockets: list[socket.socket]) -> list[str]:
    """Those at which a learner might reach this computer, the likeliest first."""
    if not _is_everywhere(sockets):
        return [_address(sockets[0].getsockname()[0], sockets)]
    are_up = {name for name, about in psutil.net_if_stats().items() if about.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if name in are_up and each.family == socket.AF_INET
    ]
    reachable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Those that begin with 172 mostly belong to containers and virtual machines.
    in_order = sorted(reachable, key=lambda ip: ip.startswith("172."))
    return [_address(ip, sockets) for ip in in_order or ["127.0.0.1"]]


def _address(ip: str, sockets: list[socket.socket]) -> str:
    host = f"[{ip}]" if ":" in ip else ip
    return f"http://{host}:{sockets[0].getsockname()[1]}"


def _notebook(scratch: Path, *arguments: str | None) -> Path:
    """The one notebook that is served, alone in its folder."""
    source = f"from pbwidgets.classroom.entrance import page\npage{arguments!r}"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    path = scratch / "served" / "class.ipynb"
    path.parent.mkdir()
    nbformat.write(notebook, path)
    return path


def _voila(notebook: Path) -> Any:
    config = Config()
    config.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        kernel_spec_manager_class=OwnPython,
        multi_kernel_manager_class=Kernels,
    )
    config.KernelManager.autorestart = False  # It would be empty. The page reloads instead.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    # The user's own settings for Voilà might open doors that a class keeps shut.
    voila = Voila(config=config, config_file_paths=[], token="", log_level=logging.ERROR)
    voila.initialize([str(notebook)])
    voila.template_paths.insert(0, str(pages.TEMPLATES))
    voila.connection_dir = str(notebook.parent.parent)
    return voila


async def _run(
    room: Room, notebook: Path, sockets: list[socket.socket], ready: Callable[[], None]
) -> None:
    voila = _voila(notebook)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    settings = voila.init_settings()
    *others, (_, _, page_settings) = voila.init_handlers()
    static = [route for route in others if route[0].startswith(_STATIC)]
    application = web.Application(
        [*doors.routes(), *gate.routes(), *pages.routes(page_settings), *static],
        **settings,
        room=room,
        config=voila.config,
        template_path=str(pages.TEMPLATES),
        default_handler_class=doors.Nowhere,
        websocket_max_message_size=gate.LARGEST_MESSAGE,
        log_function=lambda handler: None,  # An address may hold a token.
    )
    server = httpserver.HTTPServer(application, max_body_size=_LARGEST_REQUEST)
    server.add_sockets(sockets)
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stopping.set))
    kernels: Kernels = voila.kernel_manager
    ready()
    try:
        while not stopping.is_set():
            await _sweep(kernels, room)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _SWEEP_EVERY)
    finally:
        server.stop()
        await kernels.end_all()


async def _sweep(kernels: Kernels, room: Room) -> None:
    try:
        await kernels.sweep({each.id for each in room.roll.learners()})
        room.roll.mark_present(kernels.learners_here())
    except Error as error:  # A full disk must not stop the class, since it may be cleared.
        logging.getLogger("pbgames").error("%s", error)
