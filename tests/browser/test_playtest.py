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
