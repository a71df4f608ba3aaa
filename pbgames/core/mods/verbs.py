"""What a mod may do to a position in any game. Each game adds verbs of its own."""

from typing import Any

from pbgames.core.arguments import whole
from pbgames.core.errors import Error, unknown
from pbgames.core.machine.checks import require
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.position import Position


class CommonVerbs(Position):
    """A game's class of verbs derives from its position and then from this."""

    @property
    def goods(self) -> tuple[str, ...]:
        """What a seat can hold, gain and pay. The first is meant where none is named."""
        fields = self.game._in_force.fields.values()
        counters = (f.name for f in fields if f.each_seat and type(f.first) is int)
        return (*self._own_goods(), *counters)

    def holds(self, seat: int, good: str | None = None) -> int:
        good = self._good(seat, good)
        return self._held(seat, good) if good in self._own_goods() else self._counters(good)[seat]

    def gain(self, seat: int, number: int, good: str | None = None) -> int:
        """Returns how many the seat got, which is fewer if the supply runs out."""
        return self._change(seat, whole("The number", number, least=0), self._good(seat, good))

    def pay(self, seat: int, number: int, good: str | None = None) -> None:
        """It is an error to pay more than the seat holds."""
        number, good = whole("The number", number, least=0), self._good(seat, good)
        held = self.holds(seat, good)
        require(number <= held, f"{self.names[seat]} cannot pay {number} {good}, with only {held}.")
        self._change(seat, -number, good)

    def _good(self, seat: int, good: str | None) -> str:
        self._check_seat(seat)
        goods = self.goods
        if good is None and goods:
            return goods[0]
        if good is None or good not in goods:
            raise Error(unknown("good", good, goods))
        return good

    def _check_seat(self, seat: int) -> None:
        require(seat is not None, "This needs a seat, and was given None.")
        self.game.check_seat(seat)

    def _change(self, seat: int, number: int, good: str) -> int:
        if good in self._own_goods():
            return self._add(seat, number, good)
        self._counters(good)[seat] += number
        return number

    def _counters(self, field: str) -> list[int]:
        extra: dict[str, list[int]] = vars(self)["extra"]
        return extra[field]

    # What a game provides. As they stand, they suit a game that is written as plain functions.

    _stores_agenda = True  # Whether its files hold the agenda.

    def _own_goods(self) -> tuple[str, ...]:
        names = fields_of(type(self)).of_each_seat
        return tuple(name for name in names if type(getattr(self, name)[0]) is int)

    def _held(self, seat: int, good: str) -> int:
        return int(getattr(self, good)[seat])

    def _add(self, seat: int, number: int, good: str) -> int:
        """Give a seat so many from the supply, or take them back. Returns how many it was."""
        getattr(self, good)[seat] += number
        return number

    def _at_main_decision(self) -> bool:
        """Whether the task that waits is the one at which mods' actions are offered."""
        return self.task.step == "turn"

    def _playing_seat(self) -> Any:
        """Whom a rule is about, when it names nobody."""
        return self.task.seat if self.agenda else None

    def _may_end(self) -> bool:
        """Whether a mod's ending could be scored here, between two tasks."""
        return True

    def _is_sealed(self) -> bool:
        """Whether seats are taking turns that the others will see only afterwards."""
        return False

    def _refresh(self) -> None:
        """Work out again whatever follows from the stored fields, the agenda apart."""
