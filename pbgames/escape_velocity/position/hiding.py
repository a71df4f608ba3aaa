"""The secrets: face-down action cards, sealed bids, and cards drawn from the deck."""

from __future__ import annotations

import functools
from random import Random
from typing import TYPE_CHECKING

from pbgames.escape_velocity.components.cards import face, numbered
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Player, minus, new_task

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position

_REVEAL = new_task("reveal")


def blank(state: Position, seat: int | None) -> None:
    """Unseen cards join the deck, which then holds every card that `seat` cannot place."""
    unseen: tuple[str, ...] = ()
    choosing = _REVEAL in state.agenda and state.phase == "choose"
    for other, player in enumerate(state.players):
        if other == seat:
            continue
        if choosing:
            player.cards = ()
        if player.unseen:
            unseen += player.unseen
            _swap_unseen(player, [FACE_DOWN] * len(player.unseen))
    state.deck = _pooled(state.deck, unseen)
    if state.bids:
        state.bids = tuple((s, dollars if s == seat else 0) for s, dollars in state.bids)


@functools.lru_cache(64)  # A deck stays the same for many decisions.
def _pooled(deck: tuple[str, ...], unseen: tuple[str, ...]) -> tuple[str, ...]:
    return numbered([*map(face, deck), *unseen])


def fill(state: Position, seat: int | None, rng: Random) -> None:
    pool = list(map(face, state.deck))
    rng.shuffle(pool)
    for other, player in enumerate(state.players):
        if other == seat:
            continue
        if state.phase == "choose" and ("choose", other, "") not in state.agenda:
            pair = rng.choice(do.pairs(state.game))
            player.cards = pair.first, pair.second
        _swap_unseen(player, [pool.pop() for _ in player.unseen])
    state.deck = numbered(pool)
    state.bids = tuple(
        (s, dollars if s == seat else rng.choice(state.possible_bids(s, state.lot)))
        for s, dollars in state.bids
    )


def _swap_unseen(player: Player, cards: list[str]) -> None:
    for design in player.unseen:
        player.hand = minus(player.hand, design)
    player.hand, player.unseen = tuple(sorted([*player.hand, *cards])), tuple(sorted(cards))
