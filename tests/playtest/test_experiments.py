"""Simulating, comparing and sweeping; games that go wrong; and workers."""

import importlib
import itertools
import sys
import threading
import time

import numpy as np
import pytest

import pbgames
from pbgames.cli import main
from pbgames.core.play.chance import stable_hash
from pbgames.playtest import Comparison, Estimate, Report, compare, rows, simulate, sweep
from tests.mods import gallery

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


def test_a_huge_effect_in_a_few_games_is_not_called_none(toy):
    richer = toy.variant(overrides={"roll": lambda standard, state, pips: pips + 200})
    report = compare(toy, richer, games=5, bots="random")
    assert report.differences["score"].too_few and not report.differences["rounds"].too_few
    assert "too few games to be sure" in report.summary.splitlines()[1]
    assert "no clear difference in score" not in report.summary
    for short in (sweep(toy, rounds=[5, 50], games=5, bots="random"), report.variant):
        said = " ".join(short.summary.split())
        assert "too few games to be sure" in said and "no clear difference" not in said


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


def test_cancelling_waits_for_no_game_and_spares_other_runs():
    first_luck = stable_hash(rows.seed_of(1, 2), "bot", 0)

    def dawdler(view, actions, rng):
        """It thinks for ten minutes at the start of the third game."""
        if rng.getstate() == type(rng)(first_luck).getstate():
            time.sleep(600)
        return actions[0]

    game, cancel, found = MEEPLESHIP.variant(max_rounds=2), threading.Event(), []
    two_done = threading.Event()

    def slow_run():
        def progress(done, games):
            if done == 2:
                two_done.set()

        how = {"bots": dawdler, "workers": 2, "cancel": cancel, "progress": progress}
        found.append(simulate(game, games=4, **how))

    (slow := threading.Thread(target=slow_run, daemon=True)).start()
    assert two_done.wait(60)
    other = simulate(game, games=30, bots="random", workers=2, progress=lambda *_: cancel.set())
    slow.join(30)
    assert other.games == 30 and [report.games for report in found] == [2]


def test_cancelling_ends_the_wait_for_a_cluster_with_no_workers():
    distributed = pytest.importorskip("distributed")
    cancel = threading.Event()
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 0}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        threading.Timer(0.2, cancel.set).start()
        assert simulate(MEEPLESHIP, client=client, cancel=cancel).cancelled


def test_workers_play_a_module_as_it_was_loaded_not_as_its_file_now_is(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    source = "def bonus(standard, state, seat):\n    return {}\n"
    (tmp_path / "house_rules.py").write_text(source.format(1))
    house_rules = importlib.import_module("house_rules")
    game = pbgames.load("planet-unknown", max_rounds=1)

    def lifepods():
        variant = game.variant(overrides={"score.lifepods": house_rules.bonus})
        report = simulate(variant, games=1, bots="random", workers=2)
        return report.measures["score from: lifepods"].estimate

    (tmp_path / "house_rules.py").write_text(source.format(100))
    assert lifepods() == 1
    importlib.reload(house_rules)
    assert lifepods() == 100


def test_numpy_integers_are_whole_numbers(toy):
    two = np.int64(2)
    found = sweep(toy, rounds=np.arange(2, 4), games=two, seed=two, workers=two - 1, bots="random")
    assert found[two] is found[2] and found[two].match(two - 1).state.round >= 2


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
    mods = [gallery.mod("airlock"), gallery.mod("barricades")]
    variant = MEEPLESHIP.variant(overrides={"fight.destroyed": cell["weaker"]}, mods=mods)

    def table(**how):
        return compare(MEEPLESHIP, variant, games=9, bots=["heuristic", cell["mine"]], **how).rows()

    here = table()
    assert here["override: fight.destroyed"].sum() and here.equals(table(workers=2))
    assert here["rule: airlock.open-airlock"].sum()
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
        (lambda g: sweep(g), "one or more options"),
        (lambda g: sweep(g, players=2), "give a list"),
        (lambda g: sweep(g, player=[2]), "Did you mean 'players'"),
        (lambda g: sweep(g, players=[2, 9]), "players=9: .* from 1 to 4"),
        (lambda g: simulate(g, games=1).match(1), "no game 1"),
        (lambda g: simulate(g, games=1).match(np.zeros(2)), "no game array"),
        (lambda g: simulate(g, seed=10**5000), "at most 30 digits"),
        (lambda g: simulate(g, progress=lambda done: 0), r"a function of \(done, games\)"),
        (lambda g: simulate(g, cancel=np.zeros(2)), "must be a threading.Event"),
        (lambda g: sweep(g, players=np.array(2)), "give a list"),
        (lambda g: sweep(g, players=np.ones((1, 2), int)), "from 1 to 4"),
        (lambda g: sweep(g, players=[{(1, 2): 3}]), "from 1 to 4"),
        (lambda g: Report(g, 0, g, None), "It comes from simulate"),
        (lambda g: Comparison(g, g, None), "It comes from compare"),
        (lambda g: Estimate("1", 0, 2, 9), "estimate must be a number"),
    ],
)
def test_bad_input_is_named(run, message):
    with pytest.raises(pbgames.Error, match=message):
        run(MEEPLESHIP)


def said(report):
    return " ".join(report.summary.split())


def test_a_change_that_only_rescores_is_owned_up_to():
    game = pbgames.load("meepleship")
    gifted = game.variant(overrides={"score.cards": lambda standard, *of: 5 + standard(*of)})
    assert "not one decision" in said(compare(game, gifted, games=5))
    followed = game.variant(overrides={"score.cards": lambda standard, *of: -20 * standard(*of)})
    assert "not one decision" not in said(compare(game, followed, games=5))


def test_no_bot_is_advised_that_cannot_win(toy):
    game = pbgames.load("meepleship")
    summary = said(compare(game, game.variant(earth_limit=13, max_rounds=99), games=5))
    assert 'try bots="expert"' in summary and "search" not in summary
    lost = game.variant(invasion_clock=True, earth_limit=1)
    summary = said(compare(lost, lost.variant(max_rounds=99), games=5))
    assert "hardly ever came up" in summary and "try bots" not in summary
    assert "try bots" not in said(compare(toy, toy.variant(rounds=5), games=5))


def test_actions_that_were_offered_and_never_taken_are_listed():
    report = simulate(pbgames.load("meepleship", invasion_clock=True), games=3)
    assert "search" in report.ignored_actions and "fight" not in report.ignored_actions
    assert "laser" not in report.ignored_actions  # Nobody ever held one.
    assert "Offered but never taken: “search”" in report.summary
