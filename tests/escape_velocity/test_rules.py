"""The rulebook's turns and endings. Every expected figure is worked out from the rules."""

import pytest

import pbgames
from pbgames.authoring import Task
from pbgames.escape_velocity import Space
from pbgames.lessons import courses
from tests.escape_velocity.scenes import (
    MARKETS,
    REST_OF_ROUND,
    aloft,
    cubes,
    earns,
    equip,
    fill,
    moving,
    play,
    refused,
    scene,
    settle,
    store,
    wait,
)


def turns(state, *choices):
    state.agenda, state.to_act = (
        (*(Task("choose", s) for s in range(len(choices))), Task("reveal"), *REST_OF_ROUND),
        0,
    )
    events = play(state, *(f"choose {cards}" for cards in choices))
    while state.round == 1:
        actions = state.legal_actions()
        events += play(state, "done" if not state.why_not("done") else actions[0])
    return [event.text for event in events if " plays " in event.text]


def test_cards_are_played_by_number_then_in_turn_order():
    assert turns(scene(players=3), "research launch", "survey build", "build research") == [
        *("Blue plays Survey & Mine.", "Red plays Research.", "Green plays Research."),
        *("Blue plays Build.", "Green plays Build.", "Red plays Launch."),
    ]


def test_influence_pays_and_changes_the_order_of_later_cards():
    state = scene()
    assert turns(state, "build launch", "influence launch")[-2:] == [
        "Blue plays Launch.",
        "Red plays Launch.",
    ]
    assert (state.players[1].cash, state.order, state.subsidy_fund) == (23, (1, 0), 3)


def test_a_subsidy_is_compulsory_and_goes_to_whoever_covers_it():
    state = scene("influence")
    store(state, "mars", "mars")
    assert (
        refused(state, "done") == refused(state, "subsidize mars colonist") == "influence.subsidy"
    )
    assert earns(state, "subsidize mars market 1", "sell at mars") == MARKETS["mars"][0] + 3


def test_fuel_is_escape_velocity_times_cargo():
    state = scene()
    store(state, "earth", "mars mars venus")
    wait(state, "mars", "venus")
    play(state, "load mars on 1", "load mars on 1")
    full = state.copy()
    play(full, "load venus on 1")
    assert refused(full, "launch 1 with mars") == "launch.capacity"
    assert refused(state, "launch 2") == "launch.cargo"
    assert earns(state, "launch 1 with mars") == 9 - 12
    play(state, "land 1 on earth")
    assert refused(state, "launch 1 with venus") == "launch.colonist"


def test_a_colonist_pays_the_ticket_and_then_the_fee():
    state = scene(cash=5)
    settle(state, mars=1)
    wait(state, "mars")
    assert earns(state, "launch 1 with mars") == 8 - 4
    assert refused(state, "deliver 1") == "colonist.deliver"
    state.supply["mars"] += 1
    aloft(state, "mars", colonist="mars")
    play(state, "deliver 1")
    assert (state.players[0].cash, state.colonies["mars"]) == (15, 2)


def test_selling_covers_prices_and_buying_uncovers_them():
    state = scene(pack={"destinations": {"mars": {"market": [9, 7]}}})
    store(state, "mars", "mars mars mars")
    assert earns(state, "sell at mars", "sell at mars") == 16
    assert refused(state, "sell at mars") == "market.sell"
    assert earns(state, "buy at mars") == -7
    assert state.players[0].warehouses == {"mars": ("mars", "mars")}
    assert refused(state, "buy at mars") == "market.buy"


def test_buying_and_selling_back_never_makes_money():
    state = scene(company="mars-express", built="depot@mars", cash=MARKETS["mars"][0])
    fill(state, mars=1)
    assert earns(state, "buy at mars", "sell at mars") == 0


def test_a_matching_cube_goes_to_earth_and_mining_costs_a_dollar():
    state = scene("survey", cash=3)
    assert refused(state, "survey earth") == refused(state, "done") == "survey.draw"
    play(state, "survey mars", "reveal mars", "reveal earth", "mine earth at mars")
    player = state.players[0]
    assert (state.survey["earth"], player.warehouses, player.cash) == (
        ("mars",),
        {"mars": ("earth",)},
        2,
    )
    store(state, "earth", "belt " * 6)
    assert refused(state, "mine mars at earth") == "cargo.warehouse"


def test_symbols_lower_the_development_cost():
    state = scene("build", built="factory", hand="refinery depot")
    equip(state, 1, "extractor")
    assert refused(state, "build refinery at moon") == "build.materials"
    store(state, "moon", "belt")
    play(state, "build refinery at moon", "license from 2")
    assert refused(state, "license from 2") == "build.licence"
    play(state, "discard depot", "supply belt")
    assert [player.cash for player in state.players] == [19, 21]
    assert ("refinery", "moon") in state.players[0].equipment and state.discards == ("depot",)


def test_an_orbital_needs_a_planet_and_cubes_in_orbit():
    state = scene("build", hand="relay depot booster factory")
    store(state, "earth", "mars")
    assert refused(state, "build relay at moon") == "build.site"
    assert refused(state, "build relay at earth") == "build.orbital"
    aloft(state, "earth", "belt")
    play(state, "unload belt from 1 to orbit", "build relay at earth", "supply belt")
    assert state.prompt == "Pay 3 cards for Relay."


def test_empty_shuttles_are_rebuilt_for_one_dollar_or_three():
    state = scene(cash=5)
    aloft(state, "5:0")
    aloft(state, "6:0", number=2)
    assert earns(state, "rebuild 1 at earth", "rebuild 2 at mars") == -4
    assert [s.surface for s in state.players[0].shuttles] == ["earth", "mars", "earth", "earth"]


def test_the_final_valuation():
    state = scene(cash=2, built="booster depot")
    play(state, *["sell stock"] * 3)
    assert state.breakdown()[0] == {"cash": 20, "stock": 70, "mortgages": 10}


def test_a_claim_shuts_rivals_out():
    state = scene()
    aloft(state, "ceres", "belt belt")
    assert refused(state, "claim ceres") == "claim.place"
    assert refused(state, "unload belt from 1 to ceres") == "claim.rights"
    rivalled = state.copy()
    rivalled.players[1].claim = "ceres"
    assert refused(rivalled, "sell at ceres from 1") == "claim.rights"
    income = earns(state, "sell at ceres from 1", "claim ceres", "unload belt from 1 to ceres")
    assert income == MARKETS["belt"][0]
    assert refused(state, "claim vesta") == "claim.place"


def test_traded_cubes_stay_where_they_are():
    state = scene()
    store(state, "venus", "belt belt")
    play(state, "offer cube:belt@venus,cube:belt@venus to 2 for stock:1")
    declined = state.copy()
    play(declined, "decline")
    assert declined.players == state.players
    play(state, "accept")
    assert [p.warehouses for p in state.players] == [{}, {"venus": ("belt", "belt")}]
    assert [p.stock for p in state.players] == [11, 9]


def test_colonists_and_equipment_change_hands():
    state = scene(built="depot@mars", hand="relay")
    aloft(state, "5:0", colonist="mars")
    assert refused(state, "offer colonist:mars@1>2 to 2 for $1") == "deal.place"
    assert refused(state, "offer $21 to 2 for nothing") == "deal.offer"
    assert refused(state, "offer cube:pluto@pluto to 2 for nothing") == "deal.offer"
    aloft(state, "5:0", number=2, seat=1)
    assert (
        earns(state, "offer colonist:mars@1>2,built:depot@mars,card:relay to 2 for $9", "accept")
        == 9
    )
    blue = state.players[1]
    assert (blue.shuttles[1].colonist, blue.equipment, blue.hand) == (
        "mars",
        (("depot", "mars"),),
        ("relay",),
    )


def test_lent_equipment_combines_with_other_kinds_for_one_turn():
    state = scene(built="booster")
    equip(state, 1, "booster training-centre")
    wait(state, "moon")
    assert refused(state, "offer $1 to 2 for loan:booster@earth") == "deal.loan"
    play(state, "offer $1 to 2 for loan:training-centre@earth", "accept")
    assert state.players[0].borrowed == (("training-centre", "earth"),)
    play(state, "done")
    assert not state.players[0].borrowed and len(state.players[1].equipment) == 2


def test_a_twin_is_never_lent_wherever_it_stands():
    state = scene(built="skyhook")
    equip(state, 1, "skyhook@venus booster booster@moon")
    assert refused(state, "offer $1 to 2 for loan:skyhook@venus") == "deal.loan"
    assert refused(state, "offer $1 to 2 for loan:booster@earth,loan:booster@moon") == "deal.loan"


def test_a_twin_that_the_first_release_let_one_ask_for_still_opens_and_works_once():
    state = scene(built="skyhook@venus")
    equip(state, 1, "skyhook")
    wait(state, "mars", "mars")
    agenda = [["answer", 1, ""], *state.to_dict()["agenda"]]
    state = state.edited({"offer": "offer $1 to 2 for loan:skyhook@earth", "agenda": agenda})
    assert earns(state, "accept", "launch 1 with mars", "launch 2 with mars") == 18 - 1 - 2 - 4


def test_an_untimely_action_is_refused_by_the_rule_that_times_it():
    flying = moving("5:0")
    assert refused(flying, "sell stock") == refused(flying, "launch 2") == "round.turn"
    assert refused(flying, "offer $1 to 2 for nothing") == "deal.offer"
    paying = scene("build", hand="depot booster relay")
    play(paying, "build depot at moon")
    assert refused(paying, "sell stock") == "build.place"


def test_the_rules_and_the_page_follow_the_pack_and_mark_what_is_ours():
    drives = {"sail": {"name": "Kite"}, "fusion": {"name": "Torch", "earth_gap": 3}}
    game = pbgames.load("escape-velocity", pack={"drives": drives}, ipo=True)
    page = " ".join(line for topic in courses.reference(game) for line in topic.lines)
    for text in (page, " ".join(f"{rule.title} {rule.text}" for rule in game.rules.values())):
        assert "Kite" in text and "Torch may not start or end any step within 3 spaces" in text
        assert "Solar Sail" not in text and "Fusion" not in text
    assert "once a turn†" in page and "any direction†" in page and "The IPO†" in page
    for rule, ours in (("move.shuttles", "any direction"), ("mine.take", "no shuttle there")):
        assert ours in game.rules[rule].text.partition("Our ruling:")[2]


def test_that_an_undelivered_colonist_costs_nothing_is_marked_as_ours():
    text = pbgames.load("escape-velocity").rules["colonist.deliver"].text
    assert "never delivered" in text.partition("Our ruling:")[2]


def test_planets_carry_shuttles_or_leave_them_behind():
    state = moving("earth")
    assert state.sky["earth"] == state.players[0].shuttles[0].space == Space(4, 1)
    assert [e.rule for e in play(state, "fly 1 to 4:4")][:2] == ["move.behind", "move.shuttles"]


def test_entering_a_planets_space_gives_a_step():
    assert refused(moving("10:5"), "fly 1 to 10:8") == "move.drive"
    assert play(moving("10:3"), "fly 1 to 10:0")[0].rule == "move.assist"
    assert refused(moving("16:3"), "fly 1 to 16:0") == "move.drive"  # Ceres is at 16:1.


def test_the_sail_and_the_fusion_rocket_have_limits():
    assert not moving("13:0", "sail").why_not("fly 1 to 14:0")
    assert refused(moving("13:0", "sail"), "fly 1 to 15:0") == "move.sail"
    assert refused(moving("9:0", "sail"), "fly 1 to 12:0") == "move.sail"
    assert refused(moving("earth", "fusion"), "fly 1 to 4:2") == "move.fusion"
    assert not moving("earth", "fusion", fusion_tow=True).why_not("fly 1 to 4:3")


@pytest.mark.parametrize(("long_game", "over"), [(False, True), (True, False)])
def test_three_full_colonies_end_the_game(long_game, over):
    state = scene(long_game=long_game)
    settle(state, venus=5, mars=5, moon=4)
    aloft(state, "earth", colonist="moon")
    play(state, "deliver 1", "done", "done")
    assert (state.to_act is None) == over
    assert not over or (state.result().ending, state.result().winners) == ("end.colonies", (0,))


def test_the_market_ending_stands_even_if_it_is_undone():
    state = scene()
    fill(state, venus=len(MARKETS["venus"]), mars=len(MARKETS["mars"]))
    fill(state, moon=len(MARKETS["moon"]) - 1)
    store(state, "moon", "moon")
    play(state, "sell at moon", "buy at moon", "done")
    assert (state.result().ending, state.result().winners) == ("end.markets", (0, 1))


def test_a_location_drawn_twice_consumes_twice_but_produces_once():
    state = scene(built="factory@mars", pack={"equipment": {"factory": {"effects": {"income": 1}}}})
    fill(state, mars=3)
    state.planet_cards = ("mars", "mars")
    assert (earns(state, "done"), state.markets["mars"]) == (1, 1)


def test_the_set_up():
    state = pbgames.load("escape-velocity", players=4).new_match(seed=1).state
    assert (sum(state.waiting.values()), len(state.row), len(state.planet_cards)) == (4, 4, 2)
    assert all(len(box) == 2 and name not in box for name, box in state.survey.items())
    assert all(player.stock == 10 and len(player.shuttles) == 4 for player in state.players)


def test_the_opening_auctions():
    state = pbgames.load("escape-velocity", bid_turn_order=True, ipo=True).new_match(seed=1).state
    red, blue = (player.cash for player in state.players)
    play(state, "bid 0", "bid 2", "issue 1")
    assert state.order == (1, 0) and refused(state, "bid 5") == "variant.ipo"
    play(state, "bid 6", "issue 0")
    assert [(p.cash, p.stock) for p in state.players] == [(red - 6, 11), (blue + 4, 9)]


def test_recruiting_replaces_the_subsidy():
    assert refused(scene("influence"), "recruit mars") == "variant.colonist"
    state = scene("influence", influence_colonist=True)
    play(state, "recruit mars")
    assert (
        state.waiting["mars"] == 1
        and refused(state, "subsidize mars colonist") == "influence.subsidy"
    )


def test_cubes_wait_in_orbit_and_come_down_free():
    state = scene("build")
    state.players[0].orbits = {"earth": cubes(state, "moon mars")}
    aloft(state, "earth")
    assert earns(state, "load mars on 1", "drop moon to moon", "sell at moon") == MARKETS["moon"][0]
    store(state, "earth", "belt")
    assert refused(state, "load belt on 2") == "launch.load"
