"""Meepleship from Mars: the game that `pbgames.load` returns."""

from typing import Any

from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.play.game import Game
from pbgames.core.words import series
from pbgames.meepleship.bot.heuristic import heuristic_bot
from pbgames.meepleship.components import winnable
from pbgames.meepleship.components.pack import CARD_NAMES, COLLECTED, MeepleshipPack
from pbgames.meepleship.components.ship import Ship
from pbgames.meepleship.options import MeepleshipOptions
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position import checks
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import dice, fighting, invasion, legality, moving, scoring, turns


class Meepleship(Game):
    id = "meepleship"
    title = "Meepleship from Mars"
    package = "pbgames.meepleship"
    position_version = checks.VERSION
    position_type = checks.Data
    options_type = MeepleshipOptions
    pack_type = MeepleshipPack
    action_kinds = do.KINDS
    hooked = (
        legality.move_refusal,
        legality.search_refusal,
        legality.activate_refusal,
        legality.board_refusal,
        legality.cost,
        moving.toll,
        dice.arriving,
        dice.destroyed,
        dice.probes,
        fighting.reward,
        turns.penalty,
        invasion.clock,
        invasion.aliens_win,
        *scoring.PARTS.values(),
    )
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)

    options: MeepleshipOptions
    pack: MeepleshipPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        options, pack = self.options, self.pack
        solo, clocked = options.players == 1, options.invasion_clock
        unlimited = solo and not (options.solo_turns or clocked)
        self.ship = Ship(pack)
        self.actions_per_turn = None if unlimited else options.actions_per_turn
        self.solo_cap = options.max_rounds * turns.SOLO_DECISIONS_PER_ROUND
        self.timers_each = pack.timers.solo if solo else 1
        self.filled_saucers = pack.clock.filled_saucers[options.players - 1] if clocked else 0
        self.moves = {area: do.Move(area) for area in pack.areas}
        self.teleports = {area: do.Teleport(area) for area in pack.areas}
        self.costs: dict[type[Action], int] = {
            do.Move: pack.costs.move,
            do.Teleport: pack.costs.teleport,
            do.Fight: pack.costs.fight,
            do.Search: pack.costs.search,
            do.Activate: pack.costs.activate,
            do.Board: pack.costs.board,
            do.Discard: pack.costs.discard,
        }
        if self.filled_saucers >= pack.invasion.saucers:
            raise Error(f"clock.filled_saucers must be less than {pack.invasion.saucers}.")
        winnable.check(self)

    def initial_state(self) -> Position:
        return Position(self)

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Position:
        state = Position(self)
        checks.read(state, fields)
        return state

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
