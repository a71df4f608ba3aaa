"""The turn, its secrets, and deals."""

from random import Random

import pbgames
from tests.living_planet.scenes import give, held, load, pass_until, play, refused, scene


def at_the_cards(**options):
    state = pbgames.load("living-planet", **options).initial_state()
    play(state, "leader red")
    pass_until(state, lambda s: s.phase == "cards")
    return state


def test_cards_set_the_dice_and_the_leader_orders_them():
    state = at_the_cards()
    play(state, "card 2", "card 5", "roll green 4", "roll yellow 4", "double oil")
    assert refused(state, "order red red green yellow") == "turn.order"
    play(state, "order green blue yellow red")
    assert (state.dice, state.doubled) == ([2, 5, 4, 4], ("oil",))
    assert (state.to_act, state.resolved) == (1, 1)  # The neutral die had no actions.
    play(state, "done", "done")
    assert refused(state, "exhaust mycelium") == "turn.exhaustion"
    play(state, "exhaust iron")
    assert (state.round, state.leader, state.pool["iron"], state.doubled) == (2, 1, 7, ())
    assert refused(state, "card 2") == "turn.cards"


def test_all_cards_come_back_for_turn_seven():
    state = at_the_cards()
    pass_until(state, lambda s: s.round == 6)
    assert list(map(len, state.hands)) == [1] * 4
    pass_until(state, lambda s: s.round == 7)
    assert list(map(len, state.hands)) == [6] * 4


def test_a_chosen_card_is_secret_until_all_have_chosen():
    matches = []
    for card in (1, 6):
        match = load("base").new_match(seed=1, start=scene(game=load("base")))
        while match.state.task.step != "card":
            match.play(match.state.legal_actions()[-1])
        assert match.state.private_decision
        match.play(f"card {card}")
        matches.append(match)
    one, other = matches
    assert one.state.view(1) == other.state.view(1) and one.events_for(1) == other.events_for(1)
    assert one.state.view(0) != other.state.view(0)


def test_screens_are_secret_until_the_end():
    one, other = (scene(game=load(players=3)) for _ in range(2))
    give(one, 1, oil=2, mc=40)
    give(other, 2, oil=2, mc=40)
    assert one.view(0) == other.view(0) and one.view(0).scores() == (4, 0, 0)
    assert len({tuple(held(one.view(0).sample(Random(n)), "oil")) for n in range(20)}) > 1
    pass_until(one, lambda s: False)
    assert one.view(0).scores() == one.scores() == (4, 8, 4)


def test_a_deal_changes_hands_only_if_it_is_accepted():
    state = scene(iron=2)
    assert refused(state, "offer blue 3iron for 1mc") == "deal.offer"
    play(state, "offer blue 2iron for 1oil")
    assert refused(state, "accept") == "deal.offer"
    play(state, "decline", "offer blue 2iron+1mc for 9mc", "accept")
    assert held(state, "iron") == [0, 2] and held(state, "mc") == [28, 12]
    assert (state.to_act, state.taken) == (0, ())


def test_anyone_may_bribe_the_leader_before_the_order():
    state = at_the_cards(negotiation="on")
    assert refused(state, "offer blue 1mc for nothing") == "deal.timing"
    play(state, "card 5", "card 5", "roll green 4", "roll yellow 4")
    play(state, "offer red 3mc for nothing", "accept", "done")
    assert held(state, "mc") == [23, 17] and state.task.step == "order"


def test_the_base_game_has_no_deals():
    state = scene(game=load("base"))
    assert not state.open_actions() and refused(state, "offer blue 1mc for nothing") == "deal.offer"


def test_scoring_rounds_money_down_and_shares_a_tie():
    state = scene("west.1 iron-mine 6 1", "west.2 spaceport 0 -", mc=34, oil=3, round=12)
    pass_until(state, lambda s: False)
    result = state.result()
    assert (result.scores, result.winners, result.ending) == ((6, 6), (0, 1), "end.turns")


def test_a_vanished_resource_ends_the_game_only_by_option():
    for wanted, turn in ((True, 8), (False, 12)):
        state = at_the_cards(end_when_exhausted=wanted)
        pass_until(state, lambda s: False)  # This always exhausts Iron while there is any.
        assert state.round == turn
