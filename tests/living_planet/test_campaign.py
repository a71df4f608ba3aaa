"""Trophies, handicaps, Famous Achievements and the campaign file."""

import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import pbgames
from pbgames import Error
from pbgames.bots import get_bot, play_out
from pbgames.living_planet import Blueprint, Campaign, handicaps, trophies
from pbgames.living_planet.campaign import ranking
from pbgames.living_planet.rules import achievements
from tests.living_planet.scenes import held, load, play, refused, scene, trade

SAMPLE = Path(__file__).parent.parent / "samples/living-planet/campaign-1.json"
CLAIM = "claim achievement"


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign(tmp_path / "ours.json")
    for name, total in (("Red", 0), ("Blue", 4), ("Green", 30)):
        campaign.join(name, trophies=total)
    return campaign


def test_the_books_three_examples():
    assert trophies([1, 1, 3, 4]) == [3, 3, 2, 1]
    assert trophies([1, 2, 2, 2]) == [4, 2, 2, 2]
    assert handicaps([8, 5, 3, 0]) == [0, 9, 15, 24]


def test_other_rankings_and_the_cap_on_handicaps():
    assert [trophies(r) for r in ([2, 1], [3, 1, 2], [1, 1], [1, 1, 2, 3], [1], [2])] == [
        *([1, 2], [1, 3, 2], [1, 1], [3, 3, 2, 1], [1], [0])
    ]
    assert handicaps([17, 17, 1, 0]) == [0, 0, 48, 50]


@pytest.mark.parametrize("bad", [[], [0, 1], [2, 2], [1, 3], [1] * 5, "12", [1.5, 1], None, [3]])
def test_impossible_ranks_are_refused(bad):
    with pytest.raises(Error):
        trophies(bad)


def test_the_achievement_is_the_sum_of_two_dice():
    rolls = Counter(achievements.roll(seed) for seed in range(3600))
    assert set(rolls) == set(range(2, 13))
    assert all(abs(rolls[n] - 100 * (6 - abs(n - 7))) < 90 for n in rolls)  # Four sigma at most.
    worth = [goal.trophies for goal in achievements.ACHIEVEMENTS.values()]
    assert worth == [4, 3, 2, 1, 1, 1, 1, 1, 2, 3, 4]


FACTORIES = ["iron-mine", "oil-drill", "vibrium-mine", "wind-turbine", "mycelium-farm"]
MARKETS = ["multi-trading-outpost", "trading-office", "forecast-centre"]
UNITS = [f"0 scientist{n} west" for n in range(1, 6)] + ["0 motorized1 west", "0 motorized2 west"]
SITES = [f"{hexagon}.{n}" for hexagon in ("west", "east") for n in range(1, 7)]
CHIPS = [f"{site} {FACTORIES[n % 2]} {n // 2 + 1} 0" for n, site in enumerate(SITES[:10])]
RESOURCES = ["iron", "electricity", "oil", "vibrium", "mycelium"]


def selling(game, lots):
    state = scene("west.1 multi-trading-outpost 0 0", game=game, die=6, **lots)
    trade(state, *(f"{r}+1" for r in RESOURCES), "oil-1")
    play(state, *(f"sell {number} {resource}" for resource, number in lots.items()))
    if state.task.step == "lots":
        state.apply("done")
    return state


def nearly(roll, short):
    """A position that meets the Achievement, or is one short of it."""
    game = load(achievement=roll)
    if roll <= 5:
        return scene(game=game, mc={2: 200, 3: 150, 4: 100, 5: 80}[roll] - short)
    if roll == 6:
        kinds = [*FACTORIES[short:], "oil-drill"]
        return scene(*(f"west.{n} {kind} {n} 0" for n, kind in enumerate(kinds, 1)), game=game)
    if roll == 7:
        return scene(*(f"west.{n} {k} 0 0" for n, k in enumerate(MARKETS[short:], 1)), game=game)
    if roll in (8, 9):
        lots = dict.fromkeys(RESOURCES[short:], 1) if roll == 8 else {"mycelium": 6 - short}
        return selling(game, lots)
    chips = CHIPS[short * (roll == 11) :] * (roll != 10)
    return scene(*chips, game=game, units=UNITS[short:] if roll != 11 else UNITS[:1])


@pytest.mark.parametrize("roll", range(2, 13))
def test_each_achievement_is_claimed_once_and_only_when_met(roll):
    assert refused(nearly(roll, short=1), CLAIM) == "campaign.achievement"
    state = nearly(roll, short=0)
    taken, bot = state.taken, get_bot(state.game, "heuristic")
    assert str(bot(state.view(0), state.legal_actions(), Random(0))) == CLAIM
    state.apply(CLAIM)
    assert (state.fame.holder, state.task.step, state.taken) == (0, "act", taken)
    assert "already" in state.why_not(CLAIM).reason


def test_buying_is_no_sale_and_units_alone_are_not_enough():
    state = scene("west.1 multi-trading-outpost 0 0", game=load(achievement=8), die=6, mc=90)
    trade(state, *(f"{r}+1" for r in RESOURCES), "oil-1")
    play(state, *(f"buy 1 {resource}" for resource in RESOURCES), "done")
    assert refused(state, CLAIM)
    assert refused(scene(*CHIPS[1:], game=load(achievement=12), units=UNITS), CLAIM)


def test_a_match_gets_the_handicap_and_the_achievement(campaign):
    match = campaign.new_match([" blue", "RED", "Green"], seed=1, achievement=7)
    assert match.names == ("Blue", "Red", "Green") and match.game.options.achievement == 7
    assert held(match.state, "mc") == [70, 70, 20]
    assert held(campaign.new_match(["Red", "Blue"], seed=1).state, "mc") == [32, 20]
    assert held(campaign.new_match(["Red", "Blue"], handicap=False).state, "mc") == [20, 20]
    drafted = campaign.new_match(["Red", "Blue"], seed=1, scenario="sags", turns=1)
    play_out(drafted)
    assert drafted.state.setup.scenario.assets.handicaps == (12, 0)


def test_the_briefing_gives_the_handicaps_that_the_planets_bank_can_pay(campaign):
    planet = Blueprint(["money-30", "coins-4"], players=3)  # 50 MC are left, for 50 and 50.
    briefing = campaign.briefing(["Blue", "Red", "Green"], scenario=planet)
    assert briefing.handicaps == {"Blue": 25, "Red": 25, "Green": 0}


def test_a_match_counts_once_whichever_line_is_recorded(campaign, tmp_path):
    code = Blueprint(["taxes", "money-30"]).code
    match = campaign.new_match(["Red", "Green"], seed=1, achievement=5, scenario=code, turns=1)
    with pytest.raises(Error, match="not reached its end"):
        campaign.record(match)
    play_out(match)  # Red starts with 20 + 30 + 50 MC, so it claims 80 MC at once, and wins.
    result = campaign.record(match)
    assert (result.trophies, result.achiever, result.code) == ({"Red": 3, "Green": 1}, "Red", code)
    assert result.conditions == ("+30 MC", "Trading taxes")
    match.save(tmp_path / "match.json")
    assert campaign.record(pbgames.open_match(tmp_path / "match.json"), planet="Other") == result
    match.goto(match.root)
    play_out(match, lambda view, actions, rng: next(a for a in actions if str(a) != CLAIM))
    with pytest.raises(Error, match="already counts, as result 1"):
        campaign.record(match)
    assert campaign.standings() == {"Green": 31, "Blue": 4, "Red": 3}


def test_typed_results_can_be_corrected_and_removed(campaign):
    campaign.enter({"red": 1, "Blue": 2}, "Late", date="2026-02-01", achievement=2, achiever="BLUE")
    campaign.enter({"Red": 2, "Visitor": 1}, "Early", date="2026-01-01", guests=["visitor"])
    assert [(t["Red"], t["Blue"]) for t in campaign.history()] == [(0, 4), (1, 4), (3, 9)]
    with pytest.raises(Error, match="already counts"):
        campaign.enter({"Blue": 2, "Red": 1}, "late ", date="2026-02-01")
    campaign.correct(1, ranks={"Red": 1, "Blue": 1}, achiever="Red")
    campaign.amend("red", name="Crimson", trophies=10)
    assert campaign.standings() == {"Green": 30, "Crimson": 16, "Blue": 5}
    campaign.remove(2)
    assert Campaign(campaign.path).standings()["Crimson"] == 15


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda c: c.enter({"Rde": 1, "Blue": 2}, "X"), "Did you mean 'Red'"),
        (lambda c: c.enter({"Red": 1, "red": 2}, "X"), "twice"),
        (lambda c: c.enter({"Red": 1}, "X"), "solo"),
        (lambda c: c.enter({"Red": 1, "Blue": 2}, "X", achiever="Red"), "which achievement"),
        (lambda c: c.enter({"Red": 1, "Blue": 2}, "X", achievement=13), "two dice"),
        (lambda c: c.enter({"Red": 1, "Blue": 2}, "X", code="SAGS-1234-5678"), "check digits"),
        (lambda c: c.enter({"Red": 1, "Blue": 2}, "X", date="tomorrow"), "date"),
        (lambda c: c.join(" RED "), "already has a sheet"),
        (lambda c: c.join("Pink", trophies=-1), "trophies"),
        (lambda c: c.amend("Red", name="blue"), "twice"),
        (lambda c: c.amend("Red", trophys=1), "Did you mean 'trophies'"),
        (lambda c: c.correct(9, planet="X"), "no result 9"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(campaign, change, words):
    before = campaign.path.read_bytes()
    with pytest.raises(Error, match=words):
        change(campaign)
    assert campaign.path.read_bytes() == before


def test_a_solo_campaign_is_kept_apart_and_pays_only_for_a_win(campaign, tmp_path):
    solo = Campaign(tmp_path / "solo.json", solo=True)
    solo.join("Red")
    solo.enter({"Red": 1}, "Sol-e-ter")
    lost = solo.new_match(["Red"], scenario="sol-e-ter", turns=1, seed=1)
    play_out(lost)
    assert solo.record(lost).trophies == {"Red": 0}
    assert Campaign(solo.path).standings() == {"Red": 1}
    for mixing in (
        lambda: campaign.record(lost),
        lambda: solo.enter({"Red": 1, "Blue": 2}, "X", guests=["Blue"]),
        lambda: Campaign(campaign.path, solo=True),
    ):
        with pytest.raises(Error, match=r"solo|multiplayer"):
            mixing()


def test_notebooks_that_share_a_file_lose_nothing(campaign):
    def write(name):
        own = Campaign(campaign.path)
        for game in range(5):
            own.enter({"Red": 1, "Blue": 2}, f"{name} {game}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, "abcd"))
    assert campaign.standings() == {"Red": 40, "Green": 30, "Blue": 24}


def test_the_frozen_file_opens_however_it_was_typed(tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    wanted = {"Société Bleue": 10, "赤い星": 5, "Green": 1}
    frozen, text = Campaign(path).results, SAMPLE.read_text("utf-8")
    assert Campaign(path).standings() == wanted
    untidy = text.replace('"Société Bleue": ', '" SOCIE\u0301TÉ   bleue ": ').replace("\n", " \r\n")
    path.write_bytes(untidy.encode("utf-8-sig"))
    assert (Campaign(path).standings(), Campaign(path).results) == (wanted, frozen)
    for bad, words in (
        (text.replace('"achiever"', '"achever"'), "achever"),
        (text.replace('"solo": false', '"solo": false, "solo": true'), "twice"),
        (text.replace('"version": 1', '"version": 3'), "Upgrade"),
        (text.replace("pbgames campaign", "pbgames match"), "pbgames match"),
        (text[: len(text) // 2], "cut short"),
        ("", "it is empty"),
    ):
        path.write_text(bad, "utf-8")
        with pytest.raises(Error, match=words):
            Campaign(path)
        assert path.read_text("utf-8") == bad


def test_a_claim_outlasts_later_trades():
    state = nearly(5, short=0)
    play(state, CLAIM, "trade")
    assert state.fame.holder == 0


def test_a_solo_game_that_cannot_be_lost_is_no_win(tmp_path):
    solo = Campaign(tmp_path / "solo.json", solo=True)
    solo.join("Red")
    assert solo.new_match(["Red"]).game.scenario.name == "Sol-e-ter"
    with pytest.raises(Error, match="cannot be lost"):
        solo.new_match(["Red"], scenario="sags")
    match = load(players=1, scenario=Blueprint(["taxes"], 1), turns=1).new_match(1, ["Red"])
    play_out(match)
    with pytest.raises(Error, match="cannot be lost"):
        solo.record(match)
    assert solo.standings() == {"Red": 0}


def test_ranks_with_a_gap_are_refused_but_a_stored_gap_still_counts(tmp_path):
    campaign = Campaign(tmp_path / "c.json")
    for name in "ABC":
        campaign.join(name)
    with pytest.raises(Error, match=r"1, 3 and 3 leave a place out\. Is 1, 2 and 2 meant"):
        campaign.enter({"A": 1, "B": 3, "C": 3}, "Tethys")
    campaign.enter({"A": 1, "B": 2, "C": 2}, "Tethys")
    with pytest.raises(Error, match="leave a place out"):
        campaign.correct(1, ranks={"A": 1, "B": 3, "C": 3})
    campaign.path.write_text(re.sub(r'("[BC]": )2', r"\g<1>3", campaign.path.read_text()))
    assert campaign.results[0].ranks["B"] == 3 and campaign.standings() == {"A": 3, "B": 1, "C": 1}


def test_history_counts_each_result_once(tmp_path, monkeypatch):
    campaign, counted = Campaign(tmp_path / "c.json"), []
    for name in "AB":
        campaign.join(name)
    for number in range(20):
        campaign.enter({"A": 1, "B": 2}, f"Planet {number}")
    earned_by = ranking.earned_by
    monkeypatch.setattr(ranking, "earned_by", lambda ranks: counted.append(1) or earned_by(ranks))
    assert campaign.history() == [{"A": 2 * n, "B": n} for n in range(21)]
    assert len(counted) <= 2 * 20  # Once as the file is checked, and once as it is added up.


def test_the_frozen_file_of_version_2_remembers_a_former_name(tmp_path):
    campaign = Campaign(shutil.copy(SAMPLE.with_name("campaign-2.json"), tmp_path))
    assert campaign.standings() == {"Société Bleue": 10, "赤い星": 5, "Verdant": 1}
    assert campaign._read().present_name("green") == "Verdant"
