"""What must hold at every moment of every game. The tests, and any soak, call these."""

import importlib
import json
import math
from random import Random

import pytest

import pbgames
from pbgames import CHANCE
from pbgames.core.play.events import narrate

MOST_STEPS = 100_000
SAMPLED = 6  # How many actions of a long list are tried at one position.


def kit_of(game_id):
    return importlib.import_module(f"tests.conformance.kits.{game_id.replace('-', '_')}")


def some(items, rng):
    return [items[i] for i in rng.sample(range(len(items)), min(SAMPLED, len(items)))]


def random_action(state, rng):
    """Mostly a listed action; now and then a legal open one."""
    if state.to_act == CHANCE:
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        return rng.choices(outcomes, odds)[0]
    if state.open_actions() and rng.random() < 0.15:
        action = kit_of(state.game.id).open_action(state, rng)
        if state.why_not(action) is None:
            return action
    return rng.choice(state.legal_actions())


def play_checked(game, seed, *, share=1.0):
    """Play a random game, with the full checks at `share` of its positions."""
    kit, rng = kit_of(game.id), Random(seed)
    state, played = game.initial_state(), []
    census = kit.census(state)
    while state.to_act is not None:
        assert len(played) < MOST_STEPS, "The game does not end."
        if rng.random() < share:
            check_position(state, rng, [*some(played, rng), *kit.stray_actions(state, rng)])
        played.append(random_action(state, rng))
        for event in state.apply(played[-1]):
            assert event.rule in game.rules and event.text
        assert kit.census(state) == census
    check_position(state, rng, some(played, rng))
    check_result(state)


def check_position(state, rng, strays):
    before = state.to_dict()
    assert state.prompt and len(state.scores()) == state.game.options.players
    check_listing(state, rng, strays)
    check_round_trip(state, rng)
    for seat in (*range(state.game.options.players), None):
        check_view(state, seat, rng, strays)
    check_narration(state, rng)
    assert state.to_dict() == before, "Looking at a position, or playing on a copy, changed it."


def check_listing(state, rng, strays):
    game, actions = state.game, state.legal_actions()
    listed = list(actions)
    assert bool(listed) == (state.to_act is not None)
    assert len(listed) == len(actions) == len(set(listed)) == len(set(map(str, listed)))
    if state.to_act == CHANCE:
        outcomes = state.chance_outcomes()
        assert [action for action, _ in outcomes] == listed and state.chance_key
        assert all(p > 0 for _, p in outcomes) and math.isclose(sum(p for _, p in outcomes), 1)
    else:
        assert not state.chance_outcomes() and state.chance_key is None
    for index in some(range(len(listed)), rng):
        action = actions[index]
        assert action == listed[index] == game.parse_action(str(action))
        assert game.parse_action(f"  {str(action).upper().replace(' ', '  ')} ") == action
        checked, trusted = state.copy(), state.copy()
        assert checked.apply(action) == trusted.apply(action, trusted=True)
        assert checked == trusted
    open_kinds = tuple(offer.kind for offer in state.open_actions())
    for offer in state.open_actions():
        assert offer.rule in game.rules and state.why_not(offer.example) is None
        strays = [*strays, offer.example, kit_of(game.id).open_action(state, rng)]
    for action in strays:
        if refusal := state.why_not(action):
            assert action not in listed and refusal.rule in game.rules and refusal.reason
            with pytest.raises(pbgames.IllegalAction) as raised:
                state.apply(action)
            assert (raised.value.rule, raised.value.reason) == (refusal.rule, refusal.reason)
        else:
            assert action in listed or isinstance(action, open_kinds), f"{action} is not listed."
            assert game.parse_action(str(action)) == action
            state.copy().apply(action)


def check_round_trip(state, rng):
    data = state.to_dict()
    assert json.loads(json.dumps(data)) == data
    twin = state.game.state_from_dict(data)
    assert twin.to_dict() == data
    assert (twin.to_act, twin.prompt, twin.scores()) == (state.to_act, state.prompt, state.scores())
    assert list(twin.legal_actions()) == list(state.legal_actions())
    if state.to_act is not None:
        action, copy = random_action(state, rng), state.copy()
        assert twin.apply(action) == copy.apply(action) and twin == copy


def check_view(state, seat, rng, strays):
    view, seed = state.view(seat), rng.random()
    json.dumps(view.to_dict())
    sample = view.sample(Random(seed))
    echo = sample.view(seat)
    assert echo.to_dict() == view.to_dict()
    assert (echo.prompt, echo.scores()) == (view.prompt, view.scores())
    assert state.game.state_from_dict(sample.to_dict()) == sample
    kit = kit_of(state.game.id)
    assert kit.census(sample) == kit.census(state)
    assert echo.sample(Random(seed)) == sample, "A sample depends on more than the view."
    if seat == state.to_act and seat is not None:
        assert list(sample.legal_actions()) == list(state.legal_actions())
        assert list(view.legal_actions()) == list(state.legal_actions())
        assert sample.prompt == state.prompt
        assert [sample.why_not(a) for a in strays] == [state.why_not(a) for a in strays]
    elif state.to_act is not None:
        assert not view.legal_actions()


def check_narration(state, rng):
    """Two secret moves that leave a seat the same view must be told to it in the same words."""
    futures = []
    for action in some(state.legal_actions(), rng)[:2]:
        after = state.copy()
        futures.append((after, after.apply(action)))
    events = [event for _, caused in futures for event in caused]
    if (
        len(futures) < 2
        or any(e.unseals for e in events)
        or all(e.audience is None for e in events)
    ):
        return
    (one, one_events), (other, other_events) = futures
    for seat in (*range(state.game.options.players), None):
        if seat != state.to_act and one.view(seat) == other.view(seat):
            told = [
                [e for e in narrate(caused, seat) if e] for caused in (one_events, other_events)
            ]
            assert told[0] == told[1]


def check_result(state):
    result, players = state.result(), state.game.options.players
    assert result.ending in state.game.rules
    assert set(result.winners) <= set(range(players))
    assert result.scores == state.scores() == tuple(sum(p.values()) for p in result.breakdown)
