"""Escape Velocity by mouse: a first round at the table, and a flight on the orrery."""


def test_a_round_from_the_play_notebook(notebook):
    notebook.open("escape-velocity/play.ipynb")
    notebook.run_all()
    notebook.expect(".pb-prompt").to_contain_text("Choose two action cards")
    notebook.click("action influence")
    notebook.act(lambda: notebook.click("action launch"))

    notebook.click("page research")
    notebook.click(notebook.until(lambda: [s for s in notebook.spots() if s["name"] == "deck"])[0])
    notebook.expect(".pb-refusal").to_contain_text("round.turn")
    notebook.screenshot("escape-velocity-early")
    notebook.act(lambda: notebook.click(notebook.lit("waiting")[0]))
    notebook.expect(".pb-log").to_contain_text("Red puts a $3 subsidy")
    notebook.button("Deal").click()
    notebook.table.locator(".pb-form:visible input").first.fill("1")
    notebook.act(lambda: notebook.page.keyboard.press("Enter"))
    notebook.expect(".pb-log").to_contain_text("Blue accepts the deal")
    notebook.act(notebook.button("End turn").click)

    notebook.click(notebook.until(lambda: notebook.lit("waiting"))[0])
    notebook.expect(".pb-ask-bar .pb-controls").to_contain_text("Launch shuttle 1 for")
    notebook.screenshot("escape-velocity-launch")
    notebook.act(notebook.table.locator("button[title^='Launch shuttle']:visible").click)
    notebook.act(notebook.button("End turn").click)

    notebook.expect(".pb-prompt").to_contain_text("Fly your shuttles")
    notebook.click("space 15:3")
    notebook.expect(".pb-refusal").to_contain_text("move.drive")
    notebook.act(lambda: notebook.click(notebook.lit("space")[-1]))
    notebook.expect(".pb-log").to_contain_text("Red flies shuttle 1")
    notebook.expect(".pb-step").to_contain_text("Round 2")


def test_a_launch_window_flies_on_the_orrery(notebook):
    notebook.page.emulate_media(reduced_motion="no-preference")
    notebook.table = notebook.page.locator(".pb-orrery").first
    notebook.open("escape-velocity/orbits.ipynb")
    notebook.run_all()
    notebook.click("window hydrogen 15")
    notebook.expect(".widget-readout").to_have_text("18")
    notebook.screenshot("escape-velocity-orrery")
    notebook.button("Play").wait_for()
    assert notebook.text(".widget-readout") == "18", "The flight should stop when it arrives."
