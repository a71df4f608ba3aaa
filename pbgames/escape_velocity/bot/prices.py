"""What things are worth at the end under the rules in force, by asking the engine."""

import functools
from collections.abc import Callable
from random import Random
from typing import Any

from pbgames.authoring import Error, Task, moments
from pbgames.core.judging.lazy import lazy
from pbgames.core.judging.prices import is_rescored, marginal
from pbgames.core.judging.trials import Trial
from pbgames.core.play.view import View
from pbgames.escape_velocity.bot.prospects import prospects
from pbgames.escape_velocity.position.pieces import Built, minus, plus, stocked, unstocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import arranging

_MOST_TRIED = 8  # Of the actions that an action card brings.


def prices_for(view: View[Position]) -> "Prices":
    game = view.position.game
    return Asked(view) if game.mods or is_rescored(game) else Prices(view)


def surcharge(hook: Any, state: Position, *arguments: object) -> int:
    """What an override adds to the dollars that a rule gives."""
    if not hook.overridden(state):
        return 0
    added: int = hook(state, *arguments) - hook.standard(state, *arguments)
    return added


class Prices:
    """By the book only cash, stock and equipment in play score, and the pack says how much."""

    def __init__(self, view: View[Position]) -> None:
        self._view = view

    def share(self) -> float:
        return self._view.position.game.pack.money.stock_worth

    def built(self, design: str, site: str) -> float:
        """Its mortgage, with whatever a mod gives for it."""
        return self._view.position.game.pack.money.mortgage

    def card(self, design: str) -> float:
        """One in the hand."""
        return 0

    def cube(self, cube: str, location: str, *, is_held: bool = False) -> float:
        """One in a warehouse."""
        return 0

    def holding(self, field: str, value: str) -> float:
        """Having this "claim" or "drive"."""
        return 0

    def action_card(self, card: str) -> float:
        """What the mods' rules for it would bring this round."""
        return 0


class Asked(Prices):
    """Each price is the change in the seat's score, on a sample of its view."""

    def __init__(self, view: View[Position]) -> None:
        assert view.seat is not None
        super().__init__(view)
        self._seat, self._force = view.seat, view.position.game._in_force
        self._pays_at_end = any(rule.moment == moments.GAME_END for rule in self._force.timed)
        self._is_revalued = self._pays_at_end or is_rescored(view.position.game)
        self._known: dict[tuple[object, ...], float] = {}

    @lazy
    def _state(self) -> Position:
        return self._view.sample(self._luck())

    @lazy
    def _trial(self) -> Trial:
        return Trial(self._view, self._luck())

    def _luck(self) -> Random:
        """The same all round, so that the steps of one plan agree on its prices."""
        return Random(self._view.round)

    def share(self) -> float:
        if not self._is_revalued:
            return super().share()
        stock = self._state.players[self._seat].stock
        return -self._having("stock", stock - 1) if stock else self._having("stock", 1)

    def built(self, design: str, site: str) -> float:
        equipment = plus(self._view.position.players[self._seat].equipment, Built(design, site))
        if self._force.speaks_of("equipment", design):
            return self._having("equipment", equipment, design)
        if self._is_revalued:
            return self._having("equipment", equipment)
        return super().built(design, site)

    def card(self, design: str) -> float:
        if not self._is_revalued:
            return 0
        hand = self._state.players[self._seat].hand
        if design in hand:
            return -self._having("hand", minus(hand, design))
        is_known = design in self._state.game.pack.equipment
        return self._having("hand", plus(hand, design if is_known else self._any_design()))

    def cube(self, cube: str, location: str, *, is_held: bool = False) -> float:
        stores = self._view.position.players[self._seat].warehouses
        if is_held and cube in stores.get(location, ()):
            return -self._having("warehouses", unstocked(stores, location, cube))
        return self._having("warehouses", stocked(stores, location, cube))

    def holding(self, field: str, value: str) -> float:
        return self._having(field, value)

    def _any_design(self) -> str:
        return next(iter(self._state.game.pack.equipment))

    def _having(self, field: str, value: object, design: str = "") -> float:
        """What the seat gains if one field of its player has this value.

        A `design` with a mod's rules needs a trial, and so does a mod that pays at the game's end.
        """
        if not (design or self._is_revalued):
            return 0

        def change(state: Position) -> None:
            setattr(state.players[self._seat], field, value)

        key, is_tried = (field, repr(value)), design or self._pays_at_end
        if key not in self._known:
            self._known[key] = (
                self._tried(design, change)
                if is_tried
                else marginal(self._state, self._seat, change)
            )
        return self._known[key]

    def _tried(self, design: str, change: Callable[[Position], None]) -> float:
        """A trial counts the book's effects too, which the bot adds for itself."""
        after = self._state.copy()
        change(after)
        by_the_book = prospects(after, self._seat) - prospects(self._state, self._seat)
        return self._trial.gain_from("equipment", design, change) - by_the_book

    def action_card(self, card: str) -> float:
        if not self._force.speaks_of("action card", card):
            return 0
        with_it, without = (
            self._trial.gain_from("action card", name, functools.partial(self._take_turn, name))
            for name in (card, "")
        )
        return with_it - without + self._best_action(card)

    def _take_turn(self, card: str, state: Any) -> None:
        """The card is held for just one turn, so its triggers count once."""
        state.push(Task("turn", self._seat, card))
        for moment in moments.OF_A_TURN:
            state._run.at(moment, self._seat)
        state.pop()

    def _best_action(self, card: str) -> float:
        rules = self._force.rules_of("action card", card)
        kinds = {kind for kind, rule in self._force.offered.items() if rule in rules}
        if not kinds:
            return 0
        state, rng = self._state.copy(), self._luck()
        arranging.begin_stage(state, self._seat, card)
        try:
            actions = [action for action in state.legal_actions() if type(action) in kinds]
            tried = rng.sample(actions, min(len(actions), _MOST_TRIED))
            return max([0, *map(Trial(state.view(self._seat), rng).gain, tried)])
        except Error:  # The turn was not reached by play, so the card's rules may not work.
            return 0
