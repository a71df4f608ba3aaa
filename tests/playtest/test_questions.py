"""A designer's own measures, a start in mid-game, and sweeps of the pack."""

import pytest

import pbgames
from pbgames.playtest import compare, duel, each_round, open_report, simulate, sweep
from tests.playtest.bazaar import Bazaar, dawdler, shopper

GAME = pbgames.load("meepleship")


def worker(view, actions, rng):
    return "work" if "work" in map(str, actions) else actions[0]


MEASURES = {
    "purse": lambda state, seat: state.coins[seat],
    "listed": lambda state: state.coins,
    "has smiths": lambda state: "smiths" in state.guilds,
    "smiths' purse": lambda state: (
        state.coins[state.guilds.index("smiths")] if "smiths" in state.guilds else None
    ),
    "so far": each_round(lambda state, seat: state.coins[seat]),
}


def holds(estimate, value):
    """Within half as much again as the 95% interval, so that no seed is needed to pass."""
    return abs(estimate.estimate - value) <= 0.75 * (estimate.high - estimate.low)


def test_measures_have_the_values_that_the_rules_give():
    report = simulate(Bazaar(), games=300, measures=MEASURES)
    found = report.measures
    assert found["purse"] == found["listed"] == found["score"]
    assert found["purse by seat: Blue"] == found["score by seat: Blue"]
    assert found["has smiths"].share and holds(found["has smiths"], 0.5)
    assert found["smiths' purse"].games == round(300 * found["has smiths"].estimate)
    curve = report.curves["so far"]
    assert list(curve) == [1, 2, 3, 4, 5, 6] and curve[6] == found["score"]
    assert all(holds(curve[number], 10 + 3.5 * number) for number in curve)
    assert "Has smiths" in report.summary and "after round 6" in report.summary
    assert list(report.rows()["purse"]) == list(report.rows()["score"])


def test_measures_are_paired_sent_to_workers_and_saved(tmp_path):
    how = {"games": 20, "bots": worker, "measures": MEASURES}
    found = compare(Bazaar(), Bazaar(wage=2), **how)
    change = found.differences["purse"]
    assert (change.low, change.high, change.clear) == (12, 12, True)  # Six turns at 2 more.
    assert compare(Bazaar(), Bazaar(wage=2), workers=2, **how).rows().equals(found.rows())
    found.save(tmp_path / "own.json")
    again = open_report(tmp_path / "own.json")
    assert again.summary == found.summary and again.variant.curves == found.variant.curves


def test_a_measure_cannot_change_the_game():
    def vandal(state):
        state.coins[0] += 100
        return 0

    measured = simulate(Bazaar(), games=5, measures={"vandal": each_round(vandal)})
    assert measured.measures == simulate(Bazaar(), games=5).measures


def test_a_measure_that_fails_later_loses_no_game():
    calls = []

    def fragile(state):
        calls.append(0)
        return 1 / (len(calls) != 3)

    report = simulate(Bazaar(), games=5, measures={"fragile": fragile})
    assert (report.games, report.measures["fragile"].games) == (5, 4)
    assert "The first is game 2" in " ".join(report.summary.split())


def test_games_begin_from_the_start_that_is_given(tmp_path):
    match = GAME.new_match(seed=3, names=["Ada", "Bo"])
    pbgames.bots.play_out(match, rounds=3)
    start = match.state
    report = simulate(GAME, start=start, games=6, measures={"round": each_round(lambda s: 1)})
    assert min(report.curves["round"]) == 4 and "score by seat: Ada" in report.measures
    assert len({row.trace for row in report._rows}) > 1
    report.save(tmp_path / "start.json")
    assert open_report(tmp_path / "start.json").match(5).root.state == start == match.state


def test_a_start_decides_a_duel_and_a_sweep():
    start = Bazaar().new_match(1).state.edited({"coins": [100, 0]})
    swept = sweep(Bazaar(), rounds=[2, 3], start=start, games=4)
    assert [swept[n].measures["wins by seat: Red"].estimate for n in (2, 3)] == [1, 1]
    red, blue = duel(Bazaar(), shopper, dawdler, start=start, games=8).reports
    assert red.measures["margin"].low > 50 and blue.measures["wins by seat: Red"].estimate == 1


def test_wins_are_counted_by_turn_order_where_that_is_not_seat_order():
    measures = simulate(Bazaar(head_start=20, rounds=1), games=60).measures
    assert measures["wins by turn order: first"].estimate == 1
    assert holds(measures["wins by seat: Red"], 0.5)
    assert "wins by turn order: first" not in simulate(GAME, games=3).measures


def test_escape_velocitys_turn_order_is_the_one_that_the_log_announces():
    report = simulate(pbgames.load("escape-velocity", players=3, max_rounds=1), games=4)
    for number, row in enumerate(report._rows):
        match = report.match(number)
        told = next(event.text for event in match.events if event.rule == "setup.order")
        assert sorted(range(3), key=lambda seat: told.index(match.names[seat])) == list(row.order)


def test_a_sweep_takes_pack_values_and_three_axes(tmp_path):
    mars = {"at first": each_round(lambda state: state.game.pack.invasion.mars)}
    swept = sweep(
        GAME, {"invasion.mars": [4, 6]}, players=[1, 2], fight_bonus=[0, 10], games=1, measures=mars
    )
    assert swept.options == ("invasion.mars", "players", "fight_bonus")
    assert swept.base is swept[6, 2, 10] and swept[4, 2, 0].curves["at first"][1].estimate == 4
    assert swept[4, 1, 0].game.pack.invasion.basis == "stand-in"
    swept.save(tmp_path / "sweep.json")
    assert open_report(tmp_path / "sweep.json")[4, 1, 0].game.pack.invasion.mars == 4


def unplayed(view, actions, rng):
    pytest.exit("A game was played before the input was refused.")


def finished():
    match = GAME.new_match(1)
    pbgames.bots.play_out(match)
    return match


@pytest.mark.parametrize(
    ("how", "message"),
    [
        (lambda: {"measures": [len]}, "must be a dict of functions"),
        (lambda: {"measures": {"a": 3}}, r"'a' must be a function of \(state\)"),
        (lambda: {"measures": {"a": lambda: 3}}, "'a' must be a function"),
        (lambda: {"measures": {"rounds": len}}, "already use the name 'rounds'"),
        (lambda: {"measures": {"a: b": len}}, "no colon"),
        (lambda: {"start": "round 3"}, "start must be a full position"),
        (lambda: {"start": GAME.new_match(1).state.view(0).position}, "full position"),
        (lambda: {"start": finished()}, "finished game"),
        (lambda: {"start": GAME.variant(players=3).new_match(1)}, "for 3 players, not 2"),
        (lambda: {"start": Bazaar().new_match(1)}, "from 'bazaar'"),
        (lambda: {"invasion.marz": [1]}, "Did you mean 'invasion.mars'"),
        (lambda: {"invasion.mars": [6, "many"]}, "invasion.mars=many: .*whole number"),
    ],
)
def test_bad_input_is_refused_before_any_game(how, message):
    with pytest.raises(pbgames.Error, match=message):
        sweep(GAME, fight_bonus=[10], bots=unplayed, **how())


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        (lambda state: state.nothing, "AttributeError"),
        (lambda state: state.holds(0), "this game has no mods"),
        (lambda state: "red", "not a number"),
        (lambda state: float("nan"), "not a number"),
        (lambda state: [1, 2, 3], "3 values, where there are 2 seats"),
    ],
)
def test_a_miswritten_measure_stops_the_run_at_once(measure, message):
    with pytest.raises(pbgames.Error, match=f"The measure 'mine' failed.*{message}"):
        simulate(Bazaar(), games=10**6, measures={"mine": measure})


def test_a_mods_override_is_counted_when_it_makes_a_difference():
    mod = pbgames.Mod("tolls")

    @mod.override("invasion.clock")
    def hurry(standard, state):
        """Mars gains a Meeple every round."""
        return 1

    report = simulate(GAME.variant(mods=[mod], max_rounds=3), games=4)
    assert report.rules["tolls.hurry"].estimate >= 2
