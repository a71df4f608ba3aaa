"""Planet Unknown's gallery of mods, played by mouse."""

from tests.mods import gallery

PLANETS = """
mods = [survey, pioneers, jettison]
game = pbgames.load("planet-unknown", mods=mods, corporations="pioneers", spare_civ_cards=7)
start = game.new_match(1).state.edited({
    "civ_decks.0": [1, 4, 37],
    "players.0.tracks.tech": 3,
    "players.0.movement_due": 2,
    "players.0.later": [{"effect": "civ-card", "rank": 1}],
})
table = Table(game.new_match(1, start=start), ["human", "heuristic"], pace=0)
table
"""


def test_a_tile_a_tech_and_a_civ_card(notebook):
    cells = [gallery.cells()[name][1] for name in ("land-survey", "pioneers", "jettison")]
    notebook.run("\n".join(["import pbgames\nfrom pbwidgets import Table", *cells, PLANETS]))
    notebook.button("Discard…").click()
    notebook.until(lambda: len(notebook.lit("jettison")) == 12)
    notebook.screenshot("mods-jettison")
    notebook.act(lambda: notebook.click(notebook.lit("jettison")[3]))
    notebook.expect(".pb-log").to_contain_text("Red jettisons the large")
    notebook.act(notebook.button("Leave the station as it is").click)
    notebook.hover(notebook.until(lambda: notebook.lit("research"))[0])
    notebook.screenshot("mods-tech")
    notebook.act(lambda: notebook.click("research"))
    notebook.act(lambda: notebook.click(notebook.lit("square")[0]))
    while not notebook.lit("keep"):
        notebook.act(lambda: notebook.click(notebook.lit("track")[0]))
    notebook.screenshot("mods-civ-card")
    notebook.act(lambda: notebook.click("keep 37"))
    notebook.until(lambda: len(notebook.lit("survey")) == 5)
    notebook.screenshot("mods-survey")
    notebook.act(lambda: notebook.click("survey water"))
    notebook.expect(".pb-panels").to_contain_text("Land Survey")
    assert notebook.ask("table.errors") == "[]"
