"""The answers are known, since a seat that always works scores 10 + rounds * (3.5 + wage)."""

import threading

import pytest

import pbgames
from pbgames.living_planet import Blueprint
from pbgames.playtest import find_planets, simulate, tune
from pbgames.playtest.tuning.planets import is_close
from pbgames.playtest.typed import target_in, values_in
from tests.playtest.bazaar import Bazaar
from tests.playtest.clusters import dask_client


def worker(view, actions, rng):
    return "work" if "work" in map(str, actions) else actions[0]


def tuned(game, values, targets, games=600, **how):
    how = {"bots": worker, "workers": 1, "progress": False} | how
    return tune(game, values, targets=targets, games=games, **how)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_changes_one_thing_by_the_least_that_will_do(seed):
    """A wage of 3 scores 49, and 2 only 43. More rounds would miss the second target."""
    values = {"wage": range(10), "rounds": range(2, 13), "dragon": range(20)}
    found = tuned(Bazaar(), values, {"score": (46, None), "rounds": (5, 7)}, 1500, seed=seed)
    assert found.met and found.values == {"wage": 3, "rounds": 6, "dragon": 0}
    assert found.best.options.wage == 3 and found.games <= 1500
    assert found.summary.startswith("Bazaar: wage 0 → 3 meets the targets.")


def test_rules_that_meet_the_targets_are_left_alone():
    found = tuned(Bazaar(), {"wage": range(10)}, {"score": (20, 60)}, 200)
    assert found.met and found.values == {"wage": 0} and "as they are" in found.summary


def test_it_says_when_no_setting_will_do():
    found = tuned(Bazaar(), {"wage": range(4)}, {"score": 100}, 200)
    assert not found.met and found.values == {"wage": 3}
    assert "no setting met the targets" in found.summary and "is missed" in found.summary


def test_the_answer_is_confirmed_on_seeds_that_the_search_never_saw():
    found = tuned(Bazaar(), {"wage": range(4)}, {"score": 43}, 200, seed=5)
    searched = {row.seed for trial in found._trials for row in trial.rows}
    assert searched.isdisjoint(found.report.rows()["seed"]) and found.values == {"wage": 2}
    again = simulate(found.best, games=found.report.games, bots=worker, seed=5)
    assert again.measures == found.report.measures


def test_a_group_a_rule_and_a_measure_of_your_own_may_be_targets():
    unfair = Bazaar(rich_smiths=20, head_start=20, fortune=12)
    targets = {
        "wins by guild": (0.25, 0.75),
        "wins by turn order: first": (0.3, 0.7),
        "ending: fortune": (None, 0.1),
        "rule: beg": (None, 0.01),
        "purse": (25, 40),
    }
    values = {"rich_smiths": [0, 20], "head_start": [0, 20], "fortune": [0, 12]}
    purse = {"purse": lambda state, seat: state.coins[seat]}
    found = tuned(unfair, values, targets, 900, measures=purse)
    assert found.met and found.values == dict.fromkeys(values, 0)
    assert len(found._results) == 8


def test_novices_and_experts_are_shown():
    game = pbgames.load("meepleship", max_rounds=1)
    found = tuned(game, {"players": [2, 3]}, {"rounds": 1}, 200, bots="heuristic")
    assert found.by_skill["expert"]._results.bots == ["expert"]
    assert found.by_skill["novice"].games == found.by_skill["expert"].games == 8
    assert "With novice bots" in found.summary and "With expert bots" in found.summary


def test_a_pack_value_is_tuned_alike_on_any_workers():
    game = pbgames.load("meepleship", max_rounds=1)
    values = {"invasion.mars": range(3, 9), "tech_to_board": range(6, 15)}
    mars = {"mars": lambda state: state.game.pack.invasion.mars}
    how = {"games": 400, "measures": mars, "bots": "random", "progress": False}
    here = tune(game, values, {"mars": (7, 8)}, workers=1, **how)
    assert here.met and here.best.pack.invasion.mars == 7 and here.values["tech_to_board"] == 10
    assert tune(game, values, {"mars": (7, 8)}, workers=2, **how).frame().equals(here.frame())
    with dask_client() as client:
        assert tune(game, values, {"mars": (7, 8)}, client=client, **how).summary == here.summary


def test_a_setting_that_breaks_games_does_not_meet_its_targets():
    def brittle(view, actions, rng):
        assert view.game.options.wage != 1 or rng.random() > 0.1
        return worker(view, actions, rng)

    found = tuned(Bazaar(), {"wage": range(3)}, {"score": (34, None)}, 300, bots=brittle)
    assert found.met and found.values == {"wage": 2}


def test_a_cancelled_search_gives_the_best_so_far_unconfirmed():
    cancel = threading.Event()
    stop = {"cancel": cancel, "progress": lambda done, games: done > 50 and cancel.set()}
    found = tuned(Bazaar(), {"wage": range(10)}, {"score": (0, 99)}, **stop)
    assert found.cancelled and not found.met and "nothing was confirmed" in found.summary


def test_planets_are_drafted_for_the_group():
    game = pbgames.load("living-planet", players=3, turns=1, expansions=[])
    group = ["random", "novice", "random"]
    found = find_planets(game, bots=group, games=60, planets=2, workers=1, progress=False)
    planet = Blueprint.from_code(found.values["scenario"])
    assert planet.players == 3 and found.best.scenario.conditions == planet.conditions
    assert found.report._results.bots == group and planet.titles()[0] in found.summary
    assert not found.by_skill and found.report._setting.changes == ("scenario base → SAGS planet",)
    assert [result.name for result in found._results][-2:] == ["wins by seat: Green", "close games"]


@pytest.mark.parametrize(("coins", "close"), [([10, 8], True), ([7, 10], False), ([0, 0], False)])
def test_what_a_close_game_is(coins, close):
    assert is_close(Bazaar().new_match(1).state.edited({"coins": coins})) is close


def unplayed(view, actions, rng):
    pytest.exit("A game was played before the input was refused.")


@pytest.mark.parametrize(
    ("values", "targets", "message"),
    [
        ({}, {"rounds": 5}, "from 1 to 30 things"),
        (["wage"], {"rounds": 5}, "a dict of the values"),
        ({"wages": [1]}, {"rounds": 5}, "Did you mean 'wage'"),
        ({"wage": 3}, {"rounds": 5}, "give a list"),
        ({"wage": (2, 6)}, {"rounds": 5}, r"write range\(2, 7\) for every value"),
        ({"wage": range(50)}, {"rounds": 5}, "wage=49: .*from 0 to 9"),
        ({"wage": range(10**9)}, {"rounds": 5}, "at most 1000"),
        ({"wage": [1]}, None, "targets must be a dict"),
        ({"wage": [1]}, {"round": 5}, "Did you mean 'rounds'"),
        ({"wage": [1]}, {"team wins": 0.5}, "no measure 'team wins'"),
        ({"wage": [1]}, {"wins by seat: Pink": 0.5}, "no measure"),
        ({"wage": [1]}, {"rule: steal": 0.5}, "no measure"),
        ({"wage": [1]}, {"wins by seat": 50}, "a share from 0 to 1"),
        ({"wage": [1]}, {"rounds": (9, 5)}, "Put the least first"),
        ({"wage": [1]}, {"rounds": "long"}, "must be a number, or a range"),
        ({"wage": [1]}, {"rounds": float("nan")}, "must be a number"),
    ],
)
def test_bad_input_is_refused_before_any_game(values, targets, message):
    with pytest.raises(pbgames.Error, match=message):
        tuned(Bazaar(), values, targets, bots=unplayed)


def test_a_misspelt_role_is_named_after_the_first_games():
    with pytest.raises(pbgames.Error, match="Did you mean 'wins by guild: smiths'"):
        tuned(Bazaar(), {"wage": range(10)}, {"wins by guild: smith": 0.5}, 10**5)


def test_what_is_typed():
    assert values_in("6..9") == values_in(" 6 to 9") == values_in("6, 7,8,9,") == [6, 7, 8, 9]
    assert values_in("False,true") == [False, True] and values_in("base") == ["base"]
    assert target_in("60 %") == target_in("0.6") == 0.6
    assert target_in("20..47%") == target_in("20% to 47%") == (0.2, 0.47)
    assert target_in("..16") == (None, 16)
    for text in ("12-16", "..", "1..2..3", "high"):
        with pytest.raises(pbgames.Error, match=r"written as 60%, 12\.\.16"):
            target_in(text)
