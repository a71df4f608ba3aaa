import pbgames
from pbgames.bots import play_out
from tests.widgets.driving import buttons, html, press, table_for, tap

GAME = pbgames.load("meepleship")


def offers(table):
    return [name for name in buttons(table) if name.startswith("Resume")]


def test_a_new_table_offers_the_unfinished_game_and_one_file_holds_it(autosaves):
    first = table_for(GAME.new_match(1, ["Zoë", "李"]))
    assert not offers(first) and not autosaves.exists()
    tap(first, "area m1")
    second = table_for(GAME.new_match(2))
    assert not offers(table_for(pbgames.load("planet-unknown").new_match(2), ["human"] * 2))
    press(second, offers(second)[0])
    assert (second.match.state, second.match.names) == (first.match.state, ("Zoë", "李"))
    tap(second, "area r1")
    second.close()
    (file,) = autosaves.iterdir()
    assert pbgames.open_match(file).state.enforcers[0].area == "r1"


def test_a_finished_game_is_kept_but_not_offered(autosaves):
    table = table_for(GAME.new_match(1))
    tap(table, "area m1")
    table._autosave.flush()
    play_out(table.match)
    table.close()
    assert len(list(autosaves.iterdir())) == 1 and not offers(table_for(GAME.new_match(2)))


def test_a_folder_that_cannot_be_written_is_said_once_and_play_goes_on(autosaves):
    autosaves.write_text("A file is in the way.")
    table = table_for(GAME.new_match(1))
    tap(table, "area m1")
    table._autosave.flush()
    assert "not being saved automatically" in html(table)
    tap(table, "area r1")
    table._autosave.flush()
    assert "not being saved" not in html(table) and not table.errors
    press(table, "New game")
    press(table, "Start the game")
    assert "has moves that are not saved" in html(table)


def test_it_can_be_turned_off(autosaves):
    table = table_for(GAME.new_match(1), autosave=False)
    tap(table, "area m1")
    table.close()
    assert not autosaves.exists()
