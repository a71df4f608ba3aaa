"""Real JupyterLab in real Chromium, driven as a person would drive it."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from pbwidgets.drawing.scene import HEIGHT, WIDTH

TOKEN = "a-token-for-tests"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
SPOTS = """table => {
    const board = table.querySelector('.pb-board')?.board
    return (board?.painter?.view ? board.spots : []).map(spot => {
        const {name, lit, caption, title} = spot, [x, y] = board.stagePoint(spot)
        const in_view = !spot.onMap || board.camera.covers([x, y])
        return {name, lit, caption, title, x, y, in_view}
    })
}"""

IN_KERNEL = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
    const request = kernel.requestExecute({code: "", user_expressions: {answer: code}})
    return (await request.done).content.user_expressions.answer
}"""
OPEN = """async path => {
    const panel = await jupyterapp.commands.execute('docmanager:open', {path})
    await Promise.all([panel.revealed, panel.sessionContext.ready])
    await panel.sessionContext.session.kernel.info
    jupyterapp.shell.activateById(panel.id)
    while (jupyterapp.shell.currentWidget !== panel) await new Promise(requestAnimationFrame)
}"""
CLEAR = """async () => {
    for (const widget of [...jupyterapp.shell.widgets('main')]) widget.dispose()
    await jupyterapp.serviceManager.sessions.shutdownAll()
}"""


def find_browser(playwright):
    """A Chromium to drive: the one in PBGAMES_BROWSER, one on the PATH, or Playwright's own."""
    chosen = os.environ.get("PBGAMES_BROWSER")
    names = [chosen] if chosen else [*BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def running_lab(home, *, token=TOKEN, config=None, python=sys.executable):
    """`pbgames lab` in `home`/work, with Jupyter settings of its own. Yields its address."""
    for name, values in SETTINGS.items():
        file = home / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    offline = {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
        "expose_app_in_browser": True,
    }
    (home / "config").mkdir(exist_ok=True)
    (home / "config/jupyter_lab_config.json").write_text(json.dumps({"LabApp": offline}))
    (home / "config/jupyter_server_config.json").write_text(json.dumps(config or {}))
    environment = {
        **os.environ,
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        **({"JUPYTER_TOKEN": token} if token else {}),
    }
    command = [python, "-m", "pbgames", "lab", str(home / "work"), "--no-browser"]
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(
            [*command, f"--port={free_port()}"], env=environment, stdout=log, stderr=log, cwd=home
        )
    try:
        deadline = time.monotonic() + 90
        while "is running at" not in (said := (home / "lab.log").read_text()):
            assert server.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.1)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield f"http://127.0.0.1:{info['port']}"
    finally:
        server.terminate()
        server.wait(30)


class Notebook:
    """One notebook in a 1280x800 window, with the table that it shows."""

    def __init__(self, browser, address, folder):
        self.address, self.folder = address, folder
        self.context = browser.new_context(viewport={"width": 1280, "height": 800})
        self._last_click = ()
        self.problems = []
        self.context.on("request", self._note)  # Routing each request would be much slower.
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        self.page.on("dialog", self._dismiss)
        self.table = self.page.locator(".pb-table").first

    def _note(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.problems.append(f"A request was meant for another computer: {request.url}")

    def _dismiss(self, dialog):
        if dialog.type != "beforeunload":
            self.problems.append(f"A script opened a dialog: {dialog.message}")
        dialog.accept()

    def open(self, name):
        """In the page that is up already, if there is one: loading JupyterLab takes seconds."""
        if self.page.url.startswith(self.address):
            self.clear()
            self.page.evaluate(OPEN, name)
            return
        workspace = f"w{time.monotonic_ns()}"
        self.page.goto(f"{self.address}/lab/workspaces/{workspace}/tree/{name}?token={TOKEN}")
        self.await_kernel()

    def clear(self):
        self.page.evaluate(CLEAR)

    def inject(self, script):
        """Run a script in this page, and in any that follows."""
        self.page.add_init_script(f"{{{script}}}")
        self.page.evaluate(f"() => {{{script}}}")

    def await_kernel(self):
        self.page.wait_for_selector(r"#jp-main-statusbar >> text=/\| Idle/")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name, **args):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, args])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.await_board()

    def await_board(self):
        self.table.wait_for()
        self.until(self.spots)
        self.table.evaluate("el => el.scrollIntoView({block: 'start'})")
        self.page.wait_for_timeout(300)

    def run(self, code, board=True):
        """Open and run a new notebook of one cell, or of a list of them."""
        name = f"scratch-{time.monotonic_ns()}.ipynb"
        cells = map(nbformat.v4.new_code_cell, [code] if isinstance(code, str) else code)
        notebook = nbformat.v4.new_notebook(cells=list(cells))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run_all() if board else self.command("notebook:run-all-cells")

    def ask(self, expression):
        """The text of an expression's value in the notebook's kernel."""
        answer = self.page.evaluate(IN_KERNEL, expression)
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    def close(self):
        with contextlib.suppress(Exception):
            self.clear()
        self.context.close()

    def until(self, test, seconds=30):
        deadline = time.monotonic() + seconds
        while not (found := test()):
            assert time.monotonic() < deadline, f"Timed out at: {self.text('.pb-prompt')}"
            self.page.wait_for_timeout(40)
        return found

    def text(self, selector):
        return self.table.locator(selector).inner_text()

    def expect(self, selector):
        return expect(self.table.locator(selector))

    def spots(self):
        """What the browser holds to be clickable: name, x, y, lit and caption."""
        return self.table.evaluate(SPOTS)

    def lit(self, prefix=""):
        return [s for s in self.spots() if s["lit"] and s["name"].startswith(prefix)]

    def point(self, spot):
        if isinstance(spot, str):
            spot = next(s for s in self.spots() if s["name"] == spot)
        box = self.table.locator(".pb-board .bk-events").bounding_box()
        return box["x"] + spot["x"] * box["width"] / WIDTH, box["y"] + spot["y"] * box[
            "height"
        ] / HEIGHT

    def hover(self, spot):
        self.page.mouse.move(*self.point(spot), steps=2)

    def click(self, spot):
        point, name = self.point(spot), spot if isinstance(spot, str) else spot["name"]
        # One target may have several spots, and a double click on it counts once.
        if point in self._last_click or name in self._last_click:
            self.page.wait_for_timeout(320)
        self._last_click = point, name
        self.page.mouse.click(*point)

    def button(self, label):
        return self.table.locator(f"button[title='{label}']:visible").first

    def step(self):
        return int(self.text(".pb-step").split()[3])

    def act(self, do):
        """Do something that plays a move, and wait until the bots have answered."""
        before = self.step()
        do()
        self.until(lambda: self.step() != before and "thinking" not in self.text(".pb-prompt"))

    def screenshot(self, name):
        """Kept only when PBGAMES_SCREENSHOTS names a folder."""
        if folder := os.environ.get("PBGAMES_SCREENSHOTS"):
            self.page.wait_for_timeout(600)
            self.page.screenshot(path=Path(folder) / f"{name}.png")
