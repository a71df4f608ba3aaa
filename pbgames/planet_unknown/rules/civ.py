"""The four decks of civ cards: what has been done with them, and choosing from them."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.position.actions import DealCiv, Keep
from pbgames.planet_unknown.position.cards import Handling
from pbgames.planet_unknown.position.effects import ChangeDeck, ChooseCard
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.civ_cards import play_card
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves


def handle(state: Position, handling: Handling) -> None:
    state.civ_log += (handling,)
    decks = list(state.civ_decks)
    deck = decks[handling.rank - 1]
    if handling.what == "add":
        decks[handling.rank - 1] = tuple(sorted((*deck, handling.card)))
    elif handling.what in ("keep", "lose"):
        decks[handling.rank - 1] = tuple(card for card in deck if card != handling.card)
    state.civ_decks = tuple(decks)


def cards_on_offer(state: Position, effect: ChooseCard) -> list[int]:
    cards = [card for rank in effect.ranks for card in state.civ_decks[rank - 1]]
    return [*cards, state.civ_log[-1].card] if effect.borrowed == "yes" else cards


@resolves(ChooseCard)
class ChooseCardResolver(Resolver[ChooseCard]):
    def draw(self, state: Position, effect: ChooseCard) -> Chance | None:
        if (
            effect.borrowed != "due"
            or effect.rank not in (1, 2, 3)
            or not state.civ_decks[effect.rank]
        ):
            return None
        return Chance(f"borrow.{effect.rank + 1}", list(map(DealCiv, state.civ_decks[effect.rank])))

    def candidates(self, state: Position, effect: ChooseCard) -> Sequence[Action]:
        return list(map(Keep, cards_on_offer(state, effect)))

    def choices(self, state: Position, effect: ChooseCard) -> Sequence[Action]:
        return self.candidates(state, effect)

    def refusal(self, state: Position, effect: ChooseCard, action: Keep) -> Refusal | None:
        if action.card in (cards := cards_on_offer(state, effect)):
            return None
        return Refusal(effect.rule, f"Keep card {series(cards, 'or')}: no other is on offer.")

    def resolve(self, state: Position, effect: ChooseCard, action: Keep | DealCiv) -> None:
        card, seat = state.game.pack.civ_cards[action.card], state.seat
        if isinstance(action, DealCiv):
            handle(state, Handling("glimpse", card.rank, seat, action.card))
            state.pool.insert(0, replace(effect, borrowed="yes"))
            rule = next((a.rule for a in state.abilities() if a.borrows_civ_card), effect.rule)
            text = f"A card of rank {card.rank} joins {state.name}'s choice."
            state.tell(rule, text, about=state.seat)
            return
        for rank in effect.ranks:
            handle(state, Handling("look", rank, seat))
        handle(state, Handling("keep", card.rank, seat, action.card))
        text = f"{state.name} keeps {card.name}: {state.game.card_text(action.card)}"
        if card.end_game and state.phase != "final":
            cover = f"{state.name} keeps a rank {card.rank} civ card, face down."
            state.tell(effect.rule, text, about=seat, kept="secret", cover=cover)
        else:
            state.tell(card.rule, text, about=seat)
            play_card(state, action.card)

    def lapse(self, state: Position, effect: ChooseCard) -> None:
        text = f"No civ card of that rank is left for {state.name}."
        state.tell(effect.rule, text, about=state.seat)


@resolves(ChangeDeck)
class ChangeDeckResolver(Resolver[ChangeDeck]):
    def draw(self, state: Position, effect: ChangeDeck) -> Chance | None:
        deck = state.civ_decks[effect.rank - 1]
        if effect.what == "lose":
            return Chance(f"lose.{effect.rank}", list(map(DealCiv, deck))) if deck else None
        used = {*deck, *(handling.card for handling in state.civ_log)}
        left = [DealCiv(c) for c in state.game.components.ranks[effect.rank] if c not in used]
        return Chance(f"civ.{effect.rank}", left, shuffle=0) if left else None

    def resolve(self, state: Position, effect: ChangeDeck, action: DealCiv) -> None:
        handle(state, Handling(effect.what, effect.rank, card=action.card))
        verb = "gains" if effect.what == "add" else "loses"
        state.tell(effect.rule, f"The rank {effect.rank} civ deck {verb} a card, unseen.")
