"""A mod from a cell, played by mouse with no screen code."""

from tests.mods import gallery

VARIANT = """
game = pbgames.load("meepleship", mods=[barricades, airlock])
changes = {"enforcers.0.area": "m1", "enforcers.1.area": "m3", "meeples.m2": 3, "meeples.m4": 2}
match = game.new_match(1, start=game.initial_state().edited(changes), chance="manual")
table = Table(match, ["human", "human"], pace=0)
table
"""


def test_an_action_a_card_and_a_choice(notebook):
    cells = [gallery.cells()[name][1] for name in ("barricades", "airlock")]
    notebook.run("\n".join(["import pbgames\nfrom pbwidgets import Table", *cells, VARIANT]))
    notebook.act(lambda: notebook.click("search"))
    notebook.screenshot("mods-card")
    notebook.act(lambda: notebook.click("draw airlock"))
    notebook.until(lambda: [spot["name"] for spot in notebook.lit()] == ["vent m2", "vent m4"])
    notebook.screenshot("mods-choice")
    notebook.act(lambda: notebook.click("vent m2"))
    notebook.expect(".pb-log").to_contain_text("is rid of 3")
    notebook.act(notebook.button("End turn").click)
    notebook.act(notebook.button("Barricade m3").dblclick)
    notebook.expect(".pb-panels").to_contain_text("Barricades: m3")
    notebook.button("Barricade").click()
    notebook.expect(".pb-refusal").to_contain_text("For 2 actions, barricade your area")
    notebook.screenshot("mods-marker")
    notebook.act(notebook.button("Undo").click)
    notebook.expect(".pb-panels").to_contain_text("Barricades: none")
    assert notebook.ask("table.errors") == "[]"
