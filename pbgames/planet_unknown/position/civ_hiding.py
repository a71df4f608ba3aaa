"""What a seat knows of the civ cards: what it has seen, and what was done in the open."""

from __future__ import annotations

import functools
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.planet_unknown.components.civ_cards import RANKS
from pbgames.planet_unknown.position.cards import UNKNOWN, Handling
from pbgames.planet_unknown.position.effects import ChooseCard, first_urgent

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.box import Box
    from pbgames.planet_unknown.position.state import Position


def blank(state: Position, seat: int | None) -> None:
    if state.civ_log:
        is_over = bool(state.ending)
        state.civ_log = _known(state.game, state.civ_log, state.civ_decks, is_over, seat)
    choosing = first_urgent(state.pool)
    looking = state.to_act == seat and not state.paused
    in_hand = choosing.ranks if isinstance(choosing, ChooseCard) and looking else ()
    state.civ_decks = tuple(
        [
            deck if rank in in_hand else (UNKNOWN,) * len(deck)
            for rank, deck in enumerate(state.civ_decks, RANKS[0])
        ]
    )


@functools.lru_cache(16)
def _known(
    game: Box,
    story: tuple[Handling, ...],
    now: tuple[tuple[int, ...], ...],
    is_over: bool,
    seat: int | None,
) -> tuple[Handling, ...]:
    """The log as the seat knows it. A bot asks at every decision, and it seldom changes."""
    cards, decks = game.pack.civ_cards, [set(deck) for deck in now]
    log = []
    # Backwards, undoing each handling, to learn what a deck held at each of the seat's looks.
    for handling in reversed(story):
        what, deck = handling.what, decks[handling.rank - 1]
        own = seat is not None and handling.seat == seat
        face_up = what == "keep" and (is_over or not cards[handling.card].end_game)
        if what == "look":
            log.append(replace(handling, saw=tuple(sorted(deck))) if own else handling)
        else:
            log.append(handling if own or face_up else replace(handling, card=UNKNOWN))
        if what in ("keep", "lose"):
            deck.add(handling.card)
        elif what == "add":
            deck.discard(handling.card)
    return tuple(log[::-1])


def fill(state: Position, rng: Random) -> None:
    log, decks = list(state.civ_log), []
    for rank, deck in zip(RANKS, state.civ_decks, strict=True):
        places = [index for index, handling in enumerate(log) if handling.rank == rank]
        story = [log[index] for index in places]
        # The real story is among those tried, so this ends; in practice, within a few tries.
        while (invented := _invent(state, rank, story, deck, rng)) is None:
            pass
        decks.append(invented[1])
        for index, handling in zip(places, invented[0], strict=True):
            log[index] = handling
    for index, handling in enumerate(log):
        # A card of the rank above can be kept only by borrowing it.
        if handling.what == "glimpse" and (kept := log[index + 2 : index + 3]):
            same = kept[0].what == "keep" and kept[0].rank == handling.rank
            log[index] = replace(handling, card=kept[0].card) if same else handling
    state.civ_log, state.civ_decks = tuple(log), tuple(decks)


def _invent(
    state: Position, rank: int, story: list[Handling], now: tuple[int, ...], rng: Random
) -> tuple[list[Handling], tuple[int, ...]] | None:
    """A deal and unknown cards that agree with all that is known of one rank, or None."""
    cards, everything = state.game.pack.civ_cards, state.game.components.ranks[rank]
    # The cards known to be in the deck at or after each point, which cannot leave unseen.
    needed = [set(now) - {UNKNOWN}]
    for handling in reversed(story):
        needed.insert(0, needed[0] | {*handling.saw, handling.card} - {UNKNOWN})
    gains = sum(handling.what == "add" for handling in story)
    size = len(now) + sum(handling.what in ("keep", "lose") for handling in story)
    others = [card for card in everything if card not in needed[0]]
    coming = [*sorted(needed[0]), *rng.sample(others, max(0, size - len(needed[0])))]
    rng.shuffle(coming)
    deck, told = set(coming[gains:]), []
    for handling, spoken_for in zip(story, needed[1:], strict=True):
        what, card = handling.what, handling.card
        if what == "add":
            gains -= 1
            deck.add(card := coming[gains])
        elif what != "look" and card == UNKNOWN:
            # Only End Game cards are kept face down.
            able = deck if what == "glimpse" else deck - spoken_for
            if not (left := sorted(c for c in able if what != "keep" or cards[c].end_game)):
                return None
            card = rng.choice(left)
        if not deck >= {*handling.saw, card} - {UNKNOWN}:
            return None
        if what in ("keep", "lose"):
            deck.remove(card)
        told.append(replace(handling, card=card, saw=()))
    return told, tuple(sorted(deck))
