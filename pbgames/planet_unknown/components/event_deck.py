"""The event deck: how it is made up, and drawing from it.

A deck given by colours is never dealt. Each draw picks a colour by how many of it are left, then
any unseen card of that colour, which comes to the same thing and leaves no order to hide.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from pbgames.core.errors import Error, unknown
from pbgames.planet_unknown.options import COLOURS, EventMix

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.pack import PlanetUnknownPack
    from pbgames.planet_unknown.options import PlanetUnknownOptions


class EventDeck:
    """`colours` counts the deck's cards, and `cards` lists those that it may hold."""

    def __init__(self, options: PlanetUnknownOptions, pack: PlanetUnknownPack) -> None:
        solo, wanted, rules = options.players == 1, options.events, pack.event_deck
        usable = {n: card for n, card in pack.events.items() if solo or not card.solo_only}
        self.listed = isinstance(wanted, tuple)
        self.cards = tuple(usable)
        self.colours: Counter[str] = Counter()
        if isinstance(wanted, tuple):
            for number in wanted:
                if number in pack.events and number not in usable:
                    raise Error(f"Event {number} is for solo play only.")
                if number not in usable:
                    raise Error(unknown("event", number, usable))
            if len(wanted) > rules.size:
                raise Error(f"An event deck holds at most {rules.size} cards, not {len(wanted)}.")
            self.cards = wanted
            self.colours = Counter(usable[number].colour for number in wanted)
        elif wanted or solo:
            mix = wanted if isinstance(wanted, EventMix) else rules.usual
            self.colours = Counter({colour: getattr(mix, colour) for colour in COLOURS})
            if self.colours.total() != rules.size:
                raise Error(
                    f"The event colours must total {rules.size}, not {self.colours.total()}."
                )
            for colour, most in self.colours.items():
                if most > (there := sum(card.colour == colour for card in usable.values())):
                    raise Error(
                        f"There are only {there} {colour} events for this game, not {most}."
                    )
        self.size = self.colours.total()
