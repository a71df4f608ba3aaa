"""The components as they are laid out for one set of options."""

from typing import Any

from pbgames.authoring import Engine, require
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED, MeepleshipPack
from pbgames.meepleship.components.ship import Ship
from pbgames.meepleship.options import MeepleshipOptions

SOLO_DECISIONS_PER_ROUND = 10  # An unlimited turn need never end, so the cap counts decisions.


class Box(Engine):
    """All that a position and the rules know of their game."""

    options: MeepleshipOptions
    pack: MeepleshipPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        options, pack = self.options, self.pack
        solo, clocked = options.players == 1, options.invasion_clock
        unlimited = solo and not (options.solo_turns or clocked)
        self.ship = Ship(pack)
        # The book's cards and any new ones together.
        new = pack.new_cards.items()
        self.card_names = CARD_NAMES | {card: entry.name for card, entry in new}
        self.copies = pack.deck.copies | {card: entry.copies for card, entry in new}
        self.points = pack.cards.points | {card: entry.points for card, entry in new}
        self.collected = (*COLLECTED, *(card for card, entry in new if entry.kept))
        self.actions_per_turn = None if unlimited else options.actions_per_turn
        self.solo_cap = options.max_rounds * SOLO_DECISIONS_PER_ROUND
        self.timers_each = pack.timers.solo if solo else 1
        self.filled_saucers = pack.clock.filled_saucers[options.players - 1] if clocked else 0
        saucers = pack.invasion.saucers
        require(self.filled_saucers < saucers, f"clock.filled_saucers must be less than {saucers}.")
