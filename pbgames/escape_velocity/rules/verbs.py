"""What a mod may do in Escape Velocity."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbgames.authoring import Error, require
from pbgames.core.errors import unknown
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.escape_velocity.components.cards import face
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.position.pieces import Built, Shuttle, minus, new_task, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import draws, stores

_UNBROKEN = ("company", "bid", "award", "pay", "answer")  # No draw may come before one of these.


class Verbs(Position, CommonVerbs):
    # Shuttles.

    def fleet(self, seat: int) -> dict[int, Shuttle]:
        """A seat's shuttles, by their numbers."""
        self._check_seat(seat)
        return dict(enumerate(self.players[seat].shuttles, 1))

    def move(self, seat: int, shuttle: int, to: str | tuple[int, int]) -> None:
        """Put a shuttle, with its cargo, on a location's surface or on a space of the map."""
        fleet = self.fleet(seat)
        _need("shuttle", shuttle, fleet)
        player = self.players[seat]
        if isinstance(to, str) and ":" not in to:
            _need("location", to, self.game.locations)
            player.put(shuttle, replace(fleet[shuttle], surface=to, space=None))
        else:
            player.put(shuttle, replace(fleet[shuttle], surface=None, space=self._space(to)))
        player.carried = tuple(number for number in player.carried if number != shuttle)

    def remove_colonist(self, seat: int, shuttle: int) -> bool:
        """To the supply. Returns whether the shuttle had one."""
        fleet = self.fleet(seat)
        _need("shuttle", shuttle, fleet)
        if (destination := fleet[shuttle].colonist) is None:
            return False
        self.supply[destination] += 1
        self.players[seat].put(shuttle, replace(fleet[shuttle], colonist=None))
        return True

    def _space(self, given: object) -> Space:
        """A mod's field keeps a space as a plain pair."""
        text = ":".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
        space = Space.read(text)
        require(space in self.game.orbits.bit, f"The map has no space {space}.")
        return space

    # Cubes.

    def cubes(self, seat: int | None) -> list[tuple[str, stores.Store]]:
        """Each cube of a seat's, or with None of the table's, and the store that it is in."""
        self.game.check_seat(seat)
        return [(cube, store) for store, cubes in stores.of(self, seat) for cube in cubes]

    def add_cube(self, seat: int | None, cube: str, store: stores.Store) -> bool:
        """From the bag. Returns whether there was one, and the store could take it."""
        held = self._contents(seat, cube, store)
        if not self.bag[cube] or not stores.has_room(self, seat, store, cube):
            return False
        self.bag[cube] -= 1
        stores.refill(self, seat, store, plus(held, cube))
        return True

    def remove_cube(self, seat: int | None, cube: str, store: stores.Store) -> bool:
        """To the bag. Returns whether there was one."""
        held = self._contents(seat, cube, store)
        if cube not in held:
            return False
        self.bag[cube] += 1
        stores.refill(self, seat, store, minus(held, cube))
        return True

    def _contents(self, seat: int | None, cube: str, store: stores.Store) -> tuple[str, ...]:
        _need("cube", cube, DESTINATIONS)
        return stores.contents(self, self.game.check_seat(seat), store)

    # Equipment cards.

    def draw_card(self, seat: int) -> None:
        """Have a seat draw from the deck, as soon as no payment, offer or auction is under way."""
        self._check_seat(seat)
        require(self.agenda, "The game is over, so no card can be drawn.")
        agenda = self.agenda
        at = next(n for n, task in enumerate(agenda) if task.step not in (*_UNBROKEN, "hand"))
        self.agenda = (*agenda[:at], new_task("hand", seat), *agenda[at:])

    def take_card(self, seat: int, design: str) -> bool:
        """Give a seat that card face up, from the deck or else the discards, if one is there."""
        self._check_seat(seat)
        _need("equipment", design, self.game.pack.equipment)
        dealt = all(player.company for player in self.players)
        require(dealt, "No card may leave the deck until every company has its equipment.")
        if card := next((card for card in self.deck if face(card) == design), None):
            draws.take_from_deck(self, card)
        elif design in self.discards:
            self.discards = minus(self.discards, design)
        else:
            return False
        self.players[seat].hand = plus(self.players[seat].hand, design)
        return True

    def discard_card(self, seat: int, design: str, site: str | None = None) -> None:
        """From the hand, or with a `site` from play."""
        self._check_seat(seat)
        _need("equipment", design, self.game.pack.equipment)
        player, lacks = self.players[seat], f"{self.names[seat]} has no {self.game.name_of(design)}"
        if site is None:
            require(design in player.hand, f"{lacks} in hand.")
            player.give_up(design)
        else:
            require((design, site) in player.equipment, f"{lacks} in play at {site}.")
            player.equipment = minus(player.equipment, Built(design, site))
        self.discards += (design,)

    # What the core asks.

    def _own_goods(self) -> tuple[str, ...]:
        return "dollars", "shares"

    def _held(self, seat: int, good: str) -> int:
        return self.players[seat].cash if good == "dollars" else self.players[seat].stock

    def _add(self, seat: int, number: int, good: str) -> int:
        if good == "dollars":
            self.players[seat].cash += number
            return number
        number = min(number, self.stock_sold)  # The bank has only those that were sold to it.
        self.stock_sold -= number
        self.players[seat].stock += number
        return number

    def _may_end(self) -> bool:
        return self.phase != "setup" and not self.turn.project and not self.offer


def _need(kind: str, name: object, choices: Iterable[object]) -> None:
    """As `known`, but None is no name."""
    if name not in (listed := list(choices)):
        raise Error(unknown(kind, name, listed))
