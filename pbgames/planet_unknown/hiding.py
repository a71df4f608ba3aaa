"""What a seat may not know: the others' turns in this round, and face-down civ cards."""

from __future__ import annotations

from collections import defaultdict
from random import Random
from typing import TYPE_CHECKING

from pbgames.planet_unknown import rounds, turn
from pbgames.planet_unknown.cards import RANKS
from pbgames.planet_unknown.civ import ChooseCard, FaceDown, Kept

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


def blank(state: Position, seat: int | None) -> None:
    _blank_cards(state, seat)
    if state.before is None:
        return
    players, station = state.before
    for other, player in enumerate(players):
        if other != seat:
            state.players[other] = player.copy()
    for slot in () if seat is None else station.slots(state.depot(seat)):
        station = station.with_stack(slot, state.station.stacks[slot])
    state.station = station
    if state.seat != seat:
        state.pool, state.movement = [], 0


def fill(state: Position, seat: int | None, rng: Random) -> None:
    _fill_cards(state, rng)
    if state.before is None:
        return
    # Those who are ready get a random turn. One who is still at it starts afresh.
    acting, pool, movement = state.seat, state.pool, state.movement
    other = state.commander
    while other != acting:
        if other != seat:
            state.movement = 0
            rounds.begin_turn(state, other)
            while turn.settle(state):
                turn.play(state, rng.choice(turn.legal_actions(state)))
        other = (other + 1) % len(state.players)
    state.seat, state.pool, state.movement = acting, pool, movement
    if acting != seat:
        rounds.begin_turn(state, acting)


def _blank_cards(state: Position, seat: int | None) -> None:
    """Turn face down what the seat cannot name, noting which cards each could be.

    A seat saw a whole deck whenever it chose from it: the cards still there, and all those
    kept since. Cards that it saw equally often are the ones that it cannot tell apart.
    """
    cards, ranks = state.game.pack.civ_cards, state.game.components.ranks
    revealed = state.phase in ("final", "over")
    looks = dict.fromkeys(RANKS, 0)
    seen: dict[int, int] = {}
    known: set[int] = set()
    secret: set[int] = set()
    for keeper, card in state.kept:
        assert isinstance(card, int)
        looks[cards[card].rank] += keeper == seat
        seen[card] = looks[cards[card].rank]
        (known if revealed or keeper == seat or not cards[card].end_game else secret).add(card)
    choosing = [effect for effect in state.pool if isinstance(effect, ChooseCard)]
    if choosing and state.to_act == seat:
        looks[choosing[0].rank] += 1
    for rank, deck in zip(RANKS, state.civ_decks, strict=True):
        seen.update((card, looks[rank]) for card in deck if isinstance(card, int))

    def shown(card: int | FaceDown) -> int | FaceDown:
        assert isinstance(card, int)
        if card in known:
            return card
        rank = cards[card].rank
        among = tuple(c for c in ranks[rank] if c not in known and seen.get(c, 0) == seen[card])
        in_sight = seen[card] and secret.isdisjoint(among)
        return card if in_sight else FaceDown(rank, among)

    state.kept = tuple(Kept(keeper, shown(card)) for keeper, card in state.kept)
    state.civ_decks = tuple(tuple(map(shown, deck)) for deck in state.civ_decks)


def _fill_cards(state: Position, rng: Random) -> None:
    cards = state.game.pack.civ_cards
    used: defaultdict[FaceDown, set[int]] = defaultdict(set)

    def pick(card: int | FaceDown, *, kept: bool) -> int:
        if isinstance(card, int):
            return card
        # Only End Game cards are kept face down.
        left = [c for c in card.among if c not in used[card] and (cards[c].end_game or not kept)]
        used[card].add(chosen := rng.choice(left))
        return chosen

    state.kept = tuple(Kept(keeper, pick(card, kept=True)) for keeper, card in state.kept)
    state.civ_decks = tuple(
        tuple(sorted(pick(card, kept=False) for card in deck)) for deck in state.civ_decks
    )
