"""The odds of the next event card."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from pbgames.authoring import Chance
from pbgames.planet_unknown.position.actions import DealEvent

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


def next_event_draw(state: Position) -> Chance:
    deck, events = state.game.event_deck, state.game.pack.events
    unseen = [number for number in deck.cards if number not in state.events]
    if deck.listed:
        return Chance("events", list(map(DealEvent, unseen)), shuffle=0)
    left = deck.colours - Counter(events[number].colour for number in state.events)
    possible = [number for number in unseen if left[events[number].colour]]
    among = Counter(events[number].colour for number in possible)
    weights = [left[events[n].colour] / among[events[n].colour] for n in possible]
    return Chance("events", list(map(DealEvent, possible)), weights)
