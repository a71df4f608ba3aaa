"""Every equipment design and every company does what its card says."""

from pathlib import Path

import pytest

import pbgames
from pbgames.authoring import Task
from pbgames.escape_velocity.components.effects import EFFECTS
from tests.escape_velocity.scenes import (
    MARKETS,
    aloft,
    cubes,
    earns,
    fill,
    from_deck,
    moving,
    play,
    refused,
    scene,
    settle,
    store,
    wait,
)

PACK = pbgames.load("escape-velocity").pack


def amount(card, effect):
    return (PACK.equipment.get(card) or PACK.companies[card]).effects[effect]


def having(card, action="launch", site="earth", **settings):
    if card in PACK.companies:
        return scene(action, company=card, **settings)
    return scene(action, built=f"{card}@{site}", **settings)


@pytest.mark.parametrize(
    ("card", "first", "second"),
    [
        ("booster", max(8 - amount("booster", "fuel_discount"), 1), 4),
        ("reusable-stage", max(8 - amount("reusable-stage", "fuel_discount"), 1), 4),
        ("mass-driver", 1, 4),
        ("skyhook", 4, 4),
        ("india", 8 - 6, 4),
        ("brazil", 2 * (4 - 3), 4 - 3),
    ],
)
def test_fuel_for_two_cubes_and_then_one(card, first, second):
    state = having(card)
    store(state, "earth", "mars mars mars")
    assert earns(state, "load mars on 1", "load mars on 1", "launch 1") == -first
    assert earns(state, "load mars on 2", "launch 2") == -second


def test_equipment_can_be_kept_for_a_later_launch():
    state = having("booster")
    wait(state, "mars", "mars")
    assert earns(state, "launch 1 with mars unaided") == 9 - 4
    assert earns(state, "launch 2 with mars") == 9 - max(4 - amount("booster", "fuel_discount"), 1)


@pytest.mark.parametrize(("card", "again"), [("training-centre", 0), ("matron-galactic", 3)])
def test_equipment_raises_one_ticket_a_turn_and_a_company_every_one(card, again):
    state = having(card)
    wait(state, "mars", "mars")
    assert earns(state, "launch 1 with mars") == 9 - 4 + amount(card, "ticket_bonus")
    assert earns(state, "launch 2 with mars") == 9 - 4 + again


def test_the_skyhook_is_kept_when_unaided_or_not_needed():
    state = scene(built="skyhook reusable-stage")
    wait(state, "mars", "mars", "mars", "mars")
    launches = ("1 with mars unaided", "2 with mars", "3 with mars", "4 with mars")
    assert [9 - earns(state, f"launch {launch}") for launch in launches] == [4, 1, 2, 4]


@pytest.mark.parametrize("effect", [e for e, (moment, _) in EFFECTS.items() if moment == "Launch"])
def test_any_launch_effect_of_a_designers_card_works_once_a_turn(effect):
    card = {"name": "Sling", "symbol": "rocketry", "level": 1, "basis": "stand-in"}
    state = scene(built="sling", pack={"equipment": {"sling": {**card, "effects": {effect: 1}}}})
    store(state, "earth", "mars mars")
    wait(state, "mars", "mars")
    rider, usual = (" with mars", 9 - 8) if effect == "ticket_bonus" else ("", -4)
    assert earns(state, "load mars on 1", f"launch 1{rider}") > usual
    assert earns(state, "load mars on 2", f"launch 2{rider}") == usual


@pytest.mark.parametrize(
    ("card", "site", "bonus", "delivery"),
    [
        ("depot", "mars", amount("depot", "sale_bonus"), 6),
        ("robot-mine", "mars", amount("robot-mine", "sale_bonus"), 6),
        ("greenhouse", "mars", 0, 6 + amount("greenhouse", "host_income")),
        ("mars-express", "mars", 12, 6 + 12),
        ("mars-express", "venus", 0, 6),
        ("inner-space-industries", "venus", 5, 6 + 5),
    ],
)
def test_trade_bonuses(card, site, bonus, delivery):
    state, sale = having(card, site=site), MARKETS[site][0] + bonus
    aloft(state, site, site, colonist=site)
    assert (earns(state, f"sell at {site} from 1"), earns(state, "deliver 1")) == (sale, delivery)


@pytest.mark.parametrize("card", ["lobby-office", "relay", "going"])
def test_more_influence(card):
    state = having(card)
    state.agenda = (state.task, Task("begin", 0, "influence"), *state.agenda[1:])
    assert earns(state, "done") == 3 + amount(card, "influence_bonus")


@pytest.mark.parametrize(
    ("card", "draws", "mines", "cost"),
    [
        ("prospector", 3, 2, 2),
        ("drill-rig", 2, 3, 3),
        ("robot-mine", 2, 2 + 3, 0),
        ("china", 2, 2, 0),
        ("akinya-industries", 2, 3, 3),
    ],
)
def test_better_mining(card, draws, mines, cost):
    state = having(card, "survey", "moon")
    state.survey["moon"] = cubes(state, "mars mars mars mars")
    play(state, "survey moon", *["reveal mars"] * draws)
    assert earns(state, *["mine mars at moon"] * mines) == -cost
    assert refused(state, "mine mars at moon") == "mine.take"


def test_the_satellite_surveys_a_second_location():
    state = having("survey-satellite", "survey")
    play(state, "survey moon", "reveal mars", "reveal mars")
    assert state.why_not("survey moon") and not state.why_not("survey venus")


@pytest.mark.parametrize(
    ("card", "effect", "times"),
    [
        *((card, "income", 1) for card in ("factory", "shipyard", "space-hotel")),
        *((card, "income", 1) for card in ("mass-driver", "skyhook", "survey-satellite")),
        *((card, "income", 1) for card in ("telescope", "propulsion-lab")),
        ("colony-dome", "income_per_colonist", 2),
        ("exchange", "income_per_cube", 3),
    ],
)
def test_income_in_production(card, effect, times):
    state = having(card, site="mars")
    settle(state, mars=2)
    fill(state, mars=4)
    elsewhere = state.copy()
    state.planet_cards, elsewhere.planet_cards = ("mars",), ("moon",)
    assert (earns(state, "done"), earns(elsewhere, "done")) == (amount(card, effect) * times, 0)


@pytest.mark.parametrize(
    ("card", "action"), [("extractor", "mine belt at mars"), ("refinery", "reveal belt")]
)
def test_cubes_in_production(card, action):
    state = having(card, site="mars")
    state.survey["mars"], state.planet_cards = cubes(state, "belt"), ("mars",)
    assert earns(state, "done", action) == 0
    assert state.players[0].warehouses == {"mars": ("belt",)}


@pytest.mark.parametrize(
    ("card", "where", "cost"),
    [
        ("factory", "mars", 1),
        ("factory", "moon", 3),
        ("shipyard", "mars orbit", 1),
        ("spacey", "earth", 0),
        ("china", "moon", 1),
    ],
)
def test_cheaper_shuttles(card, where, cost):
    state = having(card, site="mars")
    aloft(state, "5:0")
    assert earns(state, f"rebuild 1 at {where}") == -cost


def test_the_test_stand_saves_a_card_once():
    state = having("test-stand", "build", hand="depot extractor booster booster")
    play(state, "build depot at moon", "discard booster")
    assert refused(state, "build extractor at moon") == "build.development"


def test_better_research():
    state = having("laboratory", "research")
    state.turn.opened, state.row = False, (from_deck(state, "depot"),)
    drawn = ("exchange", "factory", "relay", "skyhook")
    play(state, "take depot", *(f"reveal {key}/1" for key in drawn), "refit ion")
    assert state.players[0].hand == ("depot", *drawn)
    assert refused(state, "draw") == "research.option"
    state = having("telescope", "research")
    assert refused(state, "refit sail") == "research.drive"
    play(state, "refit ion")
    assert state.why_not("refit sail") and not state.why_not("draw")
    assert not having("finite-space-dynamics", "research").why_not("refit sail")


def test_the_propulsion_lab_gives_one_shuttle_a_step():
    state = moving("13:0", built="propulsion-lab")
    aloft(state, "13:0", number=2)
    play(state, "fly 1 to 13:3")
    assert refused(state, "fly 2 to 13:3") == "move.drive"


def test_stock_and_holds():
    assert earns(having("green-origin"), "sell stock") == 7
    state = having("spacebus")
    store(state, "earth", "mars " * 5)
    play(state, *["load mars on 1"] * 4)
    assert refused(state, "load mars on 1") == "launch.capacity"


def test_companies_start_as_their_cards_say():
    match = pbgames.load("escape-velocity", players=3).new_match(seed=1, chance="manual")
    for outcome in ("spacey", "finite-space-dynamics", "going", "1", "2"):
        match.play(f"reveal {outcome}")
    while match.node.to_act == pbgames.CHANCE:
        match.roll()
    spacey, finite, _ = match.state.players
    assert (spacey.equipment, len(finite.hand), match.state.order) == (
        (("booster", "earth"),),
        2,
        (2, 0, 1),
    )


def test_an_old_saved_match_keeps_its_old_china():
    old = pbgames.open_match(Path(__file__).parents[1] / "samples/escape-velocity/match-1.json")
    match = old.game.new_match(seed=1, chance="manual")
    match.play("reveal china")
    china = match.state.players[0]
    assert (china.cash, china.equipment) == (8, (("factory", "moon"),))
    assert old.game.pack.companies["china"].effects == {"free_mining": 1}
    assert not PACK.companies["china"].equipment


def test_a_designer_adds_a_card_and_gives_it_a_new_effect():
    def casino(standard, state, seat, design, site):
        return state.round * 7 if design == "casino" else standard(state, seat, design, site)

    card = {
        "name": "Casino",
        "symbol": "commerce",
        "level": 1,
        "effects": {"stock_bonus": 2},
        "basis": "stand-in",
    }
    state = scene(
        built="casino",
        pack={"equipment": {"casino": card}},
        overrides={"production.equipment": casino},
    )
    state.planet_cards = ("earth",)
    assert (earns(state, "sell stock"), earns(state, "done")) == (8, 7)
