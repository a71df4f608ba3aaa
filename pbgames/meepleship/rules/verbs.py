"""What a mod may do in Meepleship, and the Search cards that it may add."""

from collections.abc import Collection
from typing import Any

from pbgames.authoring import known, require
from pbgames.core.arguments import whole
from pbgames.core.mods.components import Component, ComponentKind
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.meepleship.components.pack import CARDS, Card
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import cards, invasion

_UNLIMITED = 999


class Verbs(Position, CommonVerbs):
    _stores_agenda = False

    def move(self, seat: int, area: str) -> None:
        """Put an Enforcer in any area of the ship, with no lock, cache or Meeple Roll."""
        self._check_seat(seat)
        known("area", [area], self.game.ship.areas)
        enforcer = self.enforcers[seat]
        require(enforcer.area != EARTH, "Nobody returns from Earth.")
        enforcer.area = area

    def add_meeples(self, place: str, number: int) -> None:
        """To an area, to "earth" or to "mars", which may set off a Red Alert."""
        number = whole("The number", number, least=0)
        if place == "mars":
            invasion.place_on_mars(self, number, "invasion.alert", "By a mod's rule")
        else:
            known("place", [place], [*self.meeples, "mars"])
            self.meeples[place] += number

    def remove_meeples(self, place: str, number: int) -> int:
        """Returns how many there were to remove. Clearing Earth after a landing wins the game."""
        known("place", [place], [*self.meeples, "mars"])
        there = self.mars if place == "mars" else self.meeples[place]
        removed = min(whole("The number", number, least=0), there)
        if place == "mars":
            self.mars -= removed
        else:
            self.meeples[place] -= removed
        if self.landed and not self.meeples[EARTH]:
            self.ending = self.ending or "end.team"
        return removed

    def take_card(self, seat: int, card: str) -> bool:
        """Give a seat that card from the deck, or else from the discards, if one is there."""
        self._check_seat(seat)
        known("card to hold", [card], ["set-back", *self.game.collected])
        if self.deck[card]:
            self.deck = {**self.deck, card: self.deck[card] - 1}
        elif self.discards[card]:
            self.discards = {**self.discards, card: self.discards[card] - 1}
        else:
            return False
        cards.hold(self, seat, card)
        return True

    def discard_card(self, seat: int, card: str) -> None:
        self._check_seat(seat)
        known("card", [card], self.game.card_names)
        enforcer = self.enforcers[seat]
        require(enforcer.holds(card), f"{self.names[seat]} holds no {self.game.card_names[card]}.")
        cards.give_up(self, seat, card)

    def _own_goods(self) -> tuple[str, ...]:
        return "tech", "actions"

    def _held(self, seat: int, good: str) -> int:
        if good == "tech":
            return self.enforcers[seat].tech
        if seat != self.seat:
            return 0
        return _UNLIMITED if self.actions is None else self.actions

    def _add(self, seat: int, number: int, good: str) -> int:
        if good == "tech":
            self.enforcers[seat].tech += number
        elif seat != self.seat:
            return 0  # Actions last only for a turn.
        elif self.actions is not None:
            self.actions += number
        return number

    def _playing_seat(self) -> int:
        return self.seat


class SearchCard(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        name, details = component.name, dict(component.details)
        if name in CARDS:
            _change_printed(pack, name, details)
            return
        new = {"name": component.title, "copies": 1, "basis": "mod"}
        entry = pack.setdefault("new_cards", {}).setdefault(name, new)
        entry.update(details, text=component.text or entry.get("text", ""))

    def holders(self, state: Position, name: str) -> Collection[int]:
        return [seat for seat in state.seats if state.enforcers[seat].holds(name)]


def _change_printed(pack: dict[str, Any], card: Card, details: dict[str, Any]) -> None:
    tables = {"copies": pack["deck"]["copies"], "points": pack["cards"]["points"]}
    known("detail", details, tables)
    for detail, value in details.items():
        tables[detail][card] = value
