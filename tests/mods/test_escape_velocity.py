"""Escape Velocity's gallery, its verbs and its kinds of component."""

import zlib
from random import Random

import pytest

import pbgames
from pbgames import Error, Mod
from pbgames.bots import play_out
from pbgames.conformance import check
from pbgames.escape_velocity import Space
from pbgames.escape_velocity.lessons.page import reference
from pbgames.escape_velocity.rules import arranging
from pbwidgets.boards.base import Sight
from pbwidgets.boards.escape_velocity import forms
from pbwidgets.boards.escape_velocity.board import EscapeVelocityBoard
from pbwidgets.boards.mods import places
from tests.conformance.checks import checks_kit, random_action
from tests.escape_velocity.scenes import aloft, earns, fill, moving, play, scene, store
from tests.escape_velocity.test_board import board_at, within_reach
from tests.mods import gallery
from tests.mods.busy import busy_game
from tests.widgets.driving import lit, press, table_for, tap

ID = "escape-velocity"


def listed(state):
    return list(map(str, state.legal_actions()))


def choosing(*mods, **settings):
    state = scene(mods=mods, **settings)
    arranging.begin_stage(state, 0, "choose")
    return state


def dealt(state):
    rng = Random(0)
    while state.to_act == pbgames.CHANCE and not state.paused:
        state.apply(state.random_outcome(rng))
    return state


def after(rule, effect):
    """A mod that does `effect(state)` after each line of a rule."""
    mod = Mod("meddling")

    @mod.after(rule)
    def meddle(state, event):
        effect(state)

    return mod


def broke(state):
    state.pay(0, state.holds(0))


# The gallery.


@pytest.mark.parametrize(("cash", "then"), [(5, [7, 20]), (20, [22, 22]), (21, [21, 22])])
def test_the_poorest_get_two_dollars_a_round(cash, then):
    state = scene(mods=[gallery.mod("welfare")])
    state.players[0].cash = cash
    state.apply("done")
    assert [player.cash for player in dealt(state).players] == then


def test_the_tug_is_chosen_in_secret_and_played_after_launch():
    state = choosing(gallery.mod("tugs"))
    aloft(state, "5:0", "mars", number=2)
    assert len(listed(state)) == 15  # Two of six.
    assert "choose launch tug" in set(map(str, within_reach(board_at(state))))
    state.apply("choose tug launch")
    assert state.view(1).position.players[0].cards == ()
    guesses = {state.view(1).sample(Random(n)).players[0].cards for n in range(30)}
    assert any("tug" in cards for cards in guesses)
    events = play(state, "choose build launch", "done", "done", "done")
    played = [event.text for event in events if " plays " in event.text]
    assert played == [
        "Blue plays Build.",
        "Red plays Launch.",
        "Blue plays Launch.",
        "Red plays Tug.",
    ]
    assert listed(state) == ["tow 2 to earth", "tow 2 to mars"]
    state.apply("tow 2 to mars")
    assert earns(state, "sell at mars from 2") == 21


def test_the_camera_draws_a_card_as_it_is_built():
    state = scene("build", hand="flyby-camera booster", mods=[gallery.mod("flybys")])
    play(state, "build flyby-camera at moon", "discard booster", "reveal depot/1")
    assert (state.players[0].unseen, state.task.what) == (("depot",), "build")


@pytest.mark.parametrize(("built", "dollars"), [("flyby-camera", 5), ("", 0)])
def test_the_camera_pays_its_owner_for_an_assist(built, dollars):
    state = moving("3:1", built=built, mods=[gallery.mod("flybys")])
    events = state.apply("fly 1 to 6:1")  # Three steps, by way of Earth at 4:1.
    assert "move.assist" in [event.rule for event in events]
    assert state.players[0].cash == 20 + dollars


@pytest.mark.parametrize("face", [5, 6])
def test_a_six_strands_the_shuttles(face):
    state = scene(mods=[gallery.mod("flares")])
    state.apply("done")
    assert [odds for _, odds in dealt(state).chance_outcomes()] == [1 / 6] * 6
    aloft(state, "5:0")
    play(state, f"sun {face}", *["choose build launch"] * 2, *["done"] * 4)
    assert state.task.step == "move"
    assert (listed(state) == ["done"]) == (face == 6)


# Components.


def test_an_action_card_is_held_from_the_start_to_the_end_of_its_turn():
    mod = Mod("lobby")
    card = mod.component("action card", "lobby", before="influence")

    @card.action("bribe", cost={"dollars": 4})
    def bribe(state, seat):
        """Bribe someone."""

    @card.at("turn end")
    def fee(state, seat):
        state.gain(seat, 1)

    state = choosing(mod)
    play(state, "choose lobby build", "choose influence build")
    assert state.prompt.startswith("Lobby:")
    assert earns(state, "bribe", "done") == -3
    assert state.why_not("bribe").reason == "That needs Lobby."
    assert (
        "Lobby is one more such card, played before Influence"
        in state.game.rules["round.order"].text
    )
    assert earns(state, "subsidize mars market 1", "done", "done") == 0


def test_the_books_cards_take_new_rules_and_keep_their_names():
    mod = Mod("extras")

    @mod.component("action card", "build", title="Other").effect
    def grant(state, seat):
        """Take $4."""
        state.gain(seat, 4)

    @mod.component("equipment", "booster", title="Other", level=2).score
    def prestige(state, seat):
        """It scores 7."""
        return 7

    state = choosing(mod, built="booster")
    assert earns(state, "choose build launch", "choose build launch") == 4
    assert [parts["prestige"] for parts in state.breakdown()] == [7, 0]
    assert reference(state.game)[-2].lines == [
        "Build†: Take $4.",
        "Booster†: equipment of level 2. Launch: one launch costs $6 less. It scores 7.",
    ]
    assert "It scores 7." in board_at(state).panel(0)


@pytest.mark.parametrize(
    ("kind", "name", "details", "said"),
    [
        ("equipment", "net", {"levle": 2}, "Did you mean 'level'"),
        ("equipment", "net", {"effects": {"incom": 2}}, "Did you mean 'income'"),
        ("action card", "tug", {"after": "build"}, "before"),
        ("action card", "tug", {"before": "biuld"}, "Did you mean 'build'"),
        ("action card", "launch", {"before": "build"}, "keep their order"),
        ("action card", "move", {}, "another id"),
    ],
)
def test_a_wrong_detail_is_named(kind, name, details, said):
    mod = Mod("slip")
    mod.component(kind, name, **details)
    with pytest.raises(Error, match=said):
        pbgames.load(ID, mods=[mod])


def test_the_editor_and_the_bot_take_up_a_new_card():
    game = gallery.variant("tugs", max_rounds=5)
    match = game.new_match(seed=1)
    step = next(each for each in forms.settings(match.state, 0) if each.label == "Step")
    step.write(data := {}, "tug")
    assert game.state_from_dict(data).prompt.startswith("Tug:")
    play_out(match, "heuristic")
    assert "tugs.tow" in [event.rule for event in match.events]


# Verbs.


def test_cubes_come_from_the_bag_and_keep_to_the_limits():
    state = scene(mods=[Mod("none")], warehouse_limit=1)
    assert [state.add_cube(0, "mars", 1) for _ in range(4)] == [True] * 3 + [False]
    assert [state.add_cube(0, "mars", "moon") for _ in range(2)] == [True, False]
    assert [state.add_cube(0, "mars", at) for at in ("ceres", "ceres orbit")] == [False, False]
    assert [state.add_cube(None, c, "mars market") for c in ("mars", "moon")] == [True, False]
    assert [state.remove_cube(0, "mars", "moon") for _ in range(2)] == [True, False]
    assert state.add_cube(0, "mars", "earth orbit")
    assert sum(state.add_cube(None, "mars", "venus survey") for _ in range(9)) == 12 - 5
    assert state.edited({}).cubes(0) == [*[("mars", 1)] * 3, ("mars", "earth orbit")]
    assert state.cubes(None) == [*[("mars", "venus survey")] * 7, ("mars", "mars market")]


def test_filling_a_market_returns_its_subsidy_and_may_end_the_game():
    state = scene("influence", mods=[Mod("none")])
    fill(state, venus=8, moon=8, mars=7)
    state.apply("subsidize mars market 8")
    state.add_cube(None, "mars", "mars market")
    assert (state.subsidies, state.subsidy_fund, state.ending) == ((), 3, "end.markets")


def test_cards_and_shares_stay_counted():
    state = scene(mods=[Mod("none")], built="depot@mars")
    state.discard_card(0, "depot", "mars")
    assert [state.take_card(1, "depot") for _ in range(3)] == [True, True, False]
    state.discard_card(1, "depot")
    state.pay(0, 2, "shares")
    assert state.gain(1, 5, "shares") == 2
    again = state.edited({})
    assert (again.players[1].hand, again.discards) == (("depot",), ("depot",))
    assert again.scores() == (20 + 80, 20 + 120)


def test_a_shuttle_that_is_moved_can_no_longer_stay_behind():
    state = moving("earth", mods=[Mod("none")])
    state.move(0, 1, (16, 3))
    state.move(0, 2, "mars")
    assert (state.fleet(0)[1].space, state.fleet(0)[2].surface) == (Space(16, 3), "mars")
    assert (state.why_not("fly 1 to 16:1"), state.why_not("fly 1 to 16:0").rule) == (
        None,
        "move.drive",
    )


@pytest.mark.parametrize(
    ("verb", "arguments", "said"),
    [
        ("move", (0, 0, "mars"), "no shuttle"),
        ("move", (0, 1, "marz"), "Did you mean 'mars'"),
        ("move", (0, 1, "40:0"), "The map has no space 40:0"),
        ("move", (0, 1, None), "Expected a space"),
        ("add_cube", (0, "red", 1), "no cube"),
        ("add_cube", (0, "mars", "moon orbit"), "no store of a seat"),
        ("remove_cube", (None, "mars", "mars"), "no store of the table"),
        ("discard_card", (0, "depot"), "Red has no Depot in hand"),
        ("take_card", (0, "depot"), "until every company"),
        ("draw_card", (None,), "needs a seat"),
    ],
)
def test_a_verb_says_what_is_wrong(verb, arguments, said):
    with pytest.raises(Error, match=said):
        getattr(pbgames.load(ID, mods=[Mod("none")]).initial_state(), verb)(*arguments)


# Half-done steps.


def test_a_card_that_can_no_longer_be_paid_for_goes_back_to_the_hand():
    mod = after("build.development", lambda state: state.remove_cube(0, "mars", "moon"))
    state = scene("build", hand="refinery booster depot relay", mods=[mod])
    store(state, "moon", "mars")
    state.apply("build refinery at moon")
    assert (len(state.players[0].hand), state.task.step, state.turn.project) == (4, "turn", None)


def test_an_offer_that_can_no_longer_be_met_lapses():
    state = scene(mods=[after("deal.offer", broke)])
    assert "lapses" in state.apply("offer $5 to 2 for stock:1")[-1].text
    assert (state.to_act, state.offer) == (0, None)


def test_a_bid_falls_to_the_cash_that_is_left():
    game = pbgames.load(ID, bid_turn_order=True, mods=[after("variant.bid", broke)])
    state = dealt(game.initial_state())
    play(state, "bid 5", "bid 1")
    assert (state.order, state.players[0].cash) == ((1, 0), 0)


def test_an_ending_stops_the_game_as_soon_as_a_payment_is_done():
    mod = Mod("patent")

    @mod.ending(winners=lambda state: [1])
    def filed(state):
        return "depot" not in state.players[0].hand

    state = scene("build", hand="depot booster relay", mods=[mod])
    play(state, "build depot at moon", "discard booster")
    assert state.to_act == 0
    assert state.apply("discard relay")[-1].text == "Blue wins."
    assert (state.result().ending, state.result().scores) == ("patent.filed", (125, 120))


# Where the game would compel a move, or pass a decision over.


@pytest.mark.parametrize(
    ("card", "verb"), [("influence", "subsidize"), ("survey", "survey"), ("research", "take")]
)
def test_a_compulsory_move_is_waived_if_it_is_banned(card, verb):
    mod = Mod("strike")

    @mod.forbid(verb)
    def strike(state, seat, action):
        return state.round == 1

    state = scene(card, mods=[mod])
    state.row, state.turn.opened = ("booster",), False
    assert "done" in listed(state) and not state.why_not("done")
    state.round = 2
    assert "done" not in listed(state) and state.why_not("done")


@pytest.mark.parametrize("step", ["move", "extract"])
def test_a_mods_action_is_offered_where_the_game_has_nothing_to_ask(step):
    mod = Mod("tips")

    @mod.action("tip", cost={"dollars": 20}, step=step)
    def tip(state, seat):
        pass

    state = scene(built="extractor@moon", mods=[mod])
    state.players[1].cash, state.planet_cards = 0, ("moon",)
    state.apply("done")
    assert (state.task.step, listed(state)) == (step, ["done", "tip"])
    state.apply("tip")
    assert state.round == 2


# Anywhere at all.


def meddler(game):
    """It uses one verb or another after every open line of the log."""
    mod = Mod("meddler")
    mod.component("action card", "idle", before="build")

    @mod.after(*game.rules)
    def meddle(state, event):
        if event.audience is not None or not state.agenda:
            return
        rng = Random(zlib.crc32(f"{event.text} {state.round}".encode()))
        seat = rng.choice(state.seats)
        match rng.randrange(7):
            case 0:
                good = rng.choice(["dollars", "shares"])
                state.pay(seat, state.holds(seat, good), good)
            case 1:
                state.gain(seat, 6, rng.choice(["dollars", "shares"]))
            case 2:
                state.move(seat, 1, rng.choice([*game.locations, *state.sky.values()]))
            case 3:
                state.add_cube(seat, "mars", rng.choice([1, "moon", "earth orbit", "ceres"]))
            case 4:
                for cube, place in state.cubes(owner := rng.choice([seat, None])):
                    state.remove_cube(owner, cube, place)
            case 5:
                state.draw_card(seat)
            case 6:
                for design, site in state.players[seat].equipment:
                    state.discard_card(seat, design, site)

    return mod


def test_the_verbs_are_safe_between_any_two_steps():
    game = pbgames.load(ID, ipo=True, bid_turn_order=True, max_rounds=2)
    check(game.variant(mods=[meddler(game)]), games=1, kit=checks_kit(ID))


@pytest.mark.parametrize("last_round", [None, 2])
def test_it_can_be_paused_anywhere(last_round):
    game = busy_game(ID, last_round, 2, ipo=True, bid_turn_order=True, max_rounds=2)
    check(game, games=1, kit=checks_kit(ID))


def test_a_sample_has_cards_for_all_who_have_chosen_while_paused():
    mod = Mod("omen")

    @mod.roll([1, 2])
    def omen(state, seat, face):
        pass

    @mod.after("round.choose")
    def consult(state, event):
        omen.ask(state)

    state = choosing(mod)
    for action, held in (("choose build launch", [2, 0]), ("choose survey build", [2, 2])):
        state.apply(action)
        assert [len(p.cards) for p in state.view(None).sample(Random(0)).players] == held
        state.apply("omen 1")


def test_locations_and_spaces_can_be_aimed_at_and_marked():
    mod = Mod("buoys")
    mod.field("buoys", ())
    mod.marker("buoys", "Buoy")

    @mod.action("buoy {place}", ["moon", "9:2", Space(12, 5)])
    def buoy(state, seat, place):
        state.extra["buoys"] += (place,)

    table = table_for(scene(mods=[mod]).edited({}), ["human", "human"])
    for place in ("moon", "9:2", "12:5"):
        press(table, "Buoy…")
        assert sorted(lit(table)) == ["buoy 12:5", "buoy 9:2", "buoy moon"]
        tap(table, f"buoy {place}")
    tags = [table._canvas.scene[layer].labels for layer in (places.LAYER, places.MAP_LAYER)]
    assert [[label.text[0] for label in labels] for labels in tags] == [["B"], ["B", "B"]]


def draw_when_paused(game, seed):
    state, rng, board = game.initial_state(), Random(seed), EscapeVelocityBoard()
    while state.to_act is not None:
        for seat in (*state.seats, None) if state.paused else ():
            board.look(Sight(state.view(seat).position, seat, acting=seat == state.to_act))
            board.draw()
            assert not board.controls() and not board.hint() and not board.pointer.doing
        state.apply(random_action(state, rng))


def test_the_board_offers_nothing_of_its_own_while_paused():
    draw_when_paused(busy_game(ID, max_rounds=1, bid_turn_order=True), 3)


def after_a_launch(cash):
    state = scene(mods=[gallery.mod("mishaps")], cash=cash)
    state.supply["mars"] -= 1
    state.waiting["mars"] += 1
    play(state, "launch 1 with mars")
    assert len(state.chance_outcomes()) == 6
    return state


def test_a_mishap_comes_on_a_1_and_takes_5_dollars_or_the_cargo():
    state = after_a_launch(40)
    assert not (lucky := state.copy()).apply("countdown 2")[1:] and not lucky.paused
    state.apply("countdown 1")
    assert listed(state) == ["cargo lost", "cargo saved"]
    assert earns(paying := state.copy(), "cargo saved") == -5
    assert earns(state, "cargo lost") == 0
    assert (paying.fleet(0)[1].colonist, state.fleet(0)[1].colonist) == ("mars", None)
    assert state.supply["mars"] == paying.supply["mars"] + 1
