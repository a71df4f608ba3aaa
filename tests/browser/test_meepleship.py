"""Meepleship from Mars by mouse: a first round, a teacher's rolls, and the last turn."""

NEAR_THE_END = """
import pbgames
from pbwidgets import Table
game = pbgames.load("meepleship")
state = game.initial_state()
red, blue = state.enforcers
red.area, red.tech, red.cards, red.timers = "m4", 9, ("luck", "teleport"), ("bridge",)
blue.area, blue.timers = "probe-lab", ("probe-lab",)
state.deck.update(luck=5, teleport=3)
state.meeples["earth"] = state.invaders = 6
Table(game.new_match(1, start=state, chance="manual"), ["human", "human"])
"""


def caption(notebook, name):
    return next(spot["caption"] for spot in notebook.spots() if spot["name"] == name)


def click(notebook, *spots):
    for spot in spots:
        notebook.until(lambda spot=spot: notebook.lit(spot))
        notebook.act(lambda spot=spot: notebook.click(spot))


def test_a_first_round_with_chosen_luck(notebook):
    notebook.open("meepleship/play.ipynb")
    notebook.run_all()
    notebook.click("area bridge")
    notebook.expect(".pb-refusal").to_contain_text("move.adjacent")
    notebook.click("activate")
    notebook.expect(".pb-refusal").to_contain_text("activate.room")
    click(notebook, "area m1")
    notebook.until(lambda: "46% to clear" in caption(notebook, "area m2"))
    notebook.hover("area m2")
    notebook.screenshot("meepleship-early")

    notebook.button("Pick each roll and draw yourself").click()
    click(notebook, "search")
    notebook.screenshot("meepleship-cards")
    click(notebook, "draw set-back")
    notebook.act(notebook.button("Undo").click)
    notebook.act(notebook.button("Undo").click)
    click(notebook, "area m2", "roll 50")
    notebook.expect(".pb-log").to_contain_text("50 + 20 corridor: 7 Meeples")
    notebook.button("Pick each roll and draw yourself").click()
    notebook.expect("button[title='Fight: 50% to clear']").to_be_visible()
    notebook.screenshot("meepleship-fight")
    notebook.act(notebook.button("Fight: 50% to clear").click)
    notebook.expect(".pb-step").to_contain_text("Round 2")


def test_the_last_turns_with_cards(notebook):
    notebook.run(NEAR_THE_END)
    assert not notebook.button("Peek").count()
    notebook.click("aim teleport")
    notebook.expect(".pb-hint").to_contain_text("to teleport there")
    click(notebook, "area invasion-bay", "roll 90")
    notebook.expect(".pb-prompt").to_contain_text("90 + 50 room: 14 Meeples")
    notebook.screenshot("meepleship-luck")
    notebook.act(notebook.button("Play Luck").click)
    click(notebook, "roll 10", "area invasion-bay", "roll 50")
    notebook.click("board")
    notebook.expect(".pb-refusal").to_contain_text("turn.cost")
    notebook.act(notebook.button("End turn").click)
    notebook.act(notebook.button("End turn").click)
    click(notebook, "board", "fight", "roll 100")
    notebook.expect(".pb-prompt").to_contain_text("Red wins. The team saves Earth.")
    notebook.screenshot("meepleship-finished")
