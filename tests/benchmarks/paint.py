"""Click to paint in JupyterLab and Chromium: from the pointer's release to the changed board.

    python -m tests.benchmarks.paint [GAME ...]

The bot plays a two-player game, and along the way a lit spot is clicked at random.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

import pbgames
from tests.browser.lab import QUIET, Notebook, find_browser, running_lab

CLICKS = 60
TABLE = """
import pbgames
from pbgames.bots import play_out
from pbwidgets import Table
match = pbgames.load({game!r}).new_match(1)
play_out(match)
steps = match.line()[:-1]
match.goto(steps[0])
table = Table(match, ["human", "human"])
table._host.open = True
table
"""
# Every board has lettering, so the first text drawn from new data marks the paint.
STOPWATCH = """
const sent = () => [...document.querySelector('.pb-board').bokehDocument.all_models]
    .find(model => model.painted).painted.sent
const fillText = CanvasRenderingContext2D.prototype.fillText
let click = null
addEventListener('pointerup', () => {
    globalThis.took = null
    click = {now: sent(), before: [...sent()], at: performance.now()}
}, true)
CanvasRenderingContext2D.prototype.fillText = function (...args) {
    if (click?.now.some((layer, index) => layer !== click.before[index])) {
        const {at} = click
        click = null
        queueMicrotask(() => { globalThis.took = performance.now() - at })
    }
    return fillText.apply(this, args)
}
"""


def times(notebook, game):
    page, rng, found = notebook.page, Random(1), []
    notebook.inject(STOPWATCH)
    notebook.run(TABLE.format(game=game))
    steps = int(notebook.ask("len(steps)"))
    while len(found) < CLICKS:
        notebook.ask(f"match.goto(steps[{rng.randrange(steps)}])")
        page.wait_for_timeout(800)  # For the board to be drawn, and its pieces to come to rest.
        if lit := notebook.lit():
            notebook.click(rng.choice(lit))
            page.wait_for_timeout(600)
            found += filter(None, [page.evaluate("globalThis.took")])
    return found


def main(games):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(playwright), args=QUIET)
        with running_lab(Path(folder)) as address:
            for game in games:
                notebook = Notebook(browser, address, Path(folder) / "work")
                found = times(notebook, game)
                notebook.close()
                median, p95 = statistics.median(found), statistics.quantiles(found, n=20)[-1]
                print(f"{game}: median {median:.0f} ms, p95 {p95:.0f} ms", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or pbgames.games())
