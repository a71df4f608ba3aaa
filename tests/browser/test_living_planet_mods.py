"""Living Planet's gallery of mods, by mouse."""

from tests.mods import gallery

HEAD = """
import pbgames
from pbgames.living_planet import Blueprint
from pbwidgets import Table
from pbwidgets.sags import SagsCharts
"""
CHARTS = """
charts = SagsCharts(Blueprint.generate(seed=2, mods=[meteors]).changed(conditions=["taxes"]))
charts
"""
GAME = """
game = pbgames.load("living-planet", scenario=Blueprint(["meteor-showers"], mods=[meteors, loan]))
match = game.new_match(1)
while match.state.paused or match.state.task[:2] != ("act", 0):
    match.play(match.state.legal_actions()[-1])
table = Table(match, ["human", "heuristic"], pace=0)
table
"""


def run(notebook, code):
    cells = [gallery.cells()[name][1] for name in ("meteors", "loan")]
    notebook.run("\n".join([HEAD, *cells, code]))


def test_a_new_condition_is_marked_and_goes_on_the_sheet(notebook):
    notebook.table = notebook.page.locator(".pb-desk").first
    run(notebook, CHARTS)
    notebook.click("chart 3")
    notebook.until(lambda: notebook.lit("section meteor-showers"))
    notebook.click("section meteor-showers")
    notebook.until(lambda: "meteor" in notebook.ask("charts.blueprint.conditions"))
    notebook.hover("section meteor-showers")
    notebook.screenshot("living-planet-mods-chart")
    notebook.table.get_by_text("Set-up sheet", exact=True).click()
    notebook.table.get_by_text("Meteor Showers (not in the book).").scroll_into_view_if_needed()
    notebook.screenshot("living-planet-mods-sheet")
    assert notebook.ask("charts.errors") == "[]"


def test_a_crater_shows_and_a_loan_is_taken(notebook):
    run(notebook, GAME)
    notebook.act(notebook.button("Borrow 20").click)
    notebook.expect(".pb-panels").to_contain_text("Debt: 30")
    notebook.expect(".pb-panels").to_contain_text("Crater: start-2")
    notebook.button("Borrow").click()
    notebook.expect(".pb-refusal").to_contain_text("Once a game")
    notebook.screenshot("living-planet-mods-table")
    assert notebook.ask("table.errors") == "[]"
