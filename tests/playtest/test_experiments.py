"""Simulating, comparing and sweeping; games that go wrong; and workers."""

import itertools
import threading

import pytest

import pbgames
from pbgames.cli import main
from pbgames.playtest import compare, rows, simulate, sweep

MEEPLESHIP = pbgames.load("meepleship")


def generous(view, actions, rng):
    return actions[-1]


@pytest.mark.parametrize("game_id", pbgames.games())
def test_a_simulated_game_is_the_match_of_its_seed(game_id):
    report = simulate(pbgames.load(game_id, max_rounds=6), games=1, bots=["heuristic", "random"])
    match, row = report.match(0), report.rows().iloc[0]
    assert match.state.scores() == (row["score by seat: Red"], row["score by seat: Blue"])
    assert (match.seed, match.node.depth) == (row["seed"], row["decisions"])
    for rule in {event.rule for event in match.events}:
        assert row[f"rule: {rule}"] == sum(event.rule == rule for event in match.events)


def test_measures_follow_from_the_rules(toy):
    flat = toy.variant(rounds=4, overrides={"roll": lambda standard, state, pips: 2})
    report = simulate(flat, games=3, bots=generous)
    found = {name: measure.estimate for name, measure in report.measures.items()}
    expected = {"rounds": 4, "score by seat: Red": 12, "score by seat: Blue": 4, "margin": 8}
    expected |= {"score from: coins": 8, "team wins": 1, "wins by seat: Red": 0.5, "ending: end": 1}
    assert found.items() >= expected.items()
    assert report.rules["roll"].estimate == 4 and report.dead_rules == ["deal"]
    with pytest.raises(pbgames.Error, match="Did you mean 'rounds'"):
        report.measures["round"]


def test_the_lead_changes_only_when_someone_else_is_ahead(toy):
    swings = {1: 1, 2: -1, 3: -1, 4: -1, 5: 5}  # Red leads, level, Blue, Blue, Red.
    game = toy.variant(overrides={"roll": lambda standard, state, pips: swings[state.round]})
    assert simulate(game, games=1, bots=generous).measures["lead changes"].estimate == 2


def test_wins_are_counted_by_corporation_where_they_differ():
    game = pbgames.load("planet-unknown", corporations=["cosmos", "flux"], max_rounds=3)
    measures = simulate(game, games=4, bots="random").measures
    assert measures["wins by corporation: Cosmos Inc."] == measures["wins by seat: Red"]
    assert not [name for name in measures if "by planet" in name]


def test_a_comparison_is_paired_and_speaks_plainly(toy):
    richer = toy.variant(overrides={"roll": lambda standard, state, pips: pips + 2})
    report = compare(toy, richer, games=40, bots="random", seed=3)
    score = report.differences["score"]
    assert (score.low, score.estimate, score.high, score.clear) == (5, 5, 5, True)
    assert report.frame().loc["score", "estimate"] == 5 and report.altered == 40
    said = " ".join(report.summary.split())
    for words in ("roll overridden", "Score: up", "no clear difference in rounds", "40 pairs"):
        assert words in said
    assert "random bots, with seed 3" in said and "stand-ins: the rules bid" in said


def test_a_change_that_never_comes_up_is_flagged():
    report = compare(MEEPLESHIP, MEEPLESHIP.variant(max_rounds=99), games=10)
    assert "no clear difference" in report.summary and "hardly ever came up" in report.summary
    assert "the pack's ship" in report.summary


def test_a_sweep_crosses_two_options_against_the_game_itself(toy):
    report = sweep(toy, rounds=[3, 5], players=range(2, 4), games=12, bots="random")
    assert report.base is report[5, 2] and len(report.reports) == 4
    assert report.differences[3, 3]["rounds"].estimate == -2
    assert report.frame().loc[(3, 2, "rounds"), "estimate"] == 3
    assert "rounds=3, players=2: rounds -2.0" in report.summary


def test_an_override_that_raises_is_counted_and_opens_at_that_moment(toy):
    game = toy.variant(overrides={"roll": lambda standard, state, pips: 1 // (2 - pips)})
    report = simulate(game, games=30, bots="random")
    failed = len(report.problems)
    assert (
        report.games == 30 and 0 < failed < 30 and f"{failed} of 30 games failed" in report.summary
    )
    assert report.measures["ending: failed"].estimate == failed / 30
    match = report.problems[0].match()
    with pytest.raises(pbgames.Error, match="roll raised ZeroDivisionError"):
        match.play("bid 0")


def test_a_bot_that_cheats_or_raises_fails_only_its_game(toy):
    for bot, words in ((lambda *_: "say what", "rule bid"), (lambda *_: [][0], "IndexError")):
        assert words in simulate(toy, games=2, bots=bot).problems[1].reason


def test_games_that_stall_or_never_end_are_reported(toy, monkeypatch):
    def haggler(view, actions, rng):
        return "offer 0" if view.open_actions() else actions[0]

    [stalled] = simulate(toy, games=1, bots=haggler).problems
    assert (stalled.status, stalled.match().node.round) == ("stalled", 1)
    capped = simulate(MEEPLESHIP.variant(max_rounds=2), games=2)
    assert "2 of 2 games reached the cap" in capped.summary
    monkeypatch.setattr(rows, "GAME_BUDGET", 30)
    [endless] = simulate(toy.variant(rounds=10_000), games=1, bots="random").problems
    assert endless.match().node.depth == 30


@pytest.mark.parametrize("workers", [1, 2])
def test_cancelling_keeps_what_finished(workers):
    cancel = threading.Event()

    def progress(done, games):
        if done == 5:
            cancel.set()

    report = simulate(MEEPLESHIP, games=10**6, workers=workers, cancel=cancel, progress=progress)
    assert report.cancelled and "Only 5 of 1000000" in report.summary
    assert report.rows().equals(simulate(MEEPLESHIP, games=5).rows())


def test_interrupting_keeps_what_finished(toy):
    calls = itertools.count()

    def tired(view, actions, rng):
        if next(calls) == 40:  # A game has 15 decisions.
            raise KeyboardInterrupt
        return actions[0]

    assert simulate(toy, games=9, bots=tired).games == 2


def test_results_are_the_same_here_on_cores_and_on_a_cluster():
    distributed = pytest.importorskip("distributed")
    cell = {"__name__": "__main__", "game": MEEPLESHIP}
    exec(
        "def weaker(standard, state, roll): return standard(state, roll) // game.options.players\n"
        "def mine(view, actions, rng): return rng.choice(actions[:2])",
        cell,
    )
    variant = MEEPLESHIP.variant(overrides={"fight.destroyed": cell["weaker"]})

    def table(**how):
        return compare(MEEPLESHIP, variant, games=9, bots=["heuristic", cell["mine"]], **how).rows()

    here = table()
    assert here["override: fight.destroyed"].sum() and here.equals(table(workers=2))
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 1}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        assert here.equals(table(client=client))
        command = ["playtest", "meepleship", "--games", "3", "--dask", cluster.scheduler_address]
        assert main(command) == 0


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (lambda g: simulate("meepleship"), "Expected a game"),
        (lambda g: simulate(g, games=0), "games must be a whole number from 1"),
        (lambda g: simulate(g, workers=0), "-1 for all cores"),
        (lambda g: simulate(g, bots="heuristc"), "Did you mean 'heuristic'"),
        (lambda g: simulate(g, sed=1), "Did you mean 'seed'"),
        (lambda g: simulate(g, bots=lambda *_, a=threading.Lock(): a, workers=2), "workers=1"),  # noqa: B008
        (lambda g: compare(g, pbgames.load("living-planet")), "not variants of one game"),
        (lambda g: sweep(g), "one or two options"),
        (lambda g: sweep(g, players=2), "give a list"),
        (lambda g: sweep(g, player=[2]), "Did you mean 'players'"),
        (lambda g: sweep(g, players=[2, 9]), "players=9: .* from 1 to 4"),
        (lambda g: simulate(g, games=1).match(1), "no game 1"),
    ],
)
def test_bad_input_is_named(run, message):
    with pytest.raises(pbgames.Error, match=message):
        run(MEEPLESHIP)
