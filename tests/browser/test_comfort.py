"""The table in a laptop's window: its fit, its map, the keyboard, and the log beside it."""

import pytest

TABLE = """
import pbgames
from pbwidgets import Table
table = Table(pbgames.load("meepleship").new_match(seed=1), pace=0)
table
"""
IN_VIEW = """(table, parts) => parts.filter(part => {
    const box = table.querySelector(part).getBoundingClientRect()
    const corners = [[box.left + 3, box.top + 3], [box.right - 3, box.bottom - 3]]
    return corners.every(at => table.contains(document.elementFromPoint(...at)))
})"""
FILLER = "print('\\n' * 40)"  # Enough of these put the table where JupyterLab lays nothing out.
PARTS = [".pb-prompt", ".pb-board", ".pb-log", ".pb-timeline"]


@pytest.fixture
def laptop(notebook):
    usual = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 1366, "height": 680})
    yield notebook
    notebook.page.set_viewport_size(usual)


def board(notebook, expression):
    return notebook.table.locator(".pb-board").evaluate(f"({{board}}) => {expression}")


def width(notebook):
    return notebook.table.locator(".pb-board").bounding_box()["width"]


def test_it_lands_in_view_fits_any_window_and_zooms(laptop):
    page = laptop.page
    laptop.run([FILLER, TABLE, *[FILLER] * 8], board=False)
    laptop.until(lambda: laptop.table.count() and laptop.spots())
    laptop.until(lambda: laptop.table.evaluate(IN_VIEW, PARTS) == PARTS)
    laptop.expect(".pb-board:focus").to_be_visible()
    small = width(laptop)

    # Wheel, drag and buttons move the map, and a click still lands on what is under it.
    before = laptop.point("area m1")
    laptop.hover("area m1")
    page.mouse.wheel(0, -300)
    laptop.until(lambda: board(laptop, "board.camera.zoom") > 1.3)
    assert laptop.point("area m1") == pytest.approx(before, abs=2)
    page.mouse.down()
    page.mouse.move(before[0] + 40, before[1] - 30, steps=4)
    page.mouse.up()
    assert laptop.point("area m1")[0] > before[0] + 20 and laptop.step() == 0
    laptop.act(lambda: laptop.click("area m1"))
    laptop.expect(".pb-board:focus").to_be_visible()
    laptop.button("Whole map, or back (0)").click()
    assert laptop.point("area m1") == pytest.approx(before, abs=2)

    touch, (x, y) = laptop.context.new_cdp_session(page), before
    for kind, apart in (("Start", 30), ("Move", 45), ("Move", 60), ("Move", 75), ("End", 0)):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1)] if apart else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    laptop.until(lambda: board(laptop, "board.camera.zoom") > 1.5)

    laptop.table.locator(".pb-log summary", has_text="moves to corridor M1").hover()
    laptop.until(lambda: board(laptop, "board.pointed.map(spot => spot.name)") == ["area m1"])

    # The smallest lettering is 10 units of a stage that is 960 wide.
    page.set_viewport_size({"width": 1366, "height": 768})
    laptop.button("Full screen").click()
    laptop.until(lambda: width(laptop) * 10 / 960 >= 11)
    assert laptop.table.evaluate(IN_VIEW, PARTS) == PARTS
    laptop.button("Full screen").click()
    laptop.until(lambda: not page.evaluate("document.fullscreenElement"))
    page.set_viewport_size({"width": 1920, "height": 1080})
    laptop.until(lambda: width(laptop) > 1.5 * small)


def test_a_turn_by_keyboard_alone(laptop):
    keys, focused = laptop.page.keyboard, laptop.table.locator(":focus")
    laptop.run(TABLE)
    laptop.button("Full screen").focus()
    keys.press("Tab")
    keys.press("ArrowRight")
    laptop.expect(".pb-board [aria-live]").to_contain_text("Corridor M1")
    laptop.act(lambda: keys.press("Enter"))
    laptop.expect("[role=log]").to_contain_text("Red moves to corridor M1")
    laptop.expect(".pb-prompt[role=status]").to_contain_text("You are in corridor M1")

    # The list of moves takes the focus, and gives it back to the board.
    keys.press("m")
    laptop.expect("input:focus").to_be_visible()
    keys.type("End")
    laptop.expect(".pb-moves").to_contain_text("Enter plays it")
    laptop.act(lambda: keys.press("Enter"))
    laptop.expect(".pb-log").to_contain_text("Red ends the turn")
    laptop.expect(".pb-board:focus").to_be_visible()

    # Enter presses a button, and does not open the cell.
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    assert focused.get_attribute("title") == "Undo"
    laptop.act(lambda: keys.press("Enter"))
    assert laptop.step() == 1

    # Once it has run out, more presses play nothing.
    laptop.act(lambda: keys.press("Enter"))
    laptop.expect(".pb-controls:focus").to_be_visible()
    keys.press("m")
    laptop.expect("input:focus").to_be_visible()
    keys.press("ArrowDown")
    laptop.expect(".pb-moves button:focus").to_be_visible()
    keys.press("Escape")
    laptop.expect(".pb-board:focus").to_be_visible()
    assert laptop.step() == 0 and laptop.table.evaluate(IN_VIEW, PARTS) == PARTS
