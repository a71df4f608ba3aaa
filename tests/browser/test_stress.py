"""The table under rough handling. No match may be corrupted, and no thread left running."""

import pbgames

SLOW_BOT = """
import time, pbgames
from pbgames.bots import get_bot
from pbwidgets import Table
game = pbgames.load("meepleship")
def slow(view, actions, rng):
    time.sleep(0.15)
    return get_bot(game, "heuristic")(view, actions, rng)
match = game.new_match(3)
table = Table(match, ["human", slow], pace=0.05)
display(table, Table(match, ["human", slow], pace=0.05))
"""
THREADS = (
    "sum('pbwidgets' in str(getattr(getattr(t, 'function', t._target), '__module__', ''))"
    " for t in __import__('threading').enumerate() if hasattr(t, '_target'))"
)


def check_whole(notebook):
    """Opening a save plays every step again, and lists any that the rules would not."""
    notebook.until(lambda: notebook.ask(THREADS) == "0")
    notebook.ask("table.match.save('stress.json')")
    assert not pbgames.open_match(notebook.folder / "stress.json").differences
    assert notebook.ask("__import__('pbwidgets').errors()") == "[]"


def test_rapid_clicks_scrubbing_and_two_tables_on_one_match(notebook):
    page = notebook.page
    notebook.run(SLOW_BOT)
    page.mouse.dblclick(*notebook.point("area m1"))
    notebook.until(notebook.step)
    notebook.button("End turn").dblclick()
    for area in ("area m2", "area r1", "area cooler"):  # While the bot thinks.
        page.mouse.click(*notebook.point(area))
    notebook.until(lambda: notebook.ask("match.node.round") == "2")
    moves = "[str(node.action) for node in match.root.walk()[1:3]]"
    assert notebook.ask(moves) == "['move m1', 'end']"

    points = [notebook.point(spot) for spot in notebook.spots() if spot["name"]]
    for point in points[:24]:
        page.mouse.click(*point)
        page.keyboard.press("e")
    notebook.button("Go to the start").click()
    notebook.button("Play").click()
    slider = notebook.table.locator(".pb-slider .noUi-base").bounding_box()
    for share in (0.9, 0.1, 0.6, 0.3):
        page.mouse.click(slider["x"] + slider["width"] * share, slider["y"] + 2)
    check_whole(notebook)
    step = f"step {notebook.ask('match.node.depth')} of"
    notebook.until(lambda: all(step in t for t in page.locator(".pb-step").all_inner_texts()))


def test_reruns_and_a_restart_leave_no_thread_and_cost_no_game(notebook):
    notebook.run(
        "import pbgames\nfrom pbwidgets import Table\n"
        "table = Table(pbgames.load('meepleship').new_match(3), ['human', 'heuristic'], pace=30)\n"
        "table"
    )
    notebook.act(lambda: notebook.click("area m1"))
    notebook.button("End turn").click()
    notebook.expect(".pb-prompt").to_contain_text("thinking")
    notebook.until(lambda: notebook.step() == 3)  # The bot now waits out its pace.
    for _ in range(20):
        notebook.command("notebook:run-all-cells")
    check_whole(notebook)
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.await_kernel()
    notebook.run_all()
    notebook.table.locator(".pb-resume").get_by_text("Resume").first.click()
    notebook.until(lambda: notebook.step() >= 3)
    assert notebook.ask("table.match.state.enforcers[0].area") == "'m1'"
