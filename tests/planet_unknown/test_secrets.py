from random import Random

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.planet_unknown.position.effects import ChooseCard
from tests.planet_unknown.scenes import choosing, end_game, kept, play, play_until


def test_a_turn_stays_hidden_until_everyone_is_ready():
    game = pbgames.load("planet-unknown", players=3)
    one, other = game.new_match(seed=1), game.new_match(seed=1)
    for match, pick in ((one, 0), (other, -1)):
        match.play("station 0")
        while match.state.to_act == 0:
            match.play(match.state.legal_actions()[pick])
    assert one.state.view(0) != other.state.view(0)
    for seat in (1, 2, None):
        assert one.state.view(seat) == other.state.view(seat)
        assert one.events_for(seat) == other.events_for(seat)
    tile = one.state.players[0].planet.tiles[0].tile.title
    assert one.state.view(1).sample(Random(0)).players[0].planet.tiles
    play_out(one, "random", rounds=1)
    assert any(f"Red places {tile}" in event.text for event in one.events_for(1))


def test_the_civ_deal_is_told_to_nobody():
    match = pbgames.load("planet-unknown").new_match(seed=1)
    names = {card.name for card in match.game.pack.civ_cards.values()}
    for seat in (0, 1, None):
        assert not any(name in event.text for event in match.events_for(seat) for name in names)
    decks = {match.state.view(0).sample(Random(i)).civ_decks[0] for i in range(200)}
    assert {card for deck in decks for card in deck} == set(match.game.components.ranks[1])


def with_deck(*cards):
    state = choosing(cards[0])
    state.civ_decks = (cards, *state.civ_decks[1:])
    return state


def test_an_end_game_card_is_secret_until_the_end():
    one, other = with_deck(1, 6, 7), with_deck(2, 7, 29)
    (told, *_) = play(one, "keep 6")
    play(other, "keep 7")
    assert one.view(1) == other.view(1)
    assert "Holiday" in told.text and "Holiday" not in told.cover
    assert one.view(1).scores()[0] == one.scores()[0] - 1
    guesses = {kept(one.view(1).sample(Random(i)))[0] for i in range(60)}
    assert guesses == {6, 7, 29, 33}  # The End Game cards of rank 1.
    end_game(one)
    assert one.view(1).scores() == one.scores()


def test_a_seat_remembers_the_deck_that_it_saw():
    state = with_deck(1, 6, 7, 29)
    state.players[1].later = (ChooseCard(1),)
    play(state, "keep 6", "keep 7")
    samples = [state.view(0).sample(Random(i)) for i in range(40)]
    assert {(kept(s)[1], s.civ_decks[0]) for s in samples} == {(7, (1, 29)), (29, (1, 7))}
    # The second to look never saw card 6, but knows what it left behind.
    samples = [state.view(1).sample(Random(i)) for i in range(40)]
    assert {(kept(s)[0], s.civ_decks[0]) for s in samples} == {(6, (1, 29)), (33, (1, 29))}


def test_a_view_is_fixed_when_taken_and_cannot_be_played_on():
    state = with_deck(1, 6, 7)
    view, expected = state.view(0), state.copy().view(0).to_dict()
    play_until(state, lambda s: s.round == 3)
    assert view.to_dict() == expected
    with pytest.raises(pbgames.Error, match="sample"):
        view.position.apply("keep 1")
