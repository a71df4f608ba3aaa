from collections import Counter
from random import Random

import pytest

import pbgames
from pbgames.bots import play_out, playing
from pbgames.core.play.chance import Deck


def luck(match):
    return [str(outcome.action) for node in match.node.path() for outcome in node.luck]


def finished(game, seed=1):
    match = game.new_match(seed)
    play_out(match, "random")
    return match


def test_another_move_after_undo_makes_a_branch_and_loses_nothing(toy):
    match = toy.new_match(seed=1)
    match.play("bid 0")
    first = match.node
    match.undo()
    match.play("bid 1")
    assert match.root.children == [first, match.node]
    match.undo()
    match.redo()
    assert str(match.node.action) == "bid 1"
    match.undo()
    match.play("bid 0")
    assert match.node is first and len(match.root.children) == 2


def test_goto_makes_that_line_the_one_that_redo_follows(toy):
    match = finished(toy)
    end = match.node
    match.goto(match.root)
    match.play(next(a for a in match.state.legal_actions() if a != end.path()[1].action))
    match.goto(end.path()[2])
    assert match.line() == end.path()


def test_an_illegal_move_changes_nothing(toy):
    match = toy.new_match(seed=1)
    with pytest.raises(pbgames.IllegalAction) as raised:
        match.play("bid 5")
    assert raised.value.rule == "bid" and match.node is match.root and not match.root.children


def test_the_state_of_a_match_is_a_copy(toy):
    match = toy.new_match(seed=1)
    match.state.apply("bid 1")
    assert match.state == toy.initial_state()


def test_luck_does_not_depend_on_the_players_choices(toy):
    match = finished(toy)
    first = luck(match)
    match.goto(match.root)
    play_out(match, lambda view, actions, rng: actions[-1])
    assert luck(match) == first != luck(finished(toy, seed=2))


def test_a_loaded_die_keeps_its_odds_and_each_shuffle_deals_every_card(toy):
    drawn = luck(finished(toy.variant(rounds=1200)))
    rolls, cards = Counter(drawn[::2]), drawn[1::2]
    assert abs(rolls["roll 1"] - 900) < 4 * 15  # Four standard deviations.
    deals = {tuple(cards[i : i + 3]) for i in range(0, 1200, 3)}
    assert len(deals) == 6 and all(len(set(deal)) == 3 for deal in deals)


def test_removing_a_card_leaves_the_others_in_order(toy):
    whole, short = (luck(finished(toy.variant(cards=n, rounds=n)))[1::2] for n in (48, 47))
    assert [card for card in whole if card != "draw 47"] == short


def test_manual_chance_waits_and_can_be_left_to_luck(toy):
    auto, manual = toy.new_match(seed=3), toy.new_match(seed=3, chance="manual")
    for match in (auto, manual):
        match.play("bid 0")
        match.play("bid 0")
    assert manual.state.to_act == pbgames.CHANCE and manual.state.chance_key == "die"
    assert [(str(a), p) for a, p in manual.state.chance_outcomes()] == [
        ("roll 1", 0.75),
        ("roll 2", 0.25),
    ]
    assert manual.state.why_not("roll 6").rule == "play.chance"
    manual.roll()
    manual.roll()
    assert manual.state == auto.state


def test_a_sealed_choice_is_covered_until_all_have_chosen(toy):
    match = toy.new_match(seed=1)
    match.play("bid 1")
    assert [[e.text for e in match.events_for(s)] for s in (0, 1)] == [["Bids 1."], ["Bids."]]
    match.play("bid 0")
    assert match.events_for(1)[0].text == "Bids 1."


def test_an_offer_is_answered_out_of_turn(toy):
    match = toy.new_match(seed=1)
    for action in ("bid 1", "bid 0", "offer 2"):
        match.play(action)
    assert match.state.to_act == 1
    match.play("say accept")
    assert (match.state.to_act, match.state.scores()[1]) == (0, 2)


def test_a_team_wins_or_loses_together(toy):
    assert finished(toy.variant(pack={"target": 5})).state.result().winners == (0, 1)
    assert finished(toy.variant(pack={"target": 99})).state.result().winners == ()


def test_a_match_can_start_from_another_variants_position(toy):
    start = toy.initial_state()
    start.apply("bid 1")
    match = toy.variant(rounds=1).new_match(start=start, names=["Åse", "李"])
    play_out(match, "random")
    assert match.state.round == 1 and match.names == ("Åse", "李") and start.to_act == 1


def test_bots_that_never_end_a_round_are_reported(toy, monkeypatch):
    def haggler(view, actions, rng):
        return view.open_actions()[0].example if view.open_actions() else actions[0]

    monkeypatch.setattr(playing, "ROUND_BUDGET", 50)
    with pytest.raises(pbgames.Error, match="Round 1 has stalled"):
        play_out(toy.new_match(seed=1), haggler)


def test_a_deck_gives_its_top_then_its_middle_then_its_bottom():
    deck = Deck(("a", "b", "c")).with_top("b").with_bottom(["z", "y"])
    order = []
    while deck:
        order.append(deck.next_cards)
        deck = deck.without(deck.next_cards[-1])
    assert order == [("b",), ("a", "c"), ("a",), ("z",), ("y",)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda game: game.new_match(names=["A"]), "2 names"),
        (lambda game: game.new_match(names="AB"), "2 names"),
        (lambda game: game.new_match(names=["A", "A"]), "Two players are called 'A'"),
        (lambda game: game.new_match(names=["A", " "]), "1 to 100 characters"),
        (lambda game: game.new_match(seed="7"), "whole number"),
        (lambda game: game.new_match(chance="loaded"), "'auto' or 'manual'"),
        (lambda game: game.new_match(start=game.initial_state().view(0).position), "full position"),
        (lambda game: game.new_match().undo(), "nothing to undo"),
        (lambda game: game.new_match().redo(), "nothing to redo"),
        (lambda game: game.new_match().roll(), "No roll"),
        (lambda game: game.new_match().goto(game.new_match().node), "not a step of this match"),
        (lambda game: game.new_match().events_for(2), "no seat 2"),
        (lambda game: game.new_match().play(None), "Expected an action"),
        (lambda game: game.new_match().play("bed 1"), "Did you mean 'bid'"),
        (lambda game: game.new_match().play("bid"), "Write it as 'bid AMOUNT'"),
        (lambda game: game.new_match().state.result(), "not over"),
        (lambda game: play_out(game.new_match(), "randum"), "Did you mean 'random'"),
        (lambda game: play_out(game.new_match(), ["random"]), "2 bots, not 1"),
    ],
)
def test_mistakes_get_a_clear_error(toy, mistake, message):
    with pytest.raises(pbgames.Error, match=message):
        mistake(toy)


def test_a_random_outcome_follows_the_odds():
    """The Meepleship deck has 12 Set-Backs in 40 cards, and its die ten equal faces."""
    start = pbgames.load("meepleship").initial_state().edited({"enforcers.0.area": "m1"})
    for action, outcome, odds in [("search", "draw set-back", 0.3), ("move m2", "roll 100", 0.1)]:
        state, rng = start.copy(), Random(1)
        state.apply(action)
        drawn = [str(state.random_outcome(rng)) for _ in range(4000)]
        assert drawn.count(outcome) / 4000 == pytest.approx(odds, abs=0.025)
    with pytest.raises(pbgames.Error, match="No roll or draw is due"):
        start.random_outcome(rng)
