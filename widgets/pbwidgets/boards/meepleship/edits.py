"""Editing a position of Meepleship from Mars."""

import functools
from collections.abc import Hashable, Iterator, Sequence

from pbgames import Error
from pbgames.meepleship.pack import CARD_NAMES, COLLECTED, Card
from pbgames.meepleship.ship import EARTH
from pbgames.meepleship.state import Position
from pbwidgets.boards.edits import Data, Edits, Setting, Tool, at

_MANY = range(1000)


class MeepleshipEdits(Edits[Position]):
    def prepare(self, state: Position) -> Position:
        """A roll that is due, or a finished game, would pin the pieces where they are."""
        settled: Data = {"due": None, "seen": None, "rerolled": False, "rolls": [], "drawn": None}
        return state if state.ending else state.edited(settled)

    def tools(self) -> Sequence[Tool]:
        name = self.state.names[self.seat]
        more, fewer = (functools.partial(_count, "meeples", step) for step in (1, -1))
        return [
            Tool("Enforcer", f"Click an area to put {name} there.", self._place),
            Tool("Add Meeple", "Click an area to add a Meeple.", more),
            Tool("Remove Meeple", "Click an area to take a Meeple away.", fewer),
            Tool("Timer", f"Click a Named Room to set or lift {name}'s timer.", self._timer),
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
        return [*self._enforcer(), *self._table()]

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

    def _table(self) -> Iterator[Setting]:
        state = self.state
        yield Setting("Invasion", "Meeples on Mars", state.mars, at("mars"), _MANY)
        yield Setting("Invasion", "Filled Saucers", state.saucers, at("saucers"), _MANY)
        on_earth = state.meeples[EARTH]
        yield Setting("Invasion", "Meeples on Earth", on_earth, at(f"meeples.{EARTH}"), _MANY)
        yield Setting("Invasion", "Brought by waves", state.invaders, at("invaders"), _MANY)
        seats = [(name, seat) for seat, name in enumerate(state.names)]
        yield Setting("Turn", "Whose turn", state.seat, at("seat"), seats)
        yield Setting("Turn", "Round", state.round, at("round"), _MANY)
        if state.actions is not None:
            yield Setting("Turn", "Actions left", state.actions, at("actions"), _MANY)
        if state.ending:
            yield Setting("Turn", "The game is over", True, lambda d, _: d.update(ending=None))


def _area(target: Hashable) -> str:
    if not str(target).startswith("area "):
        raise Error("Click a room, a corridor or an elevator.")
    return str(target).removeprefix("area ")


def _count(pieces: str, step: int, data: Data, target: Hashable) -> None:
    area = _area(target)
    data[pieces][area] = max(0, data[pieces].get(area, 0) + step)


EDITS = MeepleshipEdits
