"""A position in Meepleship from Mars."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import msgspec

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal
from pbgames.meepleship.components.pack import CARDS, Card
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import checks
from pbgames.meepleship.rules import dice, legality, scoring, searching, turns

if TYPE_CHECKING:
    from pbgames.meepleship.game import Meepleship

Due: TypeAlias = Literal["meeples", "fight", "search"]


class Enforcer(msgspec.Struct):
    area: str  # An area's id, or "earth".
    tech: int
    cards: tuple[Card, ...] = ()  # Collected and unspent.
    set_backs: int = 0
    timers: tuple[str, ...] = ()  # The rooms that hold them.
    probed: bool = False


class Position(State):
    """Only the Enforcers and `meeples` are changed in place; copies share everything else."""

    game: Meepleship

    def __init__(self, game: Meepleship) -> None:
        super().__init__(game)
        ship, pack = game.ship, game.pack
        self.enforcers = [Enforcer(ship.start, pack.tech.start) for _ in self.names]
        self.meeples = dict.fromkeys((*ship.areas, EARTH), 0)
        self.caches = {name: area.tech for name, area in ship.areas.items() if area.tech}
        self.mars = 0
        self.saucers = game.filled_saucers
        self.invaders = 0  # All that waves have brought to Earth, destroyed since or not.
        # The draw pile has no order: chance picks a kind of card by how many are left.
        self.deck = {card: pack.deck.copies.get(card, 0) for card in CARDS}
        self.discards = dict.fromkeys(CARDS, 0)
        self.round = 1
        self.to_act = self.seat = 0
        self.taken = 0  # Decisions so far.
        self.ending: str | None = None
        # The turn in progress.
        self.actions = game.actions_per_turn  # None: unlimited.
        self.lasers = 0
        self.gave_up_bonus = False
        self.due: Due | None = None
        self.seen: int | None = None  # A roll that waits for the decision on Luck.
        self.rerolled = False
        # What lies face up on the table.
        self.rolls: tuple[dice.Throw, ...] = ()
        self.drawn: Card | None = None

    @property
    def enforcer(self) -> Enforcer:
        """The one whose turn it is."""
        return self.enforcers[self.seat]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def foes(self) -> int:
        """The Meeples that share the acting Enforcer's area."""
        return self.meeples[self.enforcers[self.seat].area]

    @property
    def whole_turn(self) -> bool:
        """Whether a whole turn's actions are in hand."""
        return self.actions is None or self.actions >= self.game.options.actions_per_turn

    @property
    def landed(self) -> bool:
        return any(enforcer.area == EARTH for enforcer in self.enforcers)

    @property
    def cooperative(self) -> bool:
        return True

    def tell(self, rule: str, text: str) -> None:
        """Narrate something that the acting Enforcer does. `text` follows their name."""
        self._events.append(Event(rule, f"{self.names[self.seat]} {text}", self.seat))

    def announce(self, rule: str, text: str) -> None:
        self._events.append(Event(rule, text))

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return scoring.breakdown(self)

    def _prompt(self) -> str:
        return turns.prompt(self)

    def _actions(self) -> Sequence[Action]:
        return legality.legal_actions(self)

    def _chance(self) -> Chance:
        return searching.due(self) if self.due == "search" else dice.due(self)

    def _refusal(self, action: Action) -> Refusal | None:
        return legality.refusal(self, action)

    def _apply(self, action: Action) -> None:
        turns.play(self, action)

    def _result(self) -> Result:
        return scoring.result(self)

    def _unshare(self) -> None:
        self.enforcers = [enforcer.__copy__() for enforcer in self.enforcers]  # type: ignore[attr-defined]
        self.meeples = self.meeples.copy()

    def _blank(self, seat: int | None) -> None:
        """Nothing is secret: Set-Backs lie face down, but they are all alike."""

    def _fill(self, seat: int | None, rng: Random) -> None:
        """Nothing was blanked."""

    def _to_dict(self) -> dict[str, Any]:
        return checks.write(self)
