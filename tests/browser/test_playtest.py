"""A designer's round trip by mouse: change a rule, compare, and open one of the games."""

BENCH = """
import pbgames
from pbwidgets import Playtest
Playtest(pbgames.load("meepleship"), games=60, workers=1)
"""


def test_change_compare_and_open_a_game(notebook):
    notebook.run(BENCH, board=False)
    notebook.expect(".pb-changes").to_contain_text("Nothing differs")
    notebook.table.locator(".pb-field", has_text="Invasion clock").locator("input").check()
    notebook.expect(".pb-changes").to_contain_text("invasion_clock False → True")
    notebook.button("Compare with the book").click()
    notebook.expect(".pb-summary").to_contain_text("Team wins: down")
    notebook.table.locator(".pb-charts canvas").first.wait_for()
    notebook.screenshot("playtest")

    notebook.button("Rules").click()
    notebook.expect(".pb-scroll:visible").to_contain_text("invasion.clock")
    notebook.button("Games").click()
    notebook.button("Open on the table").click()
    notebook.until(notebook.spots)
    notebook.expect(".pb-notice").to_contain_text("Score sheet")


def test_review_and_tune_by_mouse(notebook):
    notebook.run(BENCH.replace('"meepleship"', '"meepleship", max_rounds=5'), board=False)
    form = notebook.table.locator(".pb-question:visible")
    form.locator("select").select_option(label="24")
    notebook.button("Review it").click()
    notebook.expect(".pb-verdicts").to_contain_text("never reach an ending", timeout=60_000)
    notebook.table.locator(".pb-charts canvas").first.wait_for()
    notebook.button("Open a game that shows it").first.click()
    notebook.until(notebook.spots)
    notebook.screenshot("review")

    notebook.button("Save").first.click()
    notebook.button("Export a page").click()
    notebook.table.locator(".pb-said", has_text="meepleship-review.html").wait_for()
    page = notebook.context.new_page()
    page.on("pageerror", lambda error: notebook.problems.append(str(error)))
    page.set_content((notebook.folder / "meepleship-review.html").read_text("utf-8"))
    page.locator("canvas").first.wait_for()
    page.close()

    notebook.button("Tune").click()
    boxes = form.locator("input[type=text]")
    boxes.nth(0).fill("max_rounds")
    boxes.nth(1).fill("1..4")
    boxes.nth(4).wait_for()  # A line is added below the one that was filled.
    boxes.nth(4).fill("rounds")
    boxes.nth(5).fill("..3")
    form.locator("input[type=number]").fill("120")
    notebook.button("Tune it").click()
    notebook.expect(".pb-title-line >> nth=0").to_contain_text("max_rounds 5 → 3", timeout=60_000)
    notebook.button("Use these rules").click()
    notebook.expect(".pb-changes").to_contain_text("max_rounds 100 → 3")
