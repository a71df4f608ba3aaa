"""Meepleship from Mars: the game that `pbgames.load` returns."""

from collections.abc import Iterable
from typing import Any

from pbgames.authoring import Action, Result, Steps, series
from pbgames.meepleship.bot.heuristic import heuristic_bot
from pbgames.meepleship.bot.strategy import STRATEGY
from pbgames.meepleship.components import winnable
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED, MeepleshipPack
from pbgames.meepleship.options import MeepleshipOptions
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position import checks
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import (
    costs,
    dice,
    endings,
    escaping,
    fighting,
    invasion,
    moving,
    naming,
    rolls,
    rounds,
    scoring,
    searching,
    turns,
)
from pbgames.meepleship.rules.subjects import MeepleshipSubjects
from pbgames.meepleship.rules.verbs import SearchCard, Verbs


class Meepleship(Box):
    id = "meepleship"
    title = "Meepleship from Mars"
    package = "pbgames.meepleship"
    position = Position
    steps = Steps(rounds.STEPS, turns.STEPS, rolls.STEPS, searching.STEPS)
    options_type = MeepleshipOptions
    pack_type = MeepleshipPack
    action_kinds = do.KINDS
    hooked = (
        moving.move_refusal,
        searching.search_refusal,
        escaping.activate_refusal,
        escaping.board_refusal,
        costs.cost,
        moving.toll,
        dice.arriving,
        dice.destroyed,
        dice.probes,
        fighting.reward,
        rounds.penalty,
        invasion.alerted,
        invasion.clock,
        invasion.aliens_win,
        *scoring.PARTS.values(),
    )
    _verbs = Verbs
    _component_kinds = {"search card": SearchCard()}  # noqa: RUF012 (a ClassVar of Engine)
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = STRATEGY
    _subjects = MeepleshipSubjects()

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        winnable.check(self)

    def begin(self, state: Position) -> None:
        rounds.begin_game(state)

    def breakdown(self, state: Position) -> Iterable[dict[str, int]]:
        return scoring.breakdown(state)

    def result(self, state: Position) -> Result:
        return scoring.result(state)

    def finish(self, state: Position) -> None:
        state.seen, state.rerolled = None, False
        scoring.narrate(state)

    def check(self, state: Position) -> None:
        checks.check(state)
        endings.check(state)

    def _move_name(self, position: Position, action: Action) -> str:
        return naming.move_name(position, action) or super()._move_name(position, action)

    def _figures(self) -> dict[str, object]:
        pack, points = self.pack, self.pack.cards.points
        sections = ("cards", "costs", "tech", "penalties", "invasion", "timers", "clock")
        ship = self.ship
        bay_counts = f" Our ruling: {ship.titles[ship.bay]} is such a room."
        return {
            **super()._figures(),
            **{section: getattr(pack, section) for section in sections},
            "start": ship.titles[ship.start],
            "bay": ship.titles[ship.bay],
            "bay_counts": bay_counts if ship.bay in ship.timer_rooms else "",
            "alerts": len(ship.alerts),
            "wave": pack.invasion.saucers + pack.invasion.reinforcements,
            "card_points": series(f"{CARD_NAMES[card]} {points[card]}" for card in COLLECTED),
            "set_back_points": points["set-back"],
            "clock_is": "on" if self.options.invasion_clock else "off",
            "clock_saucers": pack.clock.filled_saucers[self.options.players - 1],
            "solo_cap": self.solo_cap,
        }
