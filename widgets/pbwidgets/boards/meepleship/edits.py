"""Editing a position of Meepleship from Mars."""

import functools
from collections.abc import Hashable, Iterator, Sequence

from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import arranging
from pbwidgets.boards.edits import Data, Edits, Setting, Tool, at, clicked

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
        arranging.toggle_timer(self.state, self.seat, data, _area(target))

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
        for card in ("set-back", *state.game.collected):
            write = functools.partial(arranging.hold, state, seat, card)
            name = state.game.card_names[card]
            yield Setting(group, f"{name} cards", enforcer.holds(card), write, _MANY)

    def _invasion(self) -> Iterator[Setting]:
        state = self.state
        on_earth = functools.partial(arranging.set_on_earth, state)
        by_waves = functools.partial(arranging.set_invaders, state)
        yield Setting("Invasion", "Meeples on Mars", state.mars, at("mars"), _MANY)
        yield Setting("Invasion", "Filled Saucers", state.saucers, at("saucers"), _MANY)
        yield Setting("Invasion", "Meeples on Earth", state.meeples[EARTH], on_earth, _MANY)
        yield Setting("Invasion", "Brought by waves", state.invaders, by_waves, _MANY)

    def _turn(self) -> Iterator[Setting]:
        state = self.state
        seats = [(name, seat) for seat, name in enumerate(state.names)]
        hand_over = functools.partial(arranging.hand_over, state)
        yield Setting("Turn", "Whose turn", state.seat, hand_over, seats)
        yield Setting("Turn", "Round", state.round, at("round"), _MANY)
        if state.actions is not None:
            yield Setting("Turn", "Actions left", state.actions, at("actions"), _MANY)
        yield Setting("Turn", "Lasers played", state.lasers, at("lasers"), _MANY)
        yield Setting("Turn", "Bonus given up", state.gave_up_bonus, at("gave_up_bonus"))
        if state.ending:
            yield Setting("Turn", "The game is over", True, lambda d, _: d.update(ending=None))
        else:
            yield Setting("Turn", "Due now", state.due or "", arranging.set_due, _DUE)


def _area(target: Hashable) -> str:
    return str(clicked(target, "a room, a corridor or an elevator", "area").which)


def _count(pieces: str, step: int, data: Data, target: Hashable) -> None:
    area = _area(target)
    data[pieces][area] = max(0, data[pieces].get(area, 0) + step)


EDITS = MeepleshipEdits
