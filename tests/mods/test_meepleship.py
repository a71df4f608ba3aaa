from random import Random

import pytest

import pbgames
from pbgames.conformance import check
from tests.conformance.checks import checks_kit
from tests.mods import gallery
from tests.mods.busy import busy_game


def at_an_alert(**changes):
    game = gallery.variant("barricades")
    area = game.ship.alerts[0]
    return game.initial_state().edited({"enforcers.0.area": area, **changes}), area


def test_a_barricade_takes_two_actions_and_is_marked():
    state, area = at_an_alert()
    state.apply(f"barricade {area}")
    assert state.actions == 1
    assert [(mark.label, mark.place) for mark in state.marks()] == [("Barricade", area)]
    assert state.why_not(f"barricade {area}").reason == "That costs 2 actions, and you have 1."


def test_a_barricaded_area_takes_no_red_alert_meeple():
    state, area = at_an_alert(mars=5)
    others = state.game.ship.alerts[1:]
    state.apply(f"barricade {area}")
    state = state.edited({f"meeples.{area}": 1})  # Left uncleared, it fills Mars.
    state = state.edited({"mars": state.game.pack.invasion.mars - 1})
    events = state.apply("end")
    assert state.meeples[area] == 1
    assert [state.meeples[other] for other in others] == [1] * 4
    assert "barricades.held-back" in [event.rule for event in events]


def test_the_airlock_card_vents_an_area_and_is_discarded():
    game = gallery.variant("airlock")
    here = min(game.ship.searchable - {"m1", "m2"})
    state = game.initial_state().edited({"enforcers.0.area": here, "meeples.m1": 4})
    state.apply("search")
    assert dict(state.chance_outcomes())[game.parse_action("draw airlock")] == 3 / 43
    state.apply("draw airlock")
    assert list(map(str, state.legal_actions())) == ["vent m1"]
    state.apply("vent m1")
    assert (state.meeples["m1"], state.deck["airlock"], state.discards["airlock"]) == (0, 2, 1)
    assert (state.to_act, state.actions) == (0, 2)


def test_a_kept_card_scores_and_its_action_keeps_a_spent_turn_open():
    mod = pbgames.Mod("rations")
    card = mod.component("search card", "ration", copies=2, kept=True, points=3)

    @card.action("eat")
    def eat(state, seat):
        state.discard_card(seat, "ration")
        state.gain(seat, 2, "actions")

    game = pbgames.load("meepleship", mods=[mod], actions_per_turn=1)
    state = game.initial_state().edited({"enforcers.0.area": min(game.ship.searchable)})
    assert state.why_not("eat").reason == "That needs Ration."
    state.apply("search")
    state.apply("draw ration")
    assert state.breakdown()[0]["cards"] == 3
    assert list(map(str, state.legal_actions())) == ["end", "eat"]
    state.apply("eat")
    assert (state.actions, state.enforcer.cards, state.discards["ration"]) == (2, (), 1)


def test_the_verbs_keep_the_cards_counted_and_the_rules_whole():
    state = gallery.variant("airlock").initial_state()
    assert [state.take_card(1, "laser") for _ in range(5)] == [True] * 4 + [False]
    state.discard_card(1, "laser")
    state.add_meeples("mars", state.game.pack.invasion.mars)
    state.move(1, "bridge")
    again = state.edited({})
    assert (again.enforcers[1].cards, again.discards["laser"]) == (("laser",) * 3, 1)
    assert (again.mars, again.saucers, again.enforcers[1].area) == (0, 1, "bridge")
    assert again.remove_meeples(again.game.ship.alerts[0], 9) == 1


def test_clearing_earth_by_a_mod_wins():
    mod = pbgames.Mod("nuke")

    @mod.action("nuke")
    def nuke(state, seat):
        state.remove_meeples("earth", 99)

    start = pbgames.load("meepleship", mods=[mod]).initial_state()
    state = start.edited({"enforcers.0.area": "earth", "meeples.earth": 6})
    state.apply("nuke")
    assert state.result().ending == "end.team"


@pytest.mark.parametrize(("players", "last_round"), [(1, None), (3, 3)])
def test_it_can_be_paused_anywhere(players, last_round):
    game = busy_game("meepleship", last_round, players=players, max_rounds=6)
    check(game, games=1, kit=checks_kit(game.id))


def test_targets_are_dealt_in_secret_and_no_two_alike():
    game = gallery.variant("targets", players=3)
    state = game.initial_state()
    told = state.apply("orders bridge")
    assert [event.audience for event in told] == [(0,)]
    left = ["orders probe-lab", "orders engine-room", "orders martian-bay"]
    assert [str(outcome) for outcome, _ in state.chance_outcomes()] == left
    state.apply("orders probe-lab")
    state.apply("orders engine-room")
    view = state.view(0)
    assert view.position.extra == {"target": ["bridge", None, None]}
    guesses = {tuple(view.sample(Random(seed)).extra["target"]) for seed in range(60)}
    assert len(guesses) == 3 * 2 and all(len(set(guess)) == 3 for guess in guesses)
    assert state.edited({"enforcers.0.timers": ["bridge"]}).breakdown()[0]["sabotage"] == 5
    with pytest.raises(pbgames.Error, match="More seats hold bridge"):
        state.edited({"extra.target.1": "bridge"})


def test_an_area_is_picked_clean_until_a_red_alert():
    state = gallery.variant("looting").initial_state()
    for action in ("move m1", "search", "draw laser"):
        state.apply(action)
    assert state.why_not("search").rule == "looting.nothing-left"
    state = state.edited({"mars": 5, "meeples.m1": 1})
    state.apply("end")
    assert state.extra["looted"] == ()


def test_check_names_a_trigger_that_never_ran():
    mod = pbgames.Mod("deaf")

    @mod.after("search.empty")
    def never(state, event):
        return "A refusal is no line of the log."

    @mod.at("turn start")
    def always(state, seat):
        return "A turn begins."

    passed = check(pbgames.load("meepleship", mods=[mod], max_rounds=3), games=1)
    assert passed.unseen == ["deaf.never"] and "deaf.never" in repr(passed)
