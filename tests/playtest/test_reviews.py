"""A review finds what is planted, and keeps quiet about a fair game."""

import threading
from pathlib import Path
from random import Random

import pytest

import pbgames
from pbgames.bots.playing import seat_bots
from pbgames.core.judging.subjects import Subject
from pbgames.playtest import open_review, review
from pbgames.playtest.reviewing import evidence, pace
from pbgames.playtest.reviewing.loops import loop_at
from pbgames.playtest.reviewing.meddling import Meddling
from pbgames.playtest.reviewing.watching import Watch
from pbgames.playtest.statistics import Estimate
from tests.playtest import planted
from tests.playtest.bazaar import Bazaar, dawdler, shopper
from tests.playtest.clusters import dask_client
from tests.playtest.darts import Darts, aiming_at

SAMPLE = Path(__file__).parent.parent / "samples/meepleship/review-1.json"


def reviewed(game, games=150, **how):
    return review(game, games=games, **{"second": dawdler, "workers": 1, "progress": False} | how)


def leading(found):
    return found.findings[0].kind, found.findings[0].subject


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ({"head_start": 8}, ("turn order", "first")),
        ({"rich_smiths": 10}, ("guild", "smiths")),
        ({"dragon": 15}, ("strong component", "take dragon")),
        ({"wage": 3}, ("dominant action", "work")),
        ({"interest": 60}, ("runaway leader", "round 3")),
        ({"cheap_silk": 1}, ("loop", "buy, sell")),
        ({"rounds": 99, "max_rounds": 5}, ("unfinished", "max_rounds")),
    ],
)
def test_a_planted_fault_leads_the_findings(fault, expected):
    found = reviewed(Bazaar(players=3, **fault))
    assert leading(found) == expected
    assert found.findings[0].agrees is not False
    sizes = [finding.size for finding in found.findings]
    assert sizes == sorted(sizes, reverse=True)
    for each in (*found.findings, *found.notes):
        assert each.estimate.low <= each.estimate.estimate <= each.estimate.high
        assert each.match().node.note


def test_a_worth_is_what_the_rules_pay_and_not_what_winners_hold():
    found = reviewed(Bazaar(dragon=15))
    assert found.findings[0].estimate.estimate == 15
    cards = found.tables["Choices of “take”"]
    assert cards.loc["take amber", "estimate"] <= 0
    match = found.findings[0].match()
    seat, before = match.node.to_act, match.state.coins[match.node.to_act]
    match.redo()
    assert str(match.node.action) == "take dragon" and match.state.coins[seat] > before + 15


def test_a_card_that_only_leaders_take_is_not_blamed_for_their_lead():
    def snob(view, actions, rng):
        coins = view.position.coins
        is_ahead = view.round > 3 and coins[view.seat] > max(coins[1 - view.seat], 0)
        plain = [action for action in actions if str(action) != "take ebony"]
        return "take ebony" if is_ahead and plain != list(actions) else rng.choice(plain)

    found = reviewed(Bazaar(), bots=snob)
    ebony = found.tables["Choices of “take”"].loc["take ebony"]
    assert int(ebony["Takers win (a correlation)"].rstrip("%")) > 65 and ebony["estimate"] == 0
    assert "strong component" not in [finding.kind for finding in found.findings]


def test_a_fair_game_seldom_raises_an_alarm():
    """At 5% each, four alarms in twelve would come once in 450 times. The benchmark has more."""
    games = (Bazaar(players=2 + seed % 2, rounds=4) for seed in range(12))
    alarms = [reviewed(game, 60, seed=seed).findings for seed, game in enumerate(games)]
    assert sum(map(bool, alarms)) < 4


def test_that_check_fails_when_many_tests_are_not_allowed_for(monkeypatch):
    monkeypatch.setattr(evidence, "clear", lambda tests: [k for k, p in tests.items() if p < 0.4])
    games = (Bazaar(players=3, rounds=4) for _ in range(6))
    assert sum(bool(reviewed(g, 60, seed=seed).findings) for seed, g in enumerate(games)) >= 4


def test_a_loops_game_shows_it_being_played():
    match = reviewed(Bazaar(cheap_silk=2), 24).findings[0].match()
    seat, before = match.node.to_act, match.state.coins[match.node.to_act]
    match.goto(match.line()[-1])
    assert match.node.to_act == seat and match.state.coins[seat] == before + 5 * 2


@pytest.mark.parametrize("plant", [planted.money_loop, planted.two_step_loop])
def test_a_money_loop_is_found_in_a_real_game(plant):
    game, _, subject = plant()
    state = game.new_match(1).state
    while state.to_act == pbgames.CHANCE or state.task.step != "turn":
        state.apply(state.legal_actions()[0])
    assert ", ".join(loop_at(state, 0, Random(0)).actions) == subject
    fair = pbgames.load("escape-velocity").state_from_dict(
        {key: value for key, value in state.to_dict().items() if key != "extra"}
    )
    assert loop_at(fair, 0, Random(0)) is None


def test_a_card_planted_in_a_real_game_leads():
    game, *expected = planted.strong_search_card()
    found = reviewed(game, 60)
    assert leading(found) == tuple(expected)
    assert found.findings[0].estimate.low > 15  # It scores 30.


def test_a_game_that_breaks_is_reported_without_playing_on():
    def broken(standard, state):
        return 1 // (state.round < 3) and 0

    found = reviewed(pbgames.load("meepleship", overrides={"invasion.clock": broken}), 1000)
    assert leading(found) == ("failure", "failures") and found.games == 24
    assert (
        "ZeroDivisionError" in found.findings[0].text and found.findings[0].match().node.round == 3
    )
    assert "too many games went wrong" in " ".join(found.summary.split())


def test_a_stall_names_what_the_bots_repeat():
    def hoarder(view, actions, rng):
        return "buy silk" if "buy silk" in map(str, actions) else actions[0]

    found = reviewed(Bazaar(cheap_silk=1), bots=hoarder)
    assert [(f.kind, f.subject) for f in found.findings] == [
        ("loop", "buy, sell"),
        ("stall", "buy"),
    ]


def test_a_rule_that_only_forbids_is_not_dead():
    mod = pbgames.Mod("curfew")

    @mod.forbid
    def no_dragons(state, seat, action):
        """Nobody takes the dragon."""
        return "No dragons." if str(action) == "take dragon" else None

    @mod.ending
    def riches(state):
        """A thousand coins end the game."""
        return max(state.coins) >= 1000

    found = reviewed(Bazaar().variant(mods=[mod], rounds=2), 24)
    assert [f.subject for f in found.findings if f.kind == "dead rule"] == ["curfew.riches"]
    assert "forbids" in found.tables["Rules"].loc["No dragons", "Why"]


def test_the_ladder_tells_skill_from_luck():
    def kinds(found):
        return {each.kind for each in (*found.findings, *found.notes)}

    assert "luck" in kinds(reviewed(Bazaar(), 60))
    assert "skill" in kinds(reviewed(_BadDarts(), 300, bots=aiming_at(12), second="random"))
    assert "careless play" in kinds(reviewed(_BadDarts(), 300, second="novice"))


class _BadDarts(Darts):
    bots = {"heuristic": aiming_at(0)}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = None


def test_a_role_that_is_won_in_play_is_only_a_correlation():
    class Ranked(Bazaar.position):
        def roles(self, seat):
            return {"rank": "rich" if self.coins[seat] > 31 else "poor"}

    found = reviewed(type("Ranks", (Bazaar,), {"position": Ranked})())
    assert "rank" not in [finding.kind for finding in found.findings]
    assert all("only a correlation" in note.text for note in found.notes if note.kind == "rank")
    assert "rank" in [note.kind for note in found.notes]


def test_planet_unknowns_boards_are_dealt_unless_they_are_chosen():
    game = pbgames.load("planet-unknown", max_rounds=1, planets="petra")
    tables = reviewed(game, 24, bots="random", second=shopper).tables
    assert len(tables["Corporation"]) > 2 and "Planet" not in tables


def test_it_is_the_same_on_workers_on_dask_and_from_a_file(tmp_path):
    game = pbgames.load("meepleship", invasion_clock=True, max_rounds=6)
    how = {"games": 30, "second": "novice", "progress": False}
    here = review(game, workers=1, **how)
    assert review(game, workers=2, **how)._reviewed == here._reviewed
    with dask_client() as client:
        assert review(game, client=client, **how)._reviewed == here._reviewed
    here.save(tmp_path / "review.json")
    again = open_review(tmp_path / "review.json")
    assert again.summary == here.summary
    assert again.notes[0].match().state == here.notes[0].match().state


def test_version_1_opens():
    found = open_review(SAMPLE)
    assert found.games == 60 and found.findings and "Length" in found.tables
    assert all(each.match().node.note for each in (*found.findings, *found.notes))


def test_findings_come_as_they_are_found_and_outlive_a_cancel():
    cancel, steps = threading.Event(), []
    found = reviewed(
        Bazaar(head_start=10, wage=3),
        cancel=cancel,
        found=lambda finding: cancel.set(),
        progress=lambda done, games: steps.append((done, games)),
    )
    assert found.cancelled and leading(found) == ("turn order", "first")
    assert "dominant action" not in [finding.kind for finding in found.findings]
    assert "restricted play" in " ".join(found.summary.split())
    assert steps == sorted(steps) and steps[-1][0] < steps[-1][1]


@pytest.mark.parametrize("after", [0, 1, 2, 30, 70, 80, 100, 130, 160, 200])
def test_it_can_be_cancelled_at_any_moment(after, tmp_path):
    cancel = threading.Event()
    if not after:
        cancel.set()
    found = reviewed(
        Bazaar(dragon=20, rich_smiths=9, wage=3, rounds=4),
        60,
        cancel=cancel,
        progress=lambda done, games: done >= after and cancel.set(),
    )
    found.save(tmp_path / "short.json")
    assert found.cancelled and open_review(tmp_path / "short.json").summary == found.summary


def test_a_slower_game_gets_fewer_games():
    def ponderer(view, actions, rng):
        for _ in range(30_000):
            len(actions)
        return actions[0]

    quick = pace.affordable(Bazaar(), shopper, dawdler, lambda: False)
    slow = pace.affordable(Bazaar(), ponderer, dawdler, lambda: False)
    assert quick == 1000 and slow == 500  # 14 decisions of 30,000 calls, in 3.5 games for each.


@pytest.mark.parametrize(
    ("second", "expected"),
    [((0.6, 0.8), True), ((0.4, 0.8), None), ((0.3, 0.55), False), ((0.51, 0.55), True)],
)
def test_when_a_second_bot_agrees(second, expected):
    first = Estimate(0.7, 0.6, 0.8, 100)
    assert evidence.agreement(first, Estimate(sum(second) / 2, *second, 20), 0.5) is expected


def test_the_binomial_test_is_exact():
    assert evidence.p_of_share([1] * 9 + [0], 0.5) == pytest.approx(2 * 11 / 1024)
    assert evidence.p_of_share([0] * 4, 0.25) == pytest.approx(2 * 0.75**4)


def unplayed(view, actions, rng):
    pytest.exit("A game was played before the input was refused.")


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"games": 5}, "at least 24 games"),
        ({"gaems": 50}, "Did you mean 'games'"),
        ({"bots": ["random", "search"]}, "one bot in every seat"),
        ({"second": "genius"}, "no bot 'genius'"),
        ({"second": unplayed}, "must differ"),
        ({"found": 3}, "found must be a function"),
        ({"workers": 0}, "workers must be"),
        ({"cancel": 1}, "threading.Event"),
    ],
)
def test_bad_input_is_refused_before_any_game(how, message):
    with pytest.raises(pbgames.Error, match=message):
        review(Bazaar(), **{"bots": unplayed} | how)


def test_a_drawn_card_is_weighed_and_its_game_stands_just_before_the_draw():
    mod = pbgames.Mod("curses")
    curse = mod.component("search card", "curse", copies=4, kept=True, text="A curse.")

    @curse.score
    def cursed(state, seat):
        """A curse scores -30."""
        return -30

    def searcher(view, actions, rng):
        return "search" if "search" in map(str, actions) else rng.choice(actions)

    found = reviewed(pbgames.load("meepleship", mods=[mod], max_rounds=3), 100, bots=searcher)
    (finding,) = (each for each in found.findings if each.kind == "harmful component")
    assert finding.subject == "Curse" and "draws it" in finding.text
    match = finding.match()
    assert "draw curse" in [str(outcome.action) for outcome in match.node.onward.luck]


def test_a_seat_that_may_not_build_something_may_not_take_it_over():
    game, _, name = planted.strong_building()
    withheld = Watch(Meddling("never", 0, Subject("building", name)))
    for seed in range(4):
        row = withheld.play(game, seat_bots(game, "heuristic"), seed).row
        assert row.breakdown[0]["buildings"] < 25


def test_a_game_that_is_always_tied_is_not_called_decided():
    tied = type("Tied", (Bazaar,), {"breakdown": lambda self, state: [{"coins": 0}] * 2})
    found = reviewed(tied(), 60)
    assert leading(found) == ("ties", "winners")
    assert "decided" not in [note.kind for note in found.notes]


def test_a_team_that_is_lured_away_is_told_by_what():
    mod = pbgames.Mod("scrap")

    @mod.action("scavenge", cost={"actions": 1})
    def scavenge(state, seat):
        """Gain 4 Tech."""
        state.gain(seat, 4, "tech")

    def glutton(view, actions, rng):
        usual = pbgames.bots.get_bot(view.game, "heuristic")
        return "scavenge" if "scavenge" in map(str, actions) else usual(view, actions, rng)

    game = pbgames.load("meepleship", invasion_clock=True, mods=[mod])
    found = reviewed(game, 36, bots=glutton)
    assert leading(found) == ("needless action", "scavenge")
    assert "commonest action is “scavenge”" in " ".join(found.summary.split())
