"""From the charts, through a draft, to the planet."""

from tests.browser.test_living_planet import DRAWING

CHARTS = """
from pbgames.living_planet import Blueprint
from pbwidgets.sags import SagsCharts

SagsCharts(Blueprint(players=1, expansions=[]), seed=1)
"""


def test_a_planet_is_drafted_by_mouse_and_then_played(notebook):
    notebook.run(CHARTS)
    notebook.click("section garage")
    notebook.expect(".pb-notice").to_contain_text("needs Planet Industria")
    notebook.button("Draft").click()
    notebook.table = notebook.page.locator(".pb-desk .pb-table")
    notebook.expect(".pb-prompt").to_contain_text("Place marker 1")
    notebook.until(lambda: notebook.lit("section"))
    while "Every marker" not in (asked := notebook.text(".pb-prompt")):
        drawn = notebook.table.evaluate(DRAWING)
        if "roll again" in asked:
            notebook.act(notebook.button("Roll again").click)
        else:
            notebook.act(lambda: notebook.click(notebook.until(lambda: notebook.lit("section"))[0]))
        # The board is painted apart from the prompt.
        notebook.until(lambda drawn=drawn: notebook.table.evaluate(DRAWING) != drawn)
    notebook.screenshot("sags-drafted")
    notebook.expect(".pb-notice").to_contain_text("SAGS-1")
    notebook.act(notebook.button("Play this planet").click)
    notebook.expect(".pb-prompt").to_contain_text("Landing Zone")
    assert notebook.until(lambda: not notebook.lit("section") and notebook.lit())
