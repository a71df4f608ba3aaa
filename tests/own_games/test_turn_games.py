"""A game written in a cell. Expected values follow from the dice game's own rules."""

import pickle

import pytest

import pbgames
from pbgames.authoring import Task
from pbgames.bots import play_out
from pbgames.conformance import Kit, Nonconforming, check
from pbgames.playtest import open_report, simulate
from tests.own_games.pig import SOURCE, run_cell


def played(game, *moves):
    state = game.initial_state()
    for move in moves:
        state.apply(move)
    return state


def test_the_dice_game_takes_under_fifty_lines_and_plays_by_its_rules():
    assert len(SOURCE.splitlines()) < 50
    game = run_cell().Pig()
    state = played(game, "roll", "die 6", "roll", "die 5", "hold", "roll", "die 3", "roll")
    assert (state.banked, state.pot, state.chance_key) == ([11, 0], 3, "die")
    assert [odds for _, odds in state.chance_outcomes()] == [1 / 6] * 6
    assert [event.rule for event in state.apply("die 1")] == ["die", "round.order"]
    assert (state.pot, state.to_act, state.round) == (0, 0, 2)
    won = played(game, *["roll", "die 5"] * 10, "hold").result()
    assert (won.scores, won.winners, won.ending) == ((50, 0), (0,), "goal")
    assert not played(game.variant(max_rounds=1), "hold", "hold").result().finished


def test_it_reopens_its_own_files_once_it_is_registered(tmp_path):
    game = run_cell().Pig(players=3)
    play_out(match := game.new_match(1))
    match.save(tmp_path / "pig.json")
    opened = pbgames.open_match(tmp_path / "pig.json")
    assert opened.events == match.events and opened.state == match.state
    assert pickle.loads(pickle.dumps(match.node.action)) == match.node.action
    del pbgames.catalogue.ENGINES["pig"]
    with pytest.raises(pbgames.Error, match=r"no game 'pig'.*pbgames\.register"):
        pbgames.open_match(tmp_path / "pig.json")


def test_workers_play_a_game_from_a_cell(tmp_path):
    limited = ("import Position", "import Count, Position"), ("pot: int", "pot: Count")
    game = run_cell(*limited).Pig()
    here, there = (simulate(game, games=6, workers=n, progress=False) for n in (1, 2))
    assert there.games == 6 and str(here) == str(there)
    there.save(tmp_path / "report.json")
    assert str(open_report(tmp_path / "report.json")) == str(here)


def test_choices_refusals_moments_and_a_bag():
    cell = run_cell()

    @cell.turn.action("pay {seat_number} {coin}", choices=[(1, "gold"), (2, "tin")])
    def pay_up(state, seat, seat_number, coin):
        """Pay a coin."""
        state.push(Task("bag", seat))

    pay_up.refusal(lambda state, seat, seat_number, coin: "No tin." if coin == "tin" else None)

    @cell.steps.roll("bag", lambda state, seat: {"red": 2, "blue": 1, "pink": 0})
    def bag(state, seat, face):
        """Draw a cube."""

    @cell.steps.at("turn end")
    def wages(state, seat):
        """Each turn pays 2."""
        state.banked[seat] += 2

    state = cell.Pig().initial_state()
    assert list(map(str, state.legal_actions())) == ["roll", "hold", "pay 1 gold"]
    assert state.why_not("pay 2 tin") == pbgames.Refusal("pay-up", "No tin.")
    assert "'pay 1 gold' and 'pay 2 tin'" in state.why_not("pay 3 gold").reason
    state.apply("PAY 1 Gold")
    assert {str(a): odds for a, odds in state.chance_outcomes()} == {
        "bag blue": 1 / 3,
        "bag red": 2 / 3,
    }
    assert [event.text for event in state.apply("bag red")] == [
        "The bag gives red.",
        "Each turn pays 2.",
    ]
    assert state.banked == [2, 0]
    check(state.game, games=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"""Bank the pot, and end your turn."""', "", "hold needs a docstring"),
        ("def hold(state, seat)", "def hold(state)", r"hold must take \(state, seat\)"),
        ('action("hold")', 'action("Hold It!")', "small words"),
        ('action("hold")', 'action("hold", choices=[1])', "needs choices if"),
        ('decision("turn"', 'decision("go"', 'needs a step called "turn"'),
        ("bank 50 points", "bank {gaol} points", "rule goal: There is no figure 'gaol'"),
        ("def breakdown", "def scores", "Pig lacks breakdown"),
        ('"pig", "Pig"', '"meepleship", "Pig"', "one of the kit's own"),
        ('"pig", "Pig"', '"My Pig", "Pig"', "small letters, digits and hyphens"),
        ("pot: int = 0", "scores: int = 0", "has its scores already"),
        ("def hold(state, seat)", "def hold(seat, state)", "hold must take"),
        ("def hold(", "def roll(", "Two functions are called roll"),
        ('{"banked": points} for', "points for", "a dict for each seat"),
        ("pot: int = 0", "pot = 0", "pot needs a type"),
        ("pot: int = 0", "pot: int", "pot has no first value"),
    ],
)
def test_a_slip_in_the_cell_is_named_at_once(old, new, message):
    with pytest.raises(pbgames.Error, match=message):
        run_cell((old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('Task("die"', 'Task("dice"', r"no step 'dice'\. Did you mean 'die'"),
        ('Task("die", seat)', '"die"', "Push a task"),
        ('Task("die", seat)', 'Task("die", 2)', "no seat 2"),
        ("range(1, 7)", '["Skull"]', "no capital letter"),
    ],
)
def test_a_slip_in_play_is_named(old, new, message):
    with pytest.raises(pbgames.Error, match=message):
        played(run_cell((old, new)).Pig(), "roll", "die 2")


def test_a_rule_may_keep_out_of_the_log():
    game = run_cell(('f"A {face} makes the pot {state.pot}."', '""')).Pig()
    assert played(game, "roll").apply("die 2") == []


def test_a_last_round_is_played_whole_and_the_opening_is_told():
    fixed = ("steps.ending", "steps.last_round"), ("max(state.banked) >= 50", "state.round == 2")
    game = run_cell(*fixed).Pig()
    assert played(game, *["hold"] * 3).to_act == 1
    over = played(game, *["hold"] * 4)
    assert (over.round, over.result().ending) == (2, "goal")
    assert [event.text for event in game.new_match(1).events] == ["Round 1 begins."]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("else state.pot + face", "else __import__('random').randrange(999)", "plays"),
        ("+= state.pot\n", "+= state.pot\n    state.last = state.pot\n", "last is not a declared"),
        ("return max(state.banked)", "max(state.banked)", "reached an ending"),
    ],
)
def test_the_checks_find_a_planted_fault(old, new, message):
    with pytest.raises(Nonconforming, match=message):
        check(run_cell((old, new)).Pig())


def test_a_census_that_changes_is_a_fault():
    with pytest.raises(Nonconforming, match="changed the components"):
        check(run_cell().Pig(), kit=Kit(census=lambda state: sum(state.banked)))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"banked": [1]}, "banked needs 2 entries"), ({"agenda.0.1": 5}, "no seat 5")],
)
def test_an_impossible_position_is_refused(change, message):
    with pytest.raises(pbgames.Error, match=message):
        run_cell().Pig().initial_state().edited(change)
