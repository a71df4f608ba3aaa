"""Click to paint, and the bytes of a step, in JupyterLab and Chromium.

    python -m tests.benchmarks.paint [GAME ...]

The bot plays a two-player game. At random steps of it, a lit spot is clicked, and the time is taken
from the pointer's release to the changed board. The peer is a plain ipywidgets button that changes
a label, clicked at the same steps. The bytes are all that the kernel sends for "Forward a step".
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

import pbgames
from tests.browser.lab import QUIET, Notebook, find_browser, running_lab

CLICKS, STEPS = 60, 30
TABLE = """
import ipywidgets as w
import pbgames
from pbgames.bots import play_out
from pbwidgets import Table
match = pbgames.load({game!r}).new_match({seed})
play_out(match)
steps = match.line()
match.goto(steps[0])
table = Table(match, ["human", "human"])
table._host.open = True
peer, label = w.Button(description="Peer").add_class("peer"), w.Label("0").add_class("echo")
peer.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
display(table, w.HBox([peer, label]).add_class("peers"))
"""
# The clock stops at the end of the frame in which the change is first painted.
STOPWATCH = """
let click = null
const stop = () => {
    const {at} = click
    click = null
    queueMicrotask(() => { globalThis.took = performance.now() - at })
}
const drawing = () => Object.entries(document.querySelector('.pb-board').board.lists)
    .filter(([name]) => /^(stamps|labels) /.test(name)).map(([, list]) => list)
addEventListener('pointerup', () => {
    globalThis.took = null
    click = {before: drawing(), at: performance.now()}
}, true)
const fillText = CanvasRenderingContext2D.prototype.fillText
CanvasRenderingContext2D.prototype.fillText = function (...args) {
    if (click && drawing().some((list, index) => list !== click.before[index])) stop()
    return fillText.apply(this, args)
}
globalThis.watchPeer = () => {
    document.querySelector('.peers').style = 'position: fixed; left: 0; bottom: 40px; z-index: 99'
    document.body.append(document.querySelector('.peers'))
    new MutationObserver(() => requestAnimationFrame(() => click && stop()))
        .observe(document.querySelector('.echo'), {childList: true})
}
"""


def times(notebook, rng):
    """Ours, and the peer's."""
    page, ours, peers = notebook.page, [], []
    steps = int(notebook.ask("len(steps)")) - 1
    while len(ours) < CLICKS:
        notebook.ask(f"match.goto(steps[{rng.randrange(steps)}])")
        page.wait_for_timeout(800)  # For the board to be drawn, and its pieces to come to rest.
        if lit := [spot for spot in notebook.lit() if spot["in_view"]]:
            notebook.click(rng.choice(lit))
            page.wait_for_timeout(600)
            ours += filter(None, [page.evaluate("globalThis.took")])
            page.locator(".peer").click()
            page.wait_for_timeout(200)
            peers += filter(None, [page.evaluate("globalThis.took")])
    return ours, peers


def sizes(notebook, rng, frames):
    found, steps = [], int(notebook.ask("len(steps)")) - 1
    for _ in range(STEPS):
        step = rng.randrange(steps)
        notebook.ask(f"match.goto(steps[-1]), match.goto(steps[{step}])")
        notebook.page.wait_for_timeout(500)
        frames.clear()
        notebook.act(notebook.button("Forward a step").click)
        notebook.page.wait_for_timeout(300)
        found.append(sum(map(len, frames)))
    return found


def measure(notebook, game):
    seed, frames = Random().randrange(1000), []
    notebook.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    notebook.inject(STOPWATCH)
    notebook.run(TABLE.format(game=game, seed=seed))
    notebook.page.evaluate("watchPeer()")
    sent = statistics.mean(sizes(notebook, Random(seed), frames)) / 1000
    ours, peers = times(notebook, Random(seed))
    median, peer = statistics.median(ours), statistics.median(peers)
    p95 = statistics.quantiles(ours, n=20)[-1]
    print(
        f"{game}, seed {seed}: median {median:.0f} ms, {median / peer:.1f} times the peer's "
        f"{peer:.0f} ms; p95 {p95:.0f} ms; {sent:.1f} kB a step",
        flush=True,
    )


def main(games):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(playwright), args=QUIET)
        with running_lab(Path(folder)) as address:
            for game in games:
                notebook = Notebook(browser, address, Path(folder) / "work")
                measure(notebook, game)
                notebook.close()


if __name__ == "__main__":
    main(sys.argv[1:] or pbgames.games())
