"""What only a browser can show of the table: paint, keys, tooltips, reloads and themes."""

NAME = "<img src=x onerror=alert(1)>"
START = f"""
import pbgames
from pbgames.bots import play_out
from pbwidgets import Table
match = pbgames.load("planet-unknown").new_match(seed=7, names=[{NAME!r}, "Blue"])
play_out(match, rounds=10)
match.play("station 1")
Table(match, pace=0)
"""
# Bokeh paints inside shadow roots, so its canvases are found by watching them being used.
WATCH_PAINT = """
const fillText = CanvasRenderingContext2D.prototype.fillText
globalThis.painted = new Set()
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    painted.add(text)
    return fillText.call(this, text, ...rest)
}
"""


def painted(notebook, text):
    script = "text => [...painted].some(line => line.includes(text))"
    return notebook.until(lambda: notebook.page.evaluate(script, text))


def lit_squares(notebook):
    return [spot["name"] for spot in notebook.lit("square")]


def test_the_table_in_use(notebook):
    page = notebook.page
    notebook.inject(WATCH_PAINT)
    notebook.run(START)
    painted(notebook, "Universal Coalition")

    # The ghost's caption is painted by the browser alone, and keys turn the tile.
    spot = notebook.lit("square")[0]
    notebook.hover(spot)
    painted(notebook, spot["caption"])
    before = lit_squares(notebook)
    page.keyboard.press("r")
    turned = notebook.until(lambda: (now := lit_squares(notebook)) != before and now)

    # With a button focused, R would be JupyterLab's "make this cell raw".
    notebook.button("Rotate").click()
    notebook.until(lambda: lit_squares(notebook) != turned)
    page.keyboard.press("r")
    page.keyboard.press("r")
    notebook.until(lambda: lit_squares(notebook) == before)
    assert page.locator(".jp-RawCell").count() == 0

    notebook.hover("seat 0")
    page.get_by_text(f"{NAME} has").wait_for()
    assert notebook.table.locator("img").count() == 0

    line = notebook.table.locator(".pb-log details").last
    line.locator("summary").click()
    assert "round.station" in line.inner_text()

    # A reloaded page shows the present position, not the one that the table began with.
    notebook.await_board()
    notebook.act(lambda: notebook.click(notebook.lit("square")[0]))
    step, spots = notebook.step(), notebook.spots()
    notebook.command("docmanager:save")
    page.reload()
    notebook.await_kernel()
    notebook.await_board()
    assert (notebook.step(), notebook.spots()) == (step, spots)


def test_a_cell_moves_the_table_and_a_bots_error_is_shown_in_the_dark_theme(notebook):
    notebook.run(
        START.replace("Table(match, pace=0)", "")
        + "table = Table(match, ['human', lambda *_: 1 / 0])\n"
        + "display(table)\n"
        + "while match.state.to_act == 0: match.play(match.state.legal_actions()[0])"
    )
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        notebook.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        notebook.page.wait_for_selector("#jupyterlab-splash", state="detached")
        notebook.button("Play on").click()
        notebook.expect(".pb-trouble").to_contain_text("ZeroDivisionError")
        notebook.screenshot("table-dark")
        notebook.command("notebook:clear-all-cell-outputs")
    finally:
        notebook.command("apputils:change-theme", theme="JupyterLab Light")
        notebook.page.wait_for_selector("body[data-jp-theme-light=true]", state="attached")
