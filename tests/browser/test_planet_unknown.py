"""A newcomer's first game, and the rest of the board, by mouse and key alone."""

from random import Random


def take_a_step(notebook, rng):
    """Play something lit, as someone who knows no rules might."""
    lit = [s for s in notebook.lit() if not s["caption"].startswith("Pick the rover")]
    squares = [spot for spot in lit if spot["name"].startswith("square")]
    options = squares or [spot for spot in lit if spot["caption"]] or lit
    if notebook.button("End turn").count() and (not options or rng.random() < 0.3):
        notebook.act(notebook.button("End turn").click)
    else:
        notebook.act(lambda: notebook.click(rng.choice(options)))


def test_a_whole_game_from_the_start_notebook(notebook):
    notebook.open("start-here.ipynb")
    assert "Error" not in notebook.page.locator(".jp-Notebook").inner_text()
    notebook.run_all()
    notebook.expect(".pb-prompt").to_contain_text("Turn the station")
    top, bottom = (
        notebook.table.locator(part).bounding_box() for part in (".pb-menu", ".pb-timeline")
    )
    window = notebook.page.locator(".jp-Notebook").bounding_box()
    assert bottom["y"] + bottom["height"] - top["y"] <= window["height"]

    notebook.act(lambda: notebook.click("station 2"))
    notebook.click("square F6")
    notebook.expect(".pb-refusal").to_contain_text("placement.edge")
    notebook.hover(notebook.lit("square")[3])
    notebook.screenshot("planet-unknown-early")

    notebook.ask("setattr(table._host, 'pace', 0)")  # The bot's pauses would be half of the test.
    rng = Random(1)
    while not notebook.table.locator(".pb-sheet").count():
        take_a_step(notebook, rng)
    notebook.expect(".pb-prompt").to_contain_text("wins")
    notebook.expect(".pb-sheet thead .pb-badge").to_have_count(2)
    notebook.screenshot("planet-unknown-finished")
    sheet, steps = notebook.text(".pb-sheet"), notebook.step()

    notebook.button("Go to the start").click()
    notebook.expect(".pb-step").to_contain_text("step 0 of")
    notebook.act(lambda: notebook.click("station 4"))
    notebook.expect(".pb-lines option").to_have_count(2)
    notebook.button("Save / open").click()
    notebook.table.locator(".pb-files input").fill("my first game")
    notebook.button("Save").click()
    notebook.expect(".pb-said").to_contain_text("Saved as my first game.json")

    # Another day, another kernel.
    notebook.open("planet-unknown/play.ipynb")
    notebook.run_all()
    (notebook.folder / "my first game.json").rename(notebook.folder / "planet-unknown/mine.json")
    notebook.button("Save / open").click()
    notebook.button("Open").click()
    notebook.expect(".pb-lines option").to_have_count(2)
    notebook.table.locator(".pb-lines select").select_option(index=0)
    notebook.expect(".pb-step").to_contain_text(f"step {steps} of {steps}")
    assert notebook.text(".pb-sheet") == sheet


def test_an_asymmetric_solo_game_from_the_set_up_panel(notebook):
    notebook.open("start-here.ipynb")
    notebook.run_all()
    notebook.button("New game").click()
    setup = notebook.table.locator(".pb-setup")
    setup.locator(".pb-field", has_text="Players").locator("select").select_option("1")
    for choice in ("Cerberus ●●●", "Flux Industries ●●●", "By colour"):
        setup.locator("select:visible", has_text=choice).first.select_option(label=choice)
    notebook.expect(".pb-preview").to_contain_text("Flux Leap")
    setup.get_by_placeholder("any").fill("5")
    notebook.button("Start the game").click()
    notebook.expect(".pb-prompt").to_contain_text("Discard one private objective")
    notebook.await_board()

    rng = Random(1)
    while "Place a tile" not in notebook.text(".pb-prompt"):
        take_a_step(notebook, rng)

    def openings():
        return [spot["name"] for spot in notebook.lit("square")]

    # The large tile of this seed is lopsided, so each key changes where it fits.
    seen = [openings()]
    notebook.hover("square F8")
    for key in "trf":
        notebook.page.keyboard.press(key)
        notebook.until(lambda: openings() not in seen)
        seen.append(openings())
    notebook.hover(seen[-1][0])
    notebook.screenshot("planet-unknown-solo")

    # A click on a planet that has been zoomed goes to the square under the pointer.
    before = notebook.point(seen[-1][0])
    notebook.hover("square F6")
    notebook.page.keyboard.press("+")
    notebook.until(lambda: notebook.point(seen[-1][0]) != before)
    notebook.page.keyboard.press("ArrowRight")  # The cursor brings a lit square into view.
    aimed = notebook.until(lambda: [s for s in notebook.lit("square") if s["in_view"]])[0]
    notebook.act(lambda: notebook.click(aimed))
    notebook.expect(".pb-log").to_contain_text(f"tile at {aimed['title']}.")
    notebook.page.keyboard.press("0")
    notebook.until(lambda: all(spot["in_view"] for spot in notebook.spots()))
    while not notebook.text(".pb-step").startswith("Round 3"):
        take_a_step(notebook, rng)
    notebook.expect(".pb-log").to_contain_text("Red develops Cerberus with Flux Industries.")
    assert notebook.text(".pb-log").count("An event is revealed") == 3
