"""The tutorial's lucky numbers: dealt in secret as the game starts, and scored at its end."""

import pytest

import pbgames
from pbgames.conformance import Nonconforming, check
from tests.own_games.pig import WITH_SECRET, run_cell
from tests.own_games.test_plain_board import labels
from tests.widgets.driving import table_for

TOLD_TO_ALL = (', kept="secret", cover="is dealt a number."', "")


def lucky_pig(*changes):
    return run_cell(*changes, source=WITH_SECRET).Pig()


def dealt(game):
    match = game.new_match(1, chance="manual")
    match.play("lucky 3")
    match.play("lucky 5")
    return match


def test_a_match_that_begins_with_a_deal_reopens(tmp_path):
    match = dealt(lucky_pig())
    match.save(tmp_path / "pig.json")
    assert pbgames.open_match(tmp_path / "pig.json").state.lucky == [3, 5]


def test_a_rival_reads_only_the_cover():
    told = [event.text for event in dealt(lucky_pig()).events_for(0)]
    assert told[1:] == ["Red is dealt 3.", "Blue is dealt a number.", "Round 1 begins."]


def test_the_checks_find_a_secret_in_the_log():
    with pytest.raises(Nonconforming, match="which secret move was made: 'lucky"):
        check(lucky_pig(TOLD_TO_ALL))


def test_the_end_shows_the_whole_score():
    match = dealt(lucky_pig((">= 50", ">= 6")))
    assert match.state.view(0).scores() == (3, 0)
    for move in ("roll", "die 6", "hold"):
        match.play(move)
    assert match.state.view(None).scores() == (9, 5)
    assert {"Score 9", "Score 5"} <= set(labels(table_for(match, ["human"] * 2)))


@pytest.mark.parametrize("slip", ['["lucky"]', 'Secret("lucky", other_number)'])
def test_secrets_must_be_a_list_of_secrets(slip):
    with pytest.raises(pbgames.Error, match="must list its secrets"):
        lucky_pig(('[Secret("lucky number", other_number)]', slip))


def test_nothing_can_be_pushed_once_the_game_is_over():
    match = lucky_pig(("game start", "game end"), (">= 50", ">= 6")).new_match(1, chance="manual")
    match.play("roll")
    match.play("die 6")
    with pytest.raises(pbgames.Error, match="rule deal pushes a task when the game is over"):
        match.play("hold")
