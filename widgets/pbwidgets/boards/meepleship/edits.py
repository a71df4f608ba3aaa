"""Editing a position of Meepleship from Mars."""

import functools
from collections.abc import Hashable, Iterator, Sequence

from pbgames import Error
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED, Card
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position
from pbwidgets.boards.edits import Data, Edits, Setting, Tool, at

_MANY = range(1000)
_DUE = [
    ("Nothing", ""),
    ("A Meeple Roll", "meeples"),
    ("A Fight roll", "fight"),
    ("A card", "search"),
]


class MeepleshipEdits(Edits[Position]):
    def tools(self) -> Sequence[Tool]:
        name = self.state.names[self.seat]
        timer = (
            f"Click a Named Room to set or lift {name}'s timer. With none left, the first moves."
        )
        more, fewer = (functools.partial(_count, "meeples", step) for step in (1, -1))
        return [
            Tool("Enforcer", f"Click an area to put {name} there.", self._place),
            Tool("Add Meeple", "Click an area to add a Meeple.", more),
            Tool("Remove Meeple", "Click an area to take a Meeple away.", fewer),
            Tool("Timer", timer, self._timer),
            Tool("Add Tech", "Click an area to lay Tech.", functools.partial(_count, "caches", 1)),
            Tool("Remove Tech", "Click Tech to lift it.", functools.partial(_count, "caches", -1)),
        ]

    def _place(self, data: Data, target: Hashable) -> None:
        data["enforcers"][self.seat]["area"] = _area(target)

    def _timer(self, data: Data, target: Hashable) -> None:
        room, enforcer = _area(target), data["enforcers"][self.seat]
        kept = [other for other in enforcer["timers"] if other != room]
        moved = [*kept, room][-self.state.game.timers_each :]
        enforcer["timers"] = kept if room in enforcer["timers"] else moved

    def settings(self) -> Sequence[Setting]:
        return [*self._enforcer(), *self._invasion(), *self._turn()]

    def remarks(self) -> Sequence[str]:
        state = self.state
        return [f"Due now: {state.prompt} The Turn form can call that off."] if state.due else []

    def _enforcer(self) -> Iterator[Setting]:
        state, seat = self.state, self.seat
        enforcer, group = state.enforcers[seat], "Enforcer"
        areas = [(title.removeprefix("the "), a) for a, title in state.game.ship.titles.items()]
        yield Setting(group, "Area", enforcer.area, at(f"enforcers.{seat}.area"), areas)
        yield Setting(group, "Tech", enforcer.tech, at(f"enforcers.{seat}.tech"), _MANY)
        yield Setting(group, "Probed", enforcer.probed, at(f"enforcers.{seat}.probed"))
        for card in ("set-back", *COLLECTED):
            held = enforcer.set_backs if card == "set-back" else enforcer.cards.count(card)
            write = functools.partial(self._hold, card, held)
            yield Setting(group, f"{CARD_NAMES[card]} cards", held, write, _MANY)

    def _hold(self, card: Card, held: int, data: Data, wanted: int) -> None:
        """Cards come from the deck, then from the discards, and go back to the deck."""
        deck, discards, enforcer = data["deck"], data["discards"], data["enforcers"][self.seat]
        most = held + deck[card] + discards[card]
        if not 0 <= wanted <= most:
            raise Error(f"From 0 to {most} {CARD_NAMES[card]} cards are to be had.")
        deck[card] -= wanted - held
        discards[card] += min(deck[card], 0)
        deck[card] = max(deck[card], 0)
        if card == "set-back":
            enforcer["set_backs"] = wanted
        else:
            enforcer["cards"] = [c for c in enforcer["cards"] if c != card] + [card] * wanted

    def _invasion(self) -> Iterator[Setting]:
        state = self.state
        yield Setting("Invasion", "Meeples on Mars", state.mars, at("mars"), _MANY)
        yield Setting("Invasion", "Filled Saucers", state.saucers, at("saucers"), _MANY)
        yield Setting("Invasion", "Meeples on Earth", state.meeples[EARTH], self._on_earth, _MANY)
        yield Setting("Invasion", "Brought by waves", state.invaders, self._by_waves, _MANY)

    def _on_earth(self, data: Data, meeples: int) -> None:
        """Until someone lands, Earth holds whole waves and a few that overflowed from Mars."""
        invasion = self.state.game.pack.invasion
        data["meeples"][EARTH] = meeples
        if not self.state.landed and meeples >= 0:
            data["invaders"] = meeples - meeples % (invasion.saucers + invasion.reinforcements)

    def _by_waves(self, data: Data, invaders: int) -> None:
        """Until someone lands, all that waves brought are still on Earth."""
        data["invaders"] = invaders
        if not self.state.landed:
            data["meeples"][EARTH] = max(data["meeples"][EARTH], invaders)

    def _turn(self) -> Iterator[Setting]:
        state = self.state
        seats = [(name, seat) for seat, name in enumerate(state.names)]
        yield Setting("Turn", "Whose turn", state.seat, self._hand_over, seats)
        yield Setting("Turn", "Round", state.round, at("round"), _MANY)
        if state.actions is not None:
            yield Setting("Turn", "Actions left", state.actions, at("actions"), _MANY)
        yield Setting("Turn", "Lasers played", state.lasers, at("lasers"), _MANY)
        yield Setting("Turn", "Bonus given up", state.gave_up_bonus, at("gave_up_bonus"))
        if state.ending:
            yield Setting("Turn", "The game is over", True, lambda d, _: d.update(ending=None))
        else:
            yield Setting("Turn", "Due now", state.due or "", _set_due, _DUE)

    def _hand_over(self, data: Data, seat: int) -> None:
        """A Laser or a lost bonus lasts for one Enforcer's turn."""
        if seat == self.state.seat:
            return
        if self.state.due:
            raise Error(
                f"{self.state.name} is about to roll or draw. First set “Due now” to Nothing."
            )
        data.update(seat=seat, lasers=0, gave_up_bonus=False)


def _set_due(data: Data, due: str) -> None:
    if (due or None) != data["due"]:
        data.update(due=due or None, seen=None, rerolled=False)


def _area(target: Hashable) -> str:
    if not str(target).startswith("area "):
        raise Error("Click a room, a corridor or an elevator.")
    return str(target).removeprefix("area ")


def _count(pieces: str, step: int, data: Data, target: Hashable) -> None:
    area = _area(target)
    data[pieces][area] = max(0, data[pieces].get(area, 0) + step)


EDITS = MeepleshipEdits
