"""What a mod may do in Living Planet."""

from pbgames.authoring import Error, Refusal, known, require
from pbgames.core.arguments import whole
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.living_planet.components.pieces import MONEY, Unit, kind_of, unit_title
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank, hits, outdated
from pbgames.living_planet.rules.action_phase import acting, market, moving, ships
from pbgames.living_planet.rules.twists import terrain

ACTIONS = "actions"


class Verbs(Position, CommonVerbs):
    def move(self, seat: int, unit: str, place: str) -> None:
        """To any hexagon or building where it may stand, for no Movement Point."""
        old = self._unit(seat, unit)
        if place != old.site:
            self._put(seat, unit, place, active=not old.fallen)
            outdated.drop(self)

    def add_unit(self, seat: int, kind: str, place: str) -> str | None:
        """From the reserve. Returns its name, or None if the reserve has none of that kind."""
        self._check_seat(seat)
        self._check_planet()
        known("kind of unit", [kind], self.setup.units)
        if name := self.spare_unit(seat, kind):
            self._put(seat, name, place, active=True)
            outdated.drop(self)
        return name

    def remove_unit(self, seat: int, unit: str) -> None:
        """To the reserve. A ship takes its passenger along."""
        self._unit(seat, unit)
        self.put_unit(seat, unit, None)
        ships.follow(self, seat, unit)
        outdated.drop(self)

    def hit(self, seat: int, unit: str) -> None:
        """As a cataclysm hits it: it falls, or else is lost."""
        aboard = self._unit(seat, unit).aboard
        require(not aboard, f"{unit_title(unit)} is a passenger, so only its ship can be hit.")
        hits.hit_unit(self, seat, unit, bool(self.controlled(seat, "garage")))
        outdated.drop(self)

    def heal(self, seat: int, unit: str) -> None:
        """Stand a wounded or damaged unit up. Any other stays as it is."""
        if (old := self._unit(seat, unit)).fallen:
            self.put_unit(seat, unit, old._replace(active=True))

    def move_price(self, resource: str, change: int) -> None:
        """As a market card moves it, so it may crash. A resource not in play has no price."""
        self._check_planet()
        known("resource", [resource], self.game.pack.resources)
        change = whole("The change", change)
        if resource in self.prices:
            ending = self.ending
            market.move_price(self, resource, change, "market.track")
            if not self.agenda:  # A crash during the scoring cannot change how the game ended.
                self.ending = ending
            outdated.drop(self)

    def _check_planet(self) -> None:
        require(not self.draft, "There is no planet until the draft is over.")

    def _unit(self, seat: int, name: str) -> Unit:
        self._check_seat(seat)
        known(f"unit of {self.names[seat]} on the map", [name], self.units[seat])
        return self.units[seat][name]

    def _put(self, seat: int, name: str, place: str, active: bool) -> None:
        known("hexagon or building on the map", [place], [*self.planet.tiles, *self.buildings])
        site = self.planet.sites.get(place)
        refused = terrain.place_refusal(self, kind_of(name), place)
        if site and kind_of(name) == "ship":
            refused = Refusal("sea.ship", "A ship enters no building.")
        if refused := refused or (site and moving.entry_refusal(self, seat, name, place)):
            raise Error(f"{unit_title(name)} cannot go to {place}. {refused.reason}")
        unit = Unit(site.hexagon, place, active) if site else Unit(place, None, active)
        self.put_unit(seat, name, unit)
        ships.follow(self, seat, name)

    # Goods.

    def _own_goods(self) -> tuple[str, ...]:
        """The whole pack's, since a draft may yet bring any of them into play."""
        return MONEY, *self.game.pack.resources, ACTIONS

    def _held(self, seat: int, good: str) -> int:
        if good == ACTIONS:
            return max(0, acting.actions_left(self)) if self._has_actions(seat) else 0
        held = self.screens[seat].get(good, 0)
        if good == MONEY and self.agenda:  # A bid binds until its auction is over.
            held -= max((bid.amount for bid in self.law.bids if bid.seat == seat), default=0)
        return max(0, held)

    def _add(self, seat: int, number: int, good: str) -> int:
        if good == ACTIONS:
            return self._add_actions(seat, number)
        if self.draft or good not in self.pool:
            return 0
        number = min(number, self.pool[good])
        if number < 0:
            bank.pay(self, seat, good, -number)
            outdated.drop(self)
        elif good == MONEY and self.agenda:
            bank.earn(self, seat, number)
        else:  # During the scoring, an empty bank is too late to end the game.
            bank.take(self, seat, good, number)
            bank.change_coins(self)
        return number

    def _has_actions(self, seat: int) -> bool:
        return self.phase in ("production", "actions") and self.colour == seat

    def _add_actions(self, seat: int, number: int) -> int:
        if not self._has_actions(seat) or acting.RESCUE in self.taken:
            return 0
        if number < 0:
            self.taken += (acting.PAID,) * -number
        else:
            self.more_actions += number
        return number

    # What the core asks.

    def _at_main_decision(self) -> bool:
        return self.task.step == "act"

    def _playing_seat(self) -> int | None:
        return self.task.seat if self.agenda and self.task.seat in self.seats else None

    def _may_end(self) -> bool:
        """All must have landed and taken their hits, and a new building must have its owner."""
        waiting = {task.step for task in self.agenda}
        unowned = self.task.step == "step-in" and self.task.at not in self.chips
        return self.phase != "setup" and "aftermath" not in waiting and not unowned

    def _is_sealed(self) -> bool:
        return bool(self.chosen)

    def _refresh(self) -> None:
        self.occupants, self.control = {}, dict(self.chips)
        for seat, units in enumerate(self.units):
            for name, unit in units.items():
                if unit.site:
                    self.occupants[unit.site] = seat, name
                    if unit.active:
                        self.control[unit.site] = seat
