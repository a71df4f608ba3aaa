"""The search deck and what it gives."""

from tests.meepleship.scenes import listed, load, play, refused, scene


def with_deck(**copies):
    none = dict.fromkeys(load().pack.deck.copies, 0)
    return load(pack={"deck": {"copies": none | copies}}, actions_per_turn=9)


def test_the_odds_of_a_draw_follow_the_cards_left():
    state = scene("m1")
    play(state, "search", "draw luck", "search")
    odds = {str(action): round(p * 39, 9) for action, p in state.chance_outcomes()}
    assert odds == {
        "draw spaceship": 8,
        "draw set-back": 12,
        "draw hyper-action": 6,
        "draw luck": 5,
        "draw laser": 4,
        "draw teleport": 4,
    }
    assert refused(scene("cooler"), "search") == "search.area"


def test_discards_make_the_next_draw_pile():
    state = scene("m1", game=with_deck(spaceship=1, luck=1))
    play(state, "search", "draw spaceship", "search")
    assert listed(state) == {"draw luck"}
    play(state, "draw luck", "search")
    assert listed(state) == {"draw spaceship"}


def test_an_empty_deck_comes_back_once_a_card_is_spent():
    state = scene("m1", game=with_deck(**{"set-back": 1}))
    play(state, "search", "draw set-back")
    assert refused(state, "search") == "search.empty"
    play(state, "discard")
    assert (state.enforcer.set_backs, state.actions) == (0, 9 - 1 - 2)
    play(state, "search")
    assert listed(state) == {"draw set-back"}


def test_trading_the_bonus_lasts_the_turn_and_is_done_once():
    state = scene("r1", 30, set_backs=2)
    assert refused(state, "discard") == "fight.first"
    play(state, "fight discarding", "roll 50")
    assert (state.foes, state.enforcer.set_backs, state.actions) == (25, 1, 2)
    assert refused(state, "fight discarding") == "set-back.fight"
    play(state, "fight", "roll 50", "end", "end", "fight", "roll 50")
    assert state.foes == 25 - 5 - 6


def test_hyper_action_comes_before_the_penalty():
    state = scene("r1", 5, cards=["hyper-action"], actions=1)
    play(state, "fight", "roll 20")
    assert listed(state) == {"hyper-action", "end"} and refused(state, "fight") == "turn.actions"
    play(state, "hyper-action", "fight", "roll 20")
    assert (state.meeples["r1"], state.mars, state.to_act) == (0, 0, 1)


def test_luck_is_decided_after_the_roll_and_the_second_roll_stands():
    state = scene("r1", 9, cards=["luck", "luck"])
    assert refused(state, "reroll") == "card.luck"
    play(state, "fight", "roll 10")
    assert listed(state) == {"keep", "reroll"} and state.mars == 0
    kept = state.copy()
    play(kept, "keep")
    assert kept.enforcers[0].probed and kept.enforcers[0].cards == ("luck", "luck")
    play(state, "reroll", "roll 20")
    assert (state.foes, state.actions, state.enforcer.cards) == (6, 2, ("luck",))
    assert "reroll" not in listed(state)


def test_luck_rerolls_a_meeple_roll():
    state = scene("m1", cards=["luck"])
    play(state, "move m2", "roll 90", "reroll", "roll 10")
    assert state.foes == 3


def test_lasers_add_up_on_every_fight_of_one_turn():
    state = scene("r1", 40, cards=["laser", "laser"])
    play(state, "laser", "fight", "roll 20", "laser", "fight", "roll 20")
    assert state.foes == 40 - 6 - 9
    play(state, "end", "end", "fight", "roll 20")
    assert state.foes == 25 - 3


def test_teleport_ignores_meeples_locks_and_anti_gravity():
    state = scene("anti-gravity", 4, tech=0, cards=["teleport"])
    assert refused(state, "teleport bridge") == "card.teleport"
    play(state, "teleport m4", "roll 10")
    assert (state.foes, state.meeples["anti-gravity"], state.actions) == (5, 4, 2)
    assert (state.enforcer.tech, state.enforcer.cards) == (0, ())
