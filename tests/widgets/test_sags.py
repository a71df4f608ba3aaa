"""The SAGS charts, the set-up sheet and the campaign book, worked as the browser works them."""

import re
from random import Random

import ipywidgets as w
import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint, Campaign
from pbwidgets.campaign import CampaignBook, campaign_sheet
from pbwidgets.sags import SagsCharts, setup_sheet
from tests.living_planet.scenes import load, scene
from tests.widgets.driving import html, lit, press, shown, spots, table_for, tap

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def work(desk, step, name):
    desk.wait = lambda: desk.table and desk.table.wait()
    step(desk, name)
    assert not desk.errors


def test_a_draft_with_real_dice_lights_what_they_reach():
    match = pbgames.load("living-planet", scenario="sags").new_match(chance="manual")
    match.play("first red")
    table = table_for(match, ["human", "human"])
    for die in ("red 5", "blue 1", "green 6", "yellow 2"):
        tap(table, f"roll {die}")
    sections = {name.split()[1] for name in lit(table) if name.startswith("section")}
    assert sections == {"money-20", "coins-3", "industria-buildings", "end-8-turns"}
    press(table, "Fate Control")
    assert "turn red to 3" in lit(table) and "section money-20" not in lit(table)
    press(table, "Keep the token")
    tap(table, "section start-oil")
    assert "needs 2 on green or blue, and 3 on red or yellow" in html(table)
    tap(table, "chart 2")
    press(table, "Chances")
    caption = next(spot.caption for spot in spots(table) if spot.name == "section aquarius")
    assert "11/36 (30.6%)" in caption
    tap(table, "section volcano")
    assert (match.state.draft.picks, match.state.draft.spent) == (("volcano",), (0,))
    assert not table.errors


def test_free_mode_explains_refusals_and_conflicts():
    charts = SagsCharts()
    for name in ("coins-2", "coins-3"):
        work(charts, tap, f"section {name}")
    assert "blue frame already has a marker" in html(charts)
    for name in ("coins-2", "garage", "recession", "stagnation"):
        work(charts, tap, f"section {name}")
    assert "Recession changes nothing" in html(charts)
    shown(charts, w.Checkbox)[0].value = False
    assert "Start with a Garage came off: It needs Planet Industria" in html(charts)
    work(charts, press, "Undo")
    assert charts.blueprint.conditions == ("garage", "recession", "stagnation")


def test_a_planet_is_generated_shared_saved_and_played():
    charts, other = SagsCharts(), SagsCharts(Blueprint(players=4))
    work(charts, press, "Generate")
    box, made = shown(other, w.Text)[0], charts.blueprint
    box.value = made.code[:-1]
    assert "check digits" in html(other) and box.value == made.code[:-1]
    box.value = made.code
    assert other.blueprint == made and len(made.conditions) == 12
    work(charts, press, "Save")
    assert Blueprint.open("SAGS-planet.json") == made
    work(other, press, "Play this planet")
    assert other.table.match.state.blueprint == made
    other.close()


def test_the_set_up_sheet_speaks_of_the_real_box():
    picks = ["no-mycelium", "monolith", "less-iron", "coins-2", "recession", "lock-oil", "mirage"]
    made = Blueprint(picks, 3, name=HOSTILE, locations={"monolith": HOSTILE})
    page = setup_sheet(made).html
    for words in (
        "Remove the 9 hexagons with Mycelium",
        "with Iron, except locked ones, face down. Remove 5 at random",
        "2 coins of 50 MC",
        "the cards for Iron, Electricity, Vibrium and Mycelium, without those of +2 or +3 MC",
        "Oil 10 MC",
        "Special Location 2 (____",
    ):
        assert words in page
    assert HOSTILE not in page
    pack = pbgames.load("living-planet").pack
    ours = "|".join(entry.title for entry in pack.conditions.values() if entry.chart == 4)
    for seed in range(20):
        page = setup_sheet(Blueprint.generate(seed % 4 + 1, seed=seed)).html.partition("</b>")[2]
        assert not re.search(rf"\b([abf]\d\d|start.\d|Force Field|{ours})\b", page, re.IGNORECASE)


def test_law_and_claims_are_made_at_the_table():
    state = scene(game=load(law_enforcement=True, achievement=5), mc=81)
    table = table_for(state, ["human", "human"])
    press(table, "Law")
    shown(table, w.Text)[0].value = f" {HOSTILE} "
    press(table, "Bid")
    press(table, "Outbid")
    press(table, "Bid")  # Blue backs the same ruling, with 2 MC.
    press(table, "Pass")
    press(table, "Claim Achievement")
    assert "Ruling, for 2 MC: &lt;img" in html(table) and HOSTILE not in html(table)
    assert (table.match.state.money(0), table.match.state.fame.holder) == (81, 0)
    assert not table.errors


def test_a_campaign_is_kept_by_mouse(tmp_path):
    book = CampaignBook(campaign := Campaign("ours.json"))
    for name in (HOSTILE, "Blue"):
        shown(book, w.Text)[0].value = name
        work(book, press, "Save the corporation")
    book._tabs.value = "Results"
    shown(book, w.Text)[0].value = HOSTILE
    for box, name in zip(shown(book, w.Combobox), (HOSTILE, "blue"), strict=False):
        box.value = name
    work(book, press, "Save the result")
    assert campaign.standings() == {HOSTILE: 2, "Blue": 1}
    menus = shown(book, w.Dropdown)
    menus[0].value = 1
    menus[1].value, menus[2].value = 2, 1
    work(book, press, "Save the result")
    assert campaign.standings() == {"Blue": 2, HOSTILE: 1}
    for page in book._tabs.options:
        book._tabs.value = page
        assert HOSTILE not in html(book)
    book._tabs.value = "Next game"
    assert "Best Corporation: Blue" in html(book)
    work(book, press, "Play here")
    assert book.table.match.game.options.handicap == (3, 0)
    work(book, press, "Count the result")
    assert "not reached its end" in html(book)
    book._tabs.value = "Sheets"
    work(book, press, "Save for printing")
    (saved,) = tmp_path.glob("*.html")
    assert campaign_sheet(campaign, HOSTILE).html in saved.read_text("utf-8")
    book.close()


def test_the_sheet_draws_no_conclusion_from_stand_in_hexagons():
    made = Blueprint(["no-mycelium", "lethal-geyser", "boom", "stagnation"])
    assert "no hexagon" in " ".join(made.conflicts())
    sheet = setup_sheet(made).html
    assert "no market deck" in sheet and "no hexagon" not in sheet


def test_a_solo_book_offers_only_scenarios_that_can_be_lost(tmp_path):
    book = CampaignBook(Campaign(tmp_path / "solo.json", solo=True))
    assert [name for _, name in book._scenario.options] == ["sol-e-ter", "maelstrom-zero"]


def test_a_code_that_cannot_be_read_is_never_passed_over():
    charts, code = SagsCharts(), Blueprint(["coins-2", "recession"]).code
    box = shown(charts, w.Text)[0]
    box.value = wrong = code[:-1] + ("0" if code[-1] != "0" else "1")
    work(charts, press, "Play this planet")
    assert charts.table is None and "check digits" in html(charts) and box.value == wrong
    box.value = f"“{code}.”"
    work(charts, press, "Play this planet")
    assert charts.table.match.state.blueprint.conditions == ("coins-2", "recession")


def test_a_code_ticks_only_the_expansions_that_it_needs():
    charts = SagsCharts(Blueprint(expansions=[]))
    shown(charts, w.Text)[0].value = Blueprint(["coins-2"]).code
    assert charts.blueprint.expansions == ()
    shown(charts, w.Text)[0].value = Blueprint(["garage"]).code
    assert charts.blueprint.expansions == ("industria",) and "needs Industria" in html(charts)


def drafting_with_real_dice():
    charts = SagsCharts(seed=1)
    charts._rivals.value, charts._real.value = "human", True
    work(charts, press, "Draft")
    return charts


def draft_until(charts, done):
    table, rng = charts.table, Random(1)
    while not done(table.match.state):
        table._guard(table._play)([rng.choice(table.match.state.legal_actions())])


def test_real_dice_end_with_the_draft():
    charts = drafting_with_real_dice()
    draft_until(charts, lambda state: state.draft is None)
    charts.table.wait()
    assert charts.table.match.chance == "auto" and charts.table.match.node.to_act >= 0


def test_a_name_typed_during_a_draft_outlasts_the_next_marker():
    charts = drafting_with_real_dice()
    draft_until(charts, lambda state: len(state.draft.picks) == 1)
    charts._tabs.value = "Set-up sheet"
    charts._name.value = "Tethys"
    draft_until(charts, lambda state: len(state.draft.picks) == 2)
    assert (charts.blueprint.name, len(charts.blueprint.conditions)) == ("Tethys", 2)


def test_the_sheet_says_when_it_is_unfinished_and_names_a_real_hexagon_for_one():
    assert "Unfinished" in setup_sheet(Blueprint(["coins-2"])).html
    page = setup_sheet(Blueprint.generate(1, seed=1)).html
    assert "Unfinished" not in page and "hexagon for 1 player" not in page


def book_of_two():
    campaign = Campaign("ours.json")
    campaign.join("Red", trophies=2)
    campaign.join("Blue")
    book = CampaignBook(campaign)
    book._tabs.value = "Next game"
    return book


def test_the_scenario_menu_overrules_an_old_code():
    book = book_of_two()
    book._code.value = Blueprint(["coins-2"]).code
    work(book, press, "Play here")
    assert book.table.match.state.blueprint.conditions == ("coins-2",)
    book._tabs.value, book._scenario.value = "Next game", "mad-max"
    work(book, press, "Play here")
    work(book, press, "Put it aside")
    assert book.table.match.game.options.scenario == "mad-max"


def test_a_new_game_at_the_table_keeps_the_handicap():
    book = book_of_two()
    work(book, press, "Play here")
    first = book.table.match
    work(book, press, "New game")
    work(book, press, "Start the game")
    assert book.table.match is not first and book.table.match.game.options.handicap == (0, 6)


def test_removing_takes_an_answer_and_not_a_second_click():
    book = book_of_two()
    book.campaign.enter({"Red": 1, "Blue": 2}, "Tethys")
    book._tabs.value = "Results"
    shown(book, w.Dropdown)[0].value = 1
    work(book, press, "Remove this result")
    work(book, press, "Remove this result")
    assert len(book.campaign.results) == 1 and "Tethys, off every sheet" in html(book)
    book._tabs.value = "Corporations"
    shown(book, w.Dropdown)[0].value = "Blue"
    work(book, press, "Remove this corporation")
    work(book, press, "Remove it")
    assert book.campaign.standings() == {"Red": 4}
    book._tabs.value = "Results"
    assert "2. Blue (a guest)" in html(book)
    work(book, press, "Remove this result")
    work(book, press, "Remove it")
    assert book.campaign.standings() == {"Red": 2}


def test_a_corporation_with_a_sheet_is_no_guest():
    book = book_of_two()
    book._tabs.value = "Results"
    shown(book, w.Text)[0].value = "Tethys"
    for box, name in zip(shown(book, w.Combobox), ("Red", "Blue"), strict=False):
        box.value = name
    shown(book, w.Checkbox)[1].value = True
    work(book, press, "Save the result")
    assert "Red has a sheet here" in html(book) and not book.campaign.results


def test_a_double_click_saves_a_corporation_once_and_objects_to_nothing():
    book = CampaignBook(Campaign("ours.json"))
    work(book, press, "Save the corporation")
    assert "Give the corporation a name" in html(book)
    shown(book, w.Text)[0].value = "Red"
    for _ in range(2):
        work(book, press, "Save the corporation")
        assert "Saved Red." in html(book) and "Give the corporation" not in html(book)
    assert book.campaign.standings() == {"Red": 0}
    shown(book, w.Text)[1].value = "Ann"
    work(book, press, "Save the corporation")
    assert "Give the corporation a name" in html(book)


def test_a_double_click_saves_a_result_once_and_objects_to_nothing():
    book = book_of_two()
    book._tabs.value = "Results"
    shown(book, w.Text)[0].value = "Tethys"
    for box, name in zip(shown(book, w.Combobox), ("Red", "Blue"), strict=False):
        box.value = name
    for _ in range(2):
        work(book, press, "Save the result")
        assert "Saved Tethys" in html(book) and "Give the planet" not in html(book)
    assert len(book.campaign.results) == 1


def test_a_game_that_has_ended_is_no_longer_said_to_be_unfinished():
    book = book_of_two()
    work(book, press, "Play here")
    work(book, press, "Count the result")
    assert "has not reached its end" in html(book)
    book.table._guard(play_out)(book.table.match, "random")  # As a click at the table is run.
    assert "has not reached its end" not in html(book) and not book.errors
    work(book, press, "Count the result")
    assert len(book.campaign.results) == 1
