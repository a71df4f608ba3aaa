"""The four decks of civ cards: what has been done with them, and choosing from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec.structs import replace

from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.position.actions import DealCiv, Keep
from pbgames.planet_unknown.position.effects import Effect

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

RANKS = (1, 2, 3, 4)
Rank: TypeAlias = Literal[1, 2, 3, 4]
UNKNOWN = 0  # In a view, the number of any card that the seat cannot name.


class Handling(Record, frozen=True, omit_defaults=True):
    """One thing done with a deck since the deal. Together they say who knows what.

    A seat looks at a whole deck, glimpses one card of it, or keeps one; events add and lose
    cards. In a view, the seat's own looks list what it `saw`.
    """

    what: Literal["look", "glimpse", "keep", "add", "lose"]
    rank: Rank
    seat: int | None = None
    card: int = UNKNOWN
    saw: tuple[int, ...] = ()


def handle(state: Position, handling: Handling) -> None:
    state.civ_log += (handling,)
    decks = list(state.civ_decks)
    deck = decks[handling.rank - 1]
    if handling.what == "add":
        decks[handling.rank - 1] = tuple(sorted((*deck, handling.card)))
    elif handling.what in ("keep", "lose"):
        decks[handling.rank - 1] = tuple(card for card in deck if card != handling.card)
    state.civ_decks = tuple(decks)


class ChooseCard(Effect, frozen=True, tag="civ-card"):
    """From the deck of one rank, or with None from all. One more may be `borrowed` from above."""

    rule = "civ.choose"
    answers = (Keep,)
    urgent = True
    private = True
    rank: Rank | None
    borrowed: Literal["no", "due", "yes"] = "no"

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return (1, 2, 3, 4) if self.rank is None else (self.rank,)

    def cards(self, state: Position) -> list[int]:
        cards = [card for rank in self.ranks for card in state.civ_decks[rank - 1]]
        return [*cards, state.civ_log[-1].card] if self.borrowed == "yes" else cards

    def label(self, state: Position) -> str:
        return "keep a civ card" if self.rank is None else f"keep a rank {self.rank} civ card"

    def draw(self, state: Position) -> Chance | None:
        if self.borrowed != "due" or self.rank not in (1, 2, 3) or not state.civ_decks[self.rank]:
            return None
        return Chance(f"borrow.{self.rank + 1}", list(map(DealCiv, state.civ_decks[self.rank])))

    def candidates(self, state: Position) -> Sequence[Action]:
        return list(map(Keep, self.cards(state)))

    def choices(self, state: Position) -> Sequence[Action]:
        return self.candidates(state)

    def refusal(self, state: Position, action: Keep) -> Refusal | None:
        if action.card in (cards := self.cards(state)):
            return None
        return Refusal(self.rule, f"Keep card {series(cards, 'or')}: no other is on offer.")

    def resolve(self, state: Position, action: Keep | DealCiv) -> None:
        card, seat = state.game.pack.civ_cards[action.card], state.seat
        if isinstance(action, DealCiv):
            handle(state, Handling("glimpse", card.rank, seat, action.card))
            state.pool.insert(0, replace(self, borrowed="yes"))
            rule = next((a.rule for a in state.abilities() if a.borrows_civ_card), self.rule)
            state.tell(rule, f"A card of rank {card.rank} joins {state.name}'s choice.")
            return
        for rank in self.ranks:
            handle(state, Handling("look", rank, seat))
        handle(state, Handling("keep", card.rank, seat, action.card))
        text = f"{state.name} keeps {card.name}: {card.text}"
        if card.end_game and state.phase != "final":
            cover = f"{state.name} keeps a rank {card.rank} civ card, face down."
            state.record(Event(self.rule, text, seat, (seat,), cover))
        else:
            state.tell(card.rule, text)
            card.play(state, action.card)

    def lapse(self, state: Position) -> None:
        state.tell(self.rule, f"No civ card of that rank is left for {state.name}.")

    def check(self, state: Position) -> None:
        if self.borrowed == "yes" and [h.what for h in state.civ_log[-1:]] != ["glimpse"]:
            raise Error("A borrowed civ card must be the last glimpse in civ_log.")


class ChangeDeck(Effect, frozen=True, tag="civ-deck"):
    """Chance adds a card that was left out of the game, or takes one away, unseen."""

    rule = "event.civ-decks"
    urgent = True
    what: Literal["add", "lose"]
    rank: Rank

    def label(self, state: Position) -> str:
        return f"change the rank {self.rank} civ deck"

    def draw(self, state: Position) -> Chance | None:
        deck = state.civ_decks[self.rank - 1]
        if self.what == "lose":
            return Chance(f"lose.{self.rank}", list(map(DealCiv, deck))) if deck else None
        used = {*deck, *(handling.card for handling in state.civ_log)}
        left = [DealCiv(c) for c in state.game.components.ranks[self.rank] if c not in used]
        return Chance(f"civ.{self.rank}", left, shuffle=0) if left else None

    def resolve(self, state: Position, action: DealCiv) -> None:
        handle(state, Handling(self.what, self.rank, card=action.card))
        verb = "gains" if self.what == "add" else "loses"
        state.record(Event(self.rule, f"The rank {self.rank} civ deck {verb} a card, unseen."))
