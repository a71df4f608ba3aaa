"""Living Planet by mouse and key alone."""

from random import Random

DRAWING = """table => JSON.stringify(table.querySelector('.pb-board').board.lists)"""
INDUSTRIA = """
import pbgames
from pbwidgets import Table

game = pbgames.load("living-planet", scenario="industria", turns=2, handicap=[10, 0])
match = game.new_match(1, chance="manual")
for action in (
    "leader red", "land spaceport at start-2.1", "land spaceport at start-2.2", "card 6", "card 1",
    "roll green 1", "roll yellow 1", "done", "order red blue green yellow",
    "explore with scientist1", *(f"draw b{n}" for n in range(12, 18)), "place b17 at 1,0",
    "construct oil-drill 2 at b17.2", "done", "done", "done", "exhaust iron",
    "card 2", "card 5", "roll green 2", "roll yellow 3", "done", "order red blue green yellow",
):
    match.play(action)
match.chance = "auto"
Table(match, pace=0)
"""


def pick(notebook, name, then):
    """Click something that only selects, and wait for what it lights."""
    notebook.click(name)
    return notebook.until(lambda: notebook.lit(then))


def asked(notebook, words):
    notebook.expect(".pb-prompt").to_contain_text(words)


def turn_until(notebook, gap, fits):
    for _ in range(6):
        if bool(notebook.lit(gap)) == fits:
            return
        drawn = notebook.table.evaluate(DRAWING)
        notebook.page.keyboard.press("r")
        notebook.until(lambda drawn=drawn: notebook.table.evaluate(DRAWING) != drawn)
    raise AssertionError(f"Turning the hexagon changes nothing at {gap}.")


def take_a_step(notebook, rng):
    """Pass where that is allowed, and otherwise click what is lit."""
    if (
        passing := notebook.table.locator(".pb-ask-bar .pb-controls button:visible", has_text="(E)")
    ).count():
        notebook.act(passing.click)
    elif "in order" in notebook.text(".pb-prompt"):
        for colour in ("red", "blue"):
            notebook.click(f"die {colour}")
            notebook.until(lambda c=colour: not notebook.lit(f"die {c}"))
        notebook.act(lambda: notebook.click("die green"))
    else:
        notebook.act(lambda: notebook.click(rng.choice(notebook.lit())))


def test_a_first_turn_from_the_play_notebook(notebook):
    notebook.open("living-planet/play.ipynb")
    notebook.run_all()
    asked(notebook, "Put your Spaceport")
    notebook.act(lambda: notebook.click(notebook.lit("site")[0]))
    asked(notebook, "Planet card")
    notebook.hover("card 6")
    notebook.screenshot("living-planet-cards")
    notebook.act(lambda: notebook.click("card 6"))
    rng = Random(1)
    while "actions left" not in notebook.text(".pb-prompt"):
        take_a_step(notebook, rng)

    notebook.act(lambda: notebook.click("mode explore"))
    notebook.until(lambda: notebook.lit("gap"))
    gap = notebook.lit("gap")[0]
    notebook.hover(gap)
    turn_until(notebook, gap["name"], fits=False)
    notebook.click(gap)
    notebook.expect(".pb-refusal").to_contain_text("explore.landscape")
    turn_until(notebook, gap["name"], fits=True)
    notebook.hover(gap)
    notebook.screenshot("living-planet-early")
    notebook.act(lambda: notebook.click(gap))

    asked(notebook, "1 action left")
    square = pick(notebook, "mode construct", "site")[0]
    kind = pick(notebook, square, "kind")[0]
    number = pick(notebook, kind, "number")[0]
    notebook.screenshot("living-planet-construct")
    notebook.act(lambda: notebook.click(number))
    notebook.expect(".pb-log").to_contain_text("Red constructs")
    while "Round 2" not in notebook.text(".pb-step"):
        take_a_step(notebook, rng)


def test_a_pipeline_a_deal_a_trade_and_the_end(notebook):
    notebook.run(INDUSTRIA)
    rng = Random(1)
    while "actions left" not in notebook.text(".pb-prompt"):
        take_a_step(notebook, rng)
    pick(notebook, "site b17.1", "kind")
    notebook.act(lambda: notebook.click("kind oil-refinery"))
    notebook.act(notebook.button("Stay outside").click)

    pick(notebook, "site b17.2", "site b17.1")
    notebook.click("site start-2.2")
    notebook.expect(".pb-refusal").to_contain_text("pipeline.ends")
    notebook.hover("site b17.1")
    notebook.screenshot("living-planet-pipeline")
    notebook.act(lambda: notebook.click("site b17.1"))
    notebook.expect(".pb-log").to_contain_text("lays a medium Pipeline")

    notebook.button("Offer").click()
    notebook.table.locator(".pb-form:visible input").first.fill("2")
    notebook.screenshot("living-planet-offer")
    notebook.act(notebook.button("Make the offer").click)
    notebook.expect(".pb-log").to_contain_text("Blue accepts")

    notebook.act(lambda: notebook.click("trade"))
    card = notebook.until(lambda: notebook.lit("apply"))[0]
    notebook.act(lambda: notebook.click(card))
    notebook.until(lambda: notebook.lit("sell 1 oil"))
    notebook.screenshot("living-planet-trade")
    notebook.act(lambda: notebook.click("sell 1 oil"))
    notebook.expect(".pb-log").to_contain_text("double the price")
    while not notebook.table.locator(".pb-sheet").count():
        take_a_step(notebook, rng)
    notebook.expect(".pb-sheet thead .pb-badge").to_have_count(2)


AT_SEA = """
import pbgames
from pbgames.living_planet import Blueprint
from pbwidgets import Table

planet = Blueprint(["aquarius", "land-island", "wreck", "resource-subvention"], players=1)
match = pbgames.load("living-planet", scenario=planet).new_match(1, chance="manual")
for action in (
    "leader red", "land seaport at safe-island.1", "card 5",
    "roll blue 1", "roll green 1", "roll yellow 1", "order red blue green yellow",
    "explore with ship1", *(f"draw a0{n}" for n in range(1, 6)), "place a01 at 1,0",
):
    match.play(action)
match.chance = "auto"
Table(match, pace=0)
"""


def test_a_ship_ferries_a_scientist_to_a_special_location(notebook):
    notebook.run(AT_SEA)
    notebook.expect(".pb-log").to_contain_text("finds the Wreck")
    pick(notebook, "unit ship1", "hexagon safe-island")
    notebook.act(lambda: notebook.click("hexagon safe-island"))
    notebook.click("unit scientist1")
    notebook.until(lambda: notebook.lit("unit ship1"))
    notebook.click("hexagon a01")
    notebook.expect(".pb-refusal").to_contain_text("sea.land")
    notebook.act(lambda: notebook.click("unit ship1"))
    pick(notebook, "unit ship1", "hexagon a01")
    notebook.act(lambda: notebook.click("hexagon a01"))
    pick(notebook, "unit scientist1", "hexagon a01")
    notebook.screenshot("living-planet-sea")
    notebook.act(lambda: notebook.click("hexagon a01"))
    notebook.expect(".pb-log").to_contain_text("moves Scientist 1 to A01")
