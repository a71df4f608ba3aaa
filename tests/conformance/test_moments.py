"""Every game announces the shared moments, in an order that a designer can rely on."""

import re
from random import Random

import pytest

import pbgames
from pbgames.authoring import Engine, Twist
from tests.conformance.checks import kit_of, random_action

LETTERS = {
    "game start": "<",
    "round start": "[",
    "turn start": "(",
    "turn end": ")",
    "round end": "]",
    "game end": ">",
}
# A game that ends at once leaves its last turn and round open.
ORDER = re.compile(r"<(\[(\(\))*])*(\[(\(\))*\(?)?>")


class Listener(Twist):
    def __init__(self):
        self.heard = []

    def at(self, state, moment, seat):
        self.heard.append((moment, seat, state.round))


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_moments_nest_and_name_their_seat_and_round(game_id):
    for number, settings in enumerate(kit_of(game_id).SETTINGS):
        game, listener, rng = pbgames.load(game_id, **settings), Listener(), Random(number)
        if not isinstance(game, Engine):
            return
        game.twists += (listener,)
        state = game.initial_state()
        while state.to_act is not None:
            state.apply(random_action(state, rng))
        heard = listener.heard
        assert ORDER.fullmatch("".join(LETTERS[moment] for moment, _, _ in heard))
        starts, ends = (
            [(seat, round) for moment, seat, round in heard if moment == wanted]
            for wanted in ("turn start", "turn end")
        )
        assert starts and ends == starts[: len(ends)]
        assert all(seat in state.seats for seat, _ in starts)
        for wanted in ("round start", "round end"):
            rounds = [round for moment, _, round in heard if moment == wanted]
            assert rounds == list(range(1, len(rounds) + 1)) and len(rounds) >= state.round - 1
