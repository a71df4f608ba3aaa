"""A game written in a cell, on the plain board."""

from tests.own_games.pig import SOURCE


def test_it_is_played_and_edited_with_no_screen_code(notebook):
    table = "Table(Pig(players=3).new_match(2), ['human', 'random', 'random'], pace=0)"
    notebook.run(f"{SOURCE}\nfrom pbwidgets import Table\ntable = {table}\ntable")
    notebook.act(notebook.button("Roll").click)
    notebook.expect(".pb-log").to_contain_text("makes the pot")
    notebook.screenshot("own-game")
    notebook.button("Edit the position").click()
    for label, value in (("Pot", "7"), ("1 Red: Banked", "43")):
        field = notebook.table.locator(".pb-settings > *", has_text=label).locator("input")
        field.fill(value)
        field.press("Enter")
    notebook.until(lambda: notebook.ask("table._editor.state.banked[0]") == "43")
    notebook.screenshot("own-game-editor")
    notebook.button("Play from here").click()
    notebook.until(lambda: notebook.step() == 0)
    notebook.button("Hold").click()
    notebook.expect(".pb-prompt").to_contain_text("wins")
