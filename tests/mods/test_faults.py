"""A mod that goes wrong is named, with its own line, and harms nothing."""

import pytest

import pbgames
from pbgames import Mod, ModError
from tests.mods.scenes import game_with, siege, start_with


def fault_of(mod, *actions):
    """The last action fails. The position, and the match's history, stay as they were."""
    match = game_with(mod).new_match(1)
    for action in actions[:-1]:
        match.play(action)
    state = match.state
    before = state.to_dict()
    with pytest.raises(ModError) as caught:
        state.apply(actions[-1])
    assert state.to_dict() == match.state.to_dict() == before
    assert state.legal_actions() == match.state.legal_actions()
    assert len(str(caught.value).splitlines()) == 2
    return str(caught.value)


def divides(state, seat):
    state.gain(seat, 5)
    state.gain(seat, 1 // 0)


def overspends(state, seat):
    state.pay(seat, 99)


def goes_below_zero(state, seat):
    state.enforcer.tech = -1


def forges_a_card(state, seat):
    state.deck["luck"] += 1  # In place, in a table that copies share.


def leaves_the_ship(state, seat):
    state.enforcer.area = "moon"


def misspells(state, seat):
    state.extra["cuont"] += 1


def invents_a_field(state, seat):
    state.extra["walls"] = 1


def invents_an_attribute(state, seat):
    state.walls = 1


def halves(state, seat):
    state.extra["count"] = 1 / 2


def stores_an_object(state, seat):
    state.extra["count"] = {state.enforcer.area}


def recurses(state, seat):
    recurses(state, seat)


def plays(state, seat):
    state.apply("end")


def returns_a_number(state, seat):
    return 3


@pytest.mark.parametrize(
    ("function", "cause", "line"),
    [
        (divides, "raised ZeroDivisionError", "state.gain(seat, 1 // 0)"),
        (overspends, "Red cannot pay 99 tech", "state.pay(seat, 99)"),
        (goes_below_zero, "impossible position", "def goes_below_zero"),
        (forges_a_card, "7 luck cards", "def forges_a_card"),
        (leaves_the_ship, "impossible position", "def leaves_the_ship"),
        (misspells, "Did you mean 'count'", 'state.extra["cuont"]'),
        (invents_a_field, "mod.field", "def invents_a_field"),
        (invents_an_attribute, "state.walls", "def invents_an_attribute"),
        (halves, "began as a whole number", "def halves"),
        (stores_an_object, "may hold only", "def stores_an_object"),
        (recurses, "calls itself", "recurses(state, seat)"),
        (plays, "cannot play an action", 'state.apply("end")'),
        (returns_a_number, "returned 3", "def returns_a_number"),
    ],
)
@pytest.mark.parametrize("as_trigger", [False, True])
def test_a_rule_that_goes_wrong(function, cause, line, as_trigger):
    mod = Mod("bad")
    mod.field("count", 0)
    (mod.at("turn end") if as_trigger else mod.action("try"))(function)
    first, second = fault_of(mod, "end" if as_trigger else "try").splitlines()
    assert first.startswith(f"The rule bad.{function.__name__.replace('_', '-')} ")
    assert cause in first
    assert "test_faults.py" in second and line in second


def test_the_rule_that_broke_the_position_is_blamed_and_not_the_last():
    mod = Mod("bad")
    mod.at("turn end")(forges_a_card)

    @mod.at("turn end")
    def innocent(state, seat):
        state.gain(seat, 1)

    assert fault_of(mod, "end").startswith("The rule bad.forges-a-card ")


def test_triggers_that_set_each_other_off():
    mod = Mod("bad")

    @mod.after("turn.end", "bad.echo")
    def echo(state, event):
        return "Again."

    assert "bad.echo goes on for ever" in fault_of(mod, "end")


def test_a_roll_that_always_asks_for_another():
    mod = Mod("bad")

    @mod.roll([1, 2])
    def again(state, seat, face):
        again.ask(state)

    @mod.action("start")
    def start(state, seat):
        again.ask(state)

    match = game_with(mod).new_match(1)
    with pytest.raises(ModError, match=r"bad\.again goes on for ever"):
        match.play("start")
    assert match.node.depth == 0


def test_a_ban_that_leaves_no_move():
    mod = Mod("bad")

    @mod.forbid
    def everything(state, seat, action):
        return seat == 1

    assert "bad.everything leaves Blue with no move" in fault_of(mod, "end")


def test_a_roll_when_the_game_is_over():
    mod = Mod("bad")
    die = mod.roll([1])(on_face)

    @mod.at("game end")
    def late(state):
        die.ask(state)

    state = start_with(mod, max_rounds=1)
    state.apply("end")
    with pytest.raises(ModError, match=r"bad\.late asks for a roll"):
        state.apply("end")


def on_face(state, seat, face):
    pass


def asks_for_scores(state, seat):
    return max(state.scores())


def changes(state, seat):
    state.enforcer.tech += 1
    return 0


def forgets_to_return(state, seat):
    pass


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (asks_for_scores, "calls itself without end"),
        (changes, "changed the position"),
        (forgets_to_return, "returned None"),
    ],
)
def test_a_score_that_goes_wrong(function, cause):
    mod = Mod("bad")
    mod.score(function)
    state = start_with(mod)
    before = state.to_dict()
    with pytest.raises(ModError, match=cause):
        state.scores()
    assert state.to_dict() == before


def test_an_override_that_goes_wrong_is_named_by_its_own_id():
    mod = Mod("bad")

    @mod.override("score.tech")
    def vague(standard, state, seat):
        return "lots"

    with pytest.raises(ModError, match=r"bad\.vague returned 'lots'"):
        start_with(mod).scores()


def rule(state, seat):
    pass


def on_event(state, event):
    pass


def with_area(state, seat, area):
    pass


def banning(state, seat, action):
    pass


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda m: Mod("My Mod"), "small letters"),
        (lambda m: m.at("round ends")(rule), "Did you mean 'round end'"),
        (lambda m: m.at(rule), "text in the brackets"),
        (lambda m: m.score(lambda state, seat: 1), "function with a name"),
        (lambda m: m.action("wall {area}", ["m1"])(rule), r"must take \(state, seat, area\)"),
        (lambda m: m.action("wall {area}")(with_area), "needs choices"),
        (lambda m: m.action("move {area}", ["m1"])(with_area), "would be taken for 'move"),
        (lambda m: m.action("wall {area}", ["m1"])(with_area), "would be taken for 'wall"),
        (lambda m: m.action("rest", cost={"teck": 1})(rule), "Did you mean 'tech'"),
        (lambda m: m.action("rest", step="lucky")(rule), "Did you mean 'luck'"),
        (lambda m: m.after("fight.teck")(on_event), "Did you mean 'fight.tech'"),
        (lambda m: m.forbid("mvoe")(banning), "Did you mean 'move'"),
        (lambda m: m.override("fight.teck")(rule), "Did you mean 'fight.tech'"),
        (lambda m: m.override("fight.tech")(rule), r"function of \(standard, state, roll\)"),
        (lambda m: m.field("walls", 0), "both have a field walls"),
        (lambda m: m.field("hand", 0, secret=True), "needs its values"),
        (lambda m: m.field("seen", set()), "may hold only"),
        (lambda m: m.marker("wals"), "Did you mean 'walls'"),
        (lambda m: m.component("card", "gun"), "search card"),
        (lambda m: m.component("search card", "gun", copys=2), "Did you mean 'copies'"),
        (lambda m: (m.score(rule), m.at("turn end")(rule)), "another rule called"),
    ],
)
def test_a_slip_is_caught_before_any_play(declare, cause):
    with pytest.raises(pbgames.Error, match=cause):
        declare(mod := Mod("slip"))
        game_with(siege(), mod)


@pytest.mark.parametrize("mods", ["siege", [siege], [siege(), siege()]])
def test_mods_are_a_list_of_different_mods(mods):
    with pytest.raises(pbgames.Error, match=r"list of pbgames\.Mod|Two mods"):
        pbgames.load("meepleship", mods=mods)


def test_a_wrong_attribute_is_met_with_the_right_ones():
    mod = Mod("bad")

    @mod.action("go")
    def go(state, seat):
        return state.enforcer.room

    assert "There is no attribute 'room'. The choices are area, tech" in fault_of(mod, "go")


def test_calling_a_roll_points_to_ask():
    mod = Mod("bad")

    @mod.roll([1, 2])
    def die(state, seat, face):
        pass

    @mod.action("go")
    def go(state, seat):
        die(state, seat)

    assert "Write die.ask(state, seat)." in fault_of(mod, "go")


def test_a_wrong_argument_to_a_decorator_is_met_with_the_right_ones():
    with pytest.raises(pbgames.Error, match=r"draw takes \(pile\).*'secret'"):
        Mod("bad").draw("deck", secret=True)
