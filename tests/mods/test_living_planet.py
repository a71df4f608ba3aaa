from random import Random

import pytest

import pbgames
from pbgames import CHANCE, Error, Mod, ModError
from pbgames.bots import play_out
from pbgames.cli import main
from pbgames.conformance import check
from pbgames.core.play.events import narrate
from pbgames.living_planet import Blueprint, Campaign
from pbgames.living_planet.lessons.page import reference
from pbwidgets.boards.base import Sight
from pbwidgets.boards.living_planet.sags.board import SagsBoard
from pbwidgets.boards.pointing import Target
from pbwidgets.campaign import CampaignBook
from pbwidgets.sags import SagsCharts, setup_sheet
from tests.conformance.checks import checks_kit, random_action
from tests.living_planet.scenes import STORMY, held, load, pass_until, play, refused, scene
from tests.living_planet.test_board import offered, words
from tests.mods import gallery
from tests.mods.busy import busy_game

SHOWERS = "meteor-showers"
SHOWER = "As each turn begins, a meteor hits a random hexagon. Each active unit there takes 1 Iron."


@pytest.fixture(scope="module")
def meteors():
    return gallery.mod("meteors")


@pytest.fixture(scope="module")
def planet(meteors):
    return Blueprint([SHOWERS, "taxes"], mods=[meteors])


def doing(change, after=None, **offer):
    """A mod with the action `go`, or else with a trigger."""
    mod = Mod("test")

    def go(state, seat_or_event):
        change(state)

    (mod.after(after) if after else mod.action("go", **offer))(go)
    return mod


def banning(verb, test=lambda action: True):
    mod = Mod("test")

    @mod.forbid(verb)
    def never(state, seat, action):
        return test(action)

    return mod


def ending(test, **named):
    mod = Mod("test")

    @mod.ending(**named)
    def enough(state):
        return test(state)

    return mod


def rolled(game, row, column):
    """Red is to place the first marker."""
    state = game.initial_state()
    play(state, "first red", f"roll red {column}", f"roll blue {row}")
    play(state, f"roll green {row}", f"roll yellow {column}")
    return state


def board_of(state, seat):
    board = SagsBoard()
    acting = state.to_act in (seat, CHANCE)
    board.look(Sight(state.view(seat).position, seat, acting))
    return board


# A new condition.


def test_a_drafted_condition_takes_its_square_and_then_holds(meteors, tmp_path):
    game = pbgames.load("living-planet", scenario="sags", turns=1, mods=[meteors])
    state = rolled(game, 5, 6)
    assert refused(state, "mark no-leader with green red") == "sags.charts"
    assert SHOWER in words(board_of(state, 0))
    assert play(state, f"mark {SHOWERS} with green red")[0].rule == f"condition.{SHOWERS}"
    match = game.new_match(seed=1, start=state)
    play_out(match, "heuristic")
    assert [event.rule for event in match.events].count("meteors.impact") == 1
    match.save(tmp_path / "match.json")
    opened = pbgames.open_match(tmp_path / "match.json", mods=[meteors])
    assert opened.state == match.state
    assert opened.state.blueprint.conditions[0] == SHOWERS


def test_a_meteor_gives_iron_for_each_unit_but_only_with_its_marker(meteors, planet):
    state = pbgames.load("living-planet", scenario=planet).initial_state()
    pass_until(state, lambda state: state.paused)
    assert (state.round, held(state, "iron")) == (1, [0, 0])
    play(state, "impact start-2")
    assert held(state, "iron") == [1, 1]
    assert [(mark.label, mark.place) for mark in state.marks()] == [("Crater", "start-2")]
    assert "Meteor Showers (mod)" in words(board_of(state, 0))
    bare = pbgames.load("living-planet", turns=1, mods=[meteors]).initial_state()
    assert not any(e.rule.startswith("meteors") for e in pass_until(bare, lambda state: False))


def test_its_text_is_on_the_sheet_and_in_the_reference(planet):
    sheet = setup_sheet(planet).html
    assert f"Meteor Showers (not in the book). {SHOWER}" in sheet
    assert "while the pool lasts" in sheet
    assert "meteor" not in setup_sheet(planet.changed(conditions=["taxes"])).html
    game = pbgames.load("living-planet", scenario=planet)
    assert game.rules[f"condition.{SHOWERS}"].basis == "mod"
    lines = [line for topic in reference(game) for line in topic.lines]
    assert f"Meteor Showers (not in the book): {SHOWER}" in lines


def test_a_code_and_a_file_need_the_mod(meteors, planet, tmp_path):
    assert Blueprint.from_code(planet.code, mods=[meteors]) == planet
    game = pbgames.load("living-planet", scenario=planet.code, mods=[meteors])
    assert game.scenario.conditions == (SHOWERS, "taxes")
    other = Mod("other")
    other.component("condition", "fog", chart=3, square=(5, 6))
    for mods in (None, [other]):
        with pytest.raises(Error, match="It has a mod's condition"):
            Blueprint.from_code(planet.code, mods=mods)
    planet.save(path := tmp_path / "planet.json")
    assert Blueprint.open(path, mods=[meteors]) == planet
    with pytest.raises(Error, match="the mod meteors"):
        Blueprint.open(path)
    assert main(["check", str(path)]) == 0
    Blueprint(["taxes"]).save(path)
    assert "mods" not in path.read_text()


def test_a_scenario_keeps_it_through_variants_and_saves(meteors, planet, tmp_path):
    game = pbgames.load("living-planet", scenario=planet.scenario, mods=[meteors]).variant(turns=2)
    game.new_match(seed=1).save(path := tmp_path / "match.json")
    assert pbgames.open_match(path, mods=[meteors]).game.scenario == planet.scenario
    assert SHOWERS not in pbgames.edit_pack(game)["conditions"]


def test_the_charts_widget_marks_it_and_plays_it(meteors):
    old = Blueprint(["no-leader"]).code  # Its section has lost its square, but a code may have it.
    charts = SagsCharts(Blueprint.from_code(old, mods=[meteors]), seed=1)
    charts._guard(charts._click)(Target("section", SHOWERS))
    charts._guard(charts._play)()
    assert charts.table.match.game.scenario.conditions == ("no-leader", SHOWERS)
    assert [mod.id for mod in charts.table.match.game.mods] == ["meteors"]
    assert not charts.errors
    charts.close()


def test_a_printed_condition_takes_rules_and_a_new_one_changes_the_scenario():
    mod = Mod("welfare")
    adds = {"assets": {"money": 7}}
    mod.component("condition", "rich", chart=1, square=(4, 1), adds=adds, text="Take 7 MC more.")

    @mod.component("condition", "taxes", title="Ignored").effect
    def rebate(state, seat):
        """Each player starts with 1 Oil."""
        state.gain(seat, 1, "oil")

    planet = Blueprint(["rich", "taxes"], mods=[mod])
    game = pbgames.load("living-planet", scenario=planet)
    state, book = game.initial_state(), load().rules["condition.taxes"]
    pass_until(state, lambda state: state.phase == "cards")
    assert (held(state, "mc"), held(state, "oil")) == ([27, 27], [1, 1])
    rule = game.rules["condition.taxes"]
    assert (rule.title, rule.text) == (book.title, f"{book.text} Each player starts with 1 Oil.")
    assert "Rich (not in the book). Take 7 MC more." in setup_sheet(planet).html


@pytest.mark.parametrize(
    ("name", "details", "problem"),
    [
        ("fog", {"chart": 3, "sqare": (1, 1)}, "Did you mean 'square'"),
        ("fog", {"chart": 4, "square": (1, 1)}, "needs a place on chart 1, 2 or 3"),
        ("fog", {"chart": 3, "square": (0, 7)}, "each from 1 to 6"),
        ("fog", {"chart": 3, "square": (5, 6)}, "has the condition meteor-showers"),
        ("taxes", {"chart": 1}, "It is on chart 3"),
        ("taxes", {"adds": {"assets": {"resources": {"gold": 1}}}}, "no resource 'gold'"),
    ],
)
def test_a_faulty_condition_is_refused(meteors, name, details, problem):
    mod = Mod("faulty")
    mod.component("condition", name, **details)
    for make in (Blueprint, load):
        with pytest.raises(Error, match=problem):
            make(mods=[meteors, mod])


# The loan.


def test_a_loan_is_secret_and_is_repaid_before_the_scoring():
    state = scene(game=load(mods=[gallery.mod("loan")]), round=12)
    bank, events = state.bank, play(state, "borrow 20")
    assert (state.money(0), state.bank, state.extra["debt"]) == (40, bank - 20, [30, 0])
    assert refused(state, "borrow 10") == "loan.borrow"
    assert not any(narrate(events, 1))
    assert state.view(1).position.extra["debt"] == [0, 0]
    pass_until(state, lambda state: False)
    assert (held(state, "mc"), state.extra["debt"], state.bank) == ([10, 20], [0, 0], bank + 10)


def test_what_cannot_be_repaid_costs_points():
    state = scene(game=load(mods=[gallery.mod("loan")]), round=12, mc=1)
    play(state, "borrow 10")
    told = [event.text for event in pass_until(state, lambda state: False)]
    assert (state.money(0), state.result().breakdown[0]["unpaid debt"]) == (0, -4)
    assert [text for text in told if "unpaid debt" in text] == ["Red scores -4 for unpaid debt."]


# Verbs.


def test_goods_come_from_a_pool_that_runs_out():
    state = scene(game=load(mods=[Mod("none")]))
    oil = state.pool["oil"]
    assert [state.gain(1, 99, "oil"), state.gain(0, 1, "oil")] == [oil, 0]
    assert state.gain(0, 1, "wood") == 0  # It is not in this scenario.
    state.pay(1, 2, "oil")
    assert (state.edited({}).pool["oil"], state.holds(0)) == (2, 20)
    assert load("sags", mods=[Mod("none")]).initial_state().gain(0, 5) == 0


def test_emptying_the_bank_wins_sol_e_ter_but_not_during_the_scoring():
    mod = doing(lambda state: state.gain(0, 999))

    @mod.at("game end")
    def windfall(state, seat):
        state.gain(seat, 999)

    game = load("sol-e-ter", mods=[mod])
    state, late = scene(game=game), scene(game=game, round=12)
    play(state, "go")
    pass_until(late, lambda state: False)
    assert (state.result().winners, late.result().winners, late.bank) == ((0,), (), 0)


def test_actions_can_be_paid_and_gained_for_one_die():
    state = scene(game=load(mods=[doing(lambda state: None, cost={"actions": 1})]))
    assert (state.gain(0, 1, "actions"), state.gain(1, 1, "actions")) == (1, 0)
    play(state, "go", "subvention", "go")
    assert (refused(state, "trade"), refused(state, "go")) == ("action.count", "test.go")
    play(state, "done")
    assert state.holds(1, "actions") == 2


def test_units_are_moved_added_hit_healed_and_removed():
    state = scene("east.1 iron-mine 1 -", "east.2 oil-drill 1 1", game=load(mods=[Mod("none")]))
    state.move(0, "scientist1", "east.1")
    assert state.control["east.1"] == 0
    state.hit(0, "scientist1")
    assert "east.1" not in state.control
    with pytest.raises(Error, match="already holds a unit"):
        state.add_unit(1, "scientist", "east.1")
    with pytest.raises(Error, match="An opponent controls"):
        state.move(0, "scientist1", "east.2")
    state.move(0, "scientist1", "west")
    assert state.units[0]["scientist1"].fallen
    state.heal(0, "scientist1")
    spare = state.game.pack.pieces.motorized
    names = [state.add_unit(1, "motorized", "east") for _ in range(spare + 1)]
    assert (names[0], names[-1]) == ("motorized1", None)
    state.remove_unit(1, "motorized1")
    again = state.edited({})
    assert (again.units[0]["scientist1"].active, len(again.units[1])) == (True, spare - 1)


def test_a_price_moves_by_the_book_and_may_crash():
    state = scene(game=load(mods=[doing(lambda state: state.move_price("oil", 3))]), oil=2)
    state = state.edited({"prices.oil": 9})
    play(state, "go")
    assert (state.prices["oil"], state.screens[0]["oil"], state.money(0)) == (2, 0, 24)


def test_an_explore_is_called_off_when_its_unit_is_lost():
    mod = doing(lambda state: state.remove_unit(0, "scientist1"), after="explore.draw")
    state = scene(game=load(mods=[mod]), die=1)
    play(state, "explore with scientist1", "draw b01")
    assert (state.task.step, state.hex_deck.bottom) == ("act", ("b01",))


def test_nobody_steps_into_a_new_building_that_a_mod_has_filled():
    mod = doing(lambda state: state.add_unit(0, "scientist", "west.1"), after="construct.cost")
    state = scene(game=load(mods=[mod]))
    play(state, "construct iron-mine 1 at west.1")
    assert (state.task.step, state.occupants) == ("act", {"west.1": (0, "scientist2")})


def test_an_offer_lapses_but_a_bid_binds():
    mod = doing(lambda state: state.pay(0, state.holds(0)), after="deal.offer")
    state = scene(game=load(mods=[mod]))
    play(state, "offer blue 5mc for nothing")
    assert (state.task.step, state.offer, held(state, "mc")) == ("act", None, [0, 20])
    mod = doing(lambda state: state.pay(0, state.holds(0)), after="sags.law")
    state = scene(game=load(mods=[mod], law_enforcement=True))
    play(state, "bid 3 to rule Ships may heal.")
    assert (state.task.step, state.money(0)) == ("auction", 3)


def test_a_verb_that_is_misused_names_the_rule():
    state = scene(game=load(mods=[doing(lambda state: state.move(0, "scientist1", "moon"))]))
    with pytest.raises(ModError, match=r"test\.go failed.*'moon'"):
        play(state, "go")


# Endings, bans and actions at the game's own steps.


def test_an_ending_is_at_once_and_may_name_the_winner():
    mod = ending(lambda state: state.money(0) > 20, winners=lambda state: [1])
    state = scene("west.1 iron-mine 1 0", game=load(mods=[mod]))
    events = play(state, "subvention")
    assert (state.result().ending, state.result().winners) == ("test.enough", (1,))
    assert (events[-1].text, [e.rule for e in events].count("test.enough")) == ("Blue wins.", 1)


def test_an_ending_waits_for_the_set_up_and_for_every_hit():
    state = load(mods=[ending(lambda state: True)]).initial_state()
    pass_until(state, lambda state: False)
    assert [len(units) for units in state.units] == [1, 1]
    game = load(mods=[ending(lambda state: not state.units[0]["scientist1"].active)])
    state = scene(game=game, hexagons=STORMY, units=["0 scientist1 storm", "1 scientist1 storm"])
    play(state, "done", "fire storm", "done")
    assert (state.ending, state.units[1]["scientist1"].active) == ("test.enough", False)


def test_a_decision_whose_every_way_is_banned_is_passed_over():
    state = load(turns=2, mods=[banning("exhaust")]).initial_state()
    pass_until(state, lambda state: False)
    assert (state.round, state.exhausted) == (2, ())


def test_a_mods_action_keeps_a_decision_open():
    game = load(mods=[doing(lambda state: None, step="recruit")])
    state = game.initial_state()
    pass_until(state, lambda state: state.task.step == "recruit")
    assert list(map(str, state.edited({}).legal_actions())) == ["done", "go"]
    assert words(board_of(state, state.to_act))


def test_the_draft_goes_round_banned_sections():
    entries = load().pack.conditions
    mod = banning("mark", lambda action: entries[action.condition].chart > 1)
    match = pbgames.load("living-planet", scenario="sags", turns=1, mods=[mod]).new_match(seed=1)
    play_out(match, "heuristic")
    assert [entries[name].chart for name in match.state.blueprint.conditions] == [1, 1, 1]


# Campaigns.


def test_a_campaign_counts_a_game_with_mods(meteors, planet, tmp_path):
    campaign, mod = Campaign(tmp_path / "ours.json"), ending(lambda s: True, winners=lambda s: [1])
    for name in ("Red", "Blue"):
        campaign.join(name)
    match = campaign.new_match(["Red", "Blue"], seed=1, scenario=planet, mods=[mod])
    play_out(match, "heuristic")
    result = campaign.record(match)
    assert (result.ranks, result.code) == ({"Red": 2, "Blue": 1}, match.state.blueprint.code)
    assert "Meteor Showers" in Campaign(campaign.path).results[0].conditions
    typed = campaign.enter({"Red": 1, "Blue": 2}, "Verdigris", code=planet.code)
    assert typed.conditions == ("Trading taxes", "A mod's condition")
    with pytest.raises(ModError, match="does not fit Living Planet"):
        campaign.new_match(["Red", "Blue"], mods=[banning("fly")])
    book = CampaignBook(campaign, mods=[meteors])
    book._tabs.value, book._code.value = "Next game", planet.code
    book._guard(book._play)()
    assert (book.table.match.game.scenario.conditions, book.errors) == (planet.conditions, [])
    book.close()


# Pauses.


@pytest.mark.parametrize(
    ("last_round", "options"),
    [(2, {"scenario": "industria"}), (None, {"scenario": "maelstrom-zero"})],
)
def test_it_can_be_paused_anywhere(last_round, options):
    game = busy_game("living-planet", last_round, max_rounds=2, **options)
    check(game, games=1, kit=checks_kit(game.id))


def test_the_board_offers_nothing_of_its_own_in_a_pause():
    game = busy_game("living-planet", scenario="sags", turns=1, one_in=2, law_enforcement=True)
    state, rng, phases = game.initial_state(), Random(1), set()
    while state.to_act is not None:
        stage = "draft" if state.draft else state.phase, state.task.step, state.to_act
        if state.paused and stage not in phases:
            phases.add(stage)
            board = board_of(state, max(0, state.to_act))
            own = [t for t in offered(board) if getattr(t, "kind", "") not in ("heat", "chart")]
            assert not (own or board.offers_luck or board.hint())
        state.apply(random_action(state, rng))
    assert {"draft", "setup", "cards", "production", "actions"} <= {stage[0] for stage in phases}


@pytest.mark.parametrize(("earlier", "ending"), [(1, None), (2, "depression.third-crash")])
def test_the_third_crash_ends_the_game(earlier, ending):
    mods = [gallery.mod("depression"), doing(lambda state: state.move_price("oil", 3))]
    state = scene(game=load(mods=mods), crashes=((1, "iron"),) * earlier).edited({"prices.oil": 9})
    play(state, "go")
    assert (state.result().ending if state.to_act is None else None) == ending
