"""The workbench, where a click's very place on the picture matters."""

from playwright.sync_api import expect

CODE = """
import pbgames
from pbwidgets import Components
bench = Components(pbgames.load("living-planet"), "B02")
bench
"""


def test_an_owner_puts_a_square_on_a_hexagon_where_they_click(notebook):
    notebook.run(CODE, board=False)
    notebook.table.locator("[data-pick='Hexagons/b02']").click()
    notebook.await_board()
    notebook.screenshot("components")
    notebook.click("clear desert")
    notebook.until(lambda: notebook.ask("bench.game.pack.hexagons['b02'].squares") == "()")
    [near] = [spot for spot in notebook.spots() if spot["name"] == "ground (0, -20)"]
    notebook.click({**near, "x": near["x"] + 7})  # That is 2 mm, which is within the same spot.
    notebook.button("It is so in my own copy").click()
    expect(notebook.table.locator(".pb-part-title")).to_contain_text("from the book")
    assert notebook.ask("bench.game.pack.hexagons['b02'].squares[0].at") == "(2.0, -20.0)"
