"""The four decks of civ cards, and choosing from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pbgames.core.actions import Action
from pbgames.core.errors import Error
from pbgames.core.events import Event
from pbgames.core.files import Record
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.actions import Keep
from pbgames.planet_unknown.cards import RANKS
from pbgames.planet_unknown.effects import Effect

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


class FaceDown(Record, frozen=True):
    """In a view, stands for a card that is known only to be one of those `among`."""

    rank: int
    among: tuple[int, ...]


class Kept(NamedTuple):
    seat: int
    card: int | FaceDown


class ChooseCard(Effect, frozen=True, tag="civ-card"):
    rule = "civ.choose"
    answers = (Keep,)
    urgent = True
    rank: int

    def label(self, state: Position) -> str:
        return f"keep a rank {self.rank} civ card"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Keep(card) for card in state.civ_decks[self.rank - 1] if isinstance(card, int)]

    def refusal(self, state: Position, action: Keep) -> Refusal | None:
        deck = state.civ_decks[self.rank - 1]
        if action.card in deck:
            return None
        return Refusal(self.rule, f"Keep card {series(deck, 'or')}: no other is in this deck.")

    def resolve(self, state: Position, action: Keep) -> None:
        decks = state.civ_decks
        state.civ_decks = tuple(tuple(c for c in deck if c != action.card) for deck in decks)
        state.kept += (Kept(state.seat, action.card),)
        card = state.game.pack.civ_cards[action.card]
        text = f"{state.name} keeps {card.name}: {card.text}"
        if card.end_game and state.phase != "final":
            cover = f"{state.name} keeps a rank {card.rank} civ card, face down."
            state.record(Event(self.rule, text, state.seat, (state.seat,), cover))
        else:
            state.tell(card.rule, text)
            card.play(state, action.card)

    def lapse(self, state: Position) -> None:
        state.tell(self.rule, f"No rank {self.rank} civ card is left for {state.name}.")

    def check(self, state: Position) -> None:
        if self.rank not in RANKS:
            raise Error(f"Civ cards have ranks 1 to 4, not {self.rank}.")
