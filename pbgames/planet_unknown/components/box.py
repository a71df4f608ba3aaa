"""The components as they are laid out for one set of options."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from pbgames.authoring import Engine, Error
from pbgames.planet_unknown.components.civ_cards import name_for_mods
from pbgames.planet_unknown.components.event_deck import EventDeck
from pbgames.planet_unknown.components.pack import PlanetUnknownPack
from pbgames.planet_unknown.components.unpacking import components_of
from pbgames.planet_unknown.options import PlanetUnknownOptions

TWO_PLAYER_OBJECTIVES = 3
PRIVATE_HAND, SOLO_HAND = 2, 4


class Box(Engine):
    """All that a position and the rules know of their game."""

    options: PlanetUnknownOptions
    pack: PlanetUnknownPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        players = self.options.players
        self.components = components_of(self.pack)
        self.civ_cards_per_rank = players + self.options.spare_civ_cards
        self.civ_deck_sizes = {
            rank: min(self.civ_cards_per_rank, len(cards))
            for rank, cards in self.components.ranks.items()
        }
        # The order of play under each commander.
        self.orders = [(*range(first, players), *range(first)) for first in range(players)]
        self.solo = players == 1
        if self.options.two_player_variant and players != 2:
            raise Error(f"two_player_variant is for 2 players, not {players}.")
        self.clockwork = self.solo or self.options.two_player_variant
        self.planets = [self.components.planet(id) for id in self._by_seat("planets")]
        self.corporations = [
            self.components.corporation(id) for id in self._by_seat("corporations")
        ]
        self.event_deck = EventDeck(self.options, self.pack)
        # How many objective cards each player is dealt, to choose private ones from.
        self.private_hand = 0
        if self.solo or self.options.private_objectives:
            self.private_hand = SOLO_HAND if self.solo else PRIVATE_HAND
        deck = self.event_deck.cards if self.event_deck.size else ()
        dealt_by_event = any(self.pack.events[card].rule == "event.objective" for card in deck)
        self.scores_private = bool(self.private_hand) or dealt_by_event
        # The two seats that compete for each neighbour objective.
        ring = [(seat, (seat + 1) % players) for seat in range(players)]
        self.rivals = {1: [], 2: [(0, 1)] * TWO_PLAYER_OBJECTIVES}.get(players, ring)
        if len(self.pack.objectives) < (needed := len(self.rivals) + self.private_hand * players):
            raise Error(f"This game needs {needed} objectives in the pack.")
        if players not in self.pack.station.seats:
            raise Error(f"A game for {players} needs station.seats.{players} in the pack.")
        self.places: tuple[int, ...] = self.pack.station.seats[players]

    def card_text(self, number: int) -> str:
        """All that a civ card does, with any rules that mods give it."""
        card = self.pack.civ_cards[number]
        added = self._in_force.added_text("civ card", name_for_mods(number, card))
        return f"{card.text} {added}".strip() or "It does nothing."

    def _by_seat(self, option: str) -> Sequence[str]:
        ids, players = getattr(self.options, option), self.options.players
        if isinstance(ids, str):
            return [ids] * players
        if len(ids) != players:
            raise Error(
                f"{option} lists {len(ids)}, but players is {players}: give one for each seat."
            )
        return list(ids)

    @abstractmethod
    def imagine_turns(self, state: Any, seat: int | None, rng: Random) -> None:
        """In a view that is being filled in: play the turns that `seat` has not been shown."""
