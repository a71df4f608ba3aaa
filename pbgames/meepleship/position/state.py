"""A position in Meepleship from Mars."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from pbgames import authoring
from pbgames.authoring import Stored, Task, known
from pbgames.meepleship.components.box import Box
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import agenda
from pbgames.meepleship.position.pieces import Count, Enforcer, Throw

ROLLS_SHOWN = 2  # Being Probed alone brings two rolls with no decision between them.


def _read_enforcers(state: "Position", enforcers: list[Enforcer]) -> list[Enforcer]:
    return [replace(each, cards=tuple(sorted(each.cards))) for each in enforcers]


def _read_meeples(state: "Position", meeples: dict[str, int]) -> dict[str, int]:
    return state.meeples | meeples


def _read_caches(state: "Position", caches: dict[str, int]) -> dict[str, int]:
    known("area", caches, state.game.ship.areas)
    return {area: tech for area, tech in caches.items() if tech}


def _read_pile(state: "Position", pile: Mapping[str, int]) -> dict[str, int]:
    known("card", pile, state.game.card_names)
    return {card: pile.get(card, 0) for card in state.game.card_names}


def _read_actions(state: "Position", actions: int | None) -> int | None:
    """A position may come from a variant whose turns are of the other kind."""
    whole_turn = state.game.actions_per_turn
    return whole_turn if actions is None or whole_turn is None else actions


def _read_due(state: "Position", due: str | None) -> tuple[Task, ...]:
    if state.ending:
        return ()
    rest = agenda.from_turn(state.seat, len(state.names))
    return (Task(due, state.seat), *rest) if due else rest


def _read_seen(state: "Position", seen: int | None) -> int | None:
    if seen is not None and state.agenda:
        state.push(Task("luck", state.seat))
    return seen


_PILE = Stored(dict[str, Count], read=_read_pile)
_AS_DUE = Stored(Literal[agenda.DUE] | None, lambda state: state.due, _read_due, key="due")


class Position(authoring.Position):
    """Nothing is secret: Set-Backs lie face down, but they are all alike."""

    game: Box

    round: Annotated[int, Meta(ge=1)]
    seat: Count = 0  # Whose turn it is.
    taken: Count = 0  # Decisions so far.
    ending: str | None
    enforcers: Annotated[list[Enforcer], Stored(read=_read_enforcers)]
    meeples: Annotated[dict[str, Count], Stored(read=_read_meeples)]
    caches: Annotated[Mapping[str, int], Stored(dict[str, Count], read=_read_caches)]
    mars: Count = 0
    saucers: Count
    invaders: Count = 0  # All that waves have brought to Earth, destroyed since or not.
    # The draw pile has no order: chance picks a kind of card by how many are left.
    deck: Annotated[Mapping[str, int], _PILE]
    discards: Annotated[Mapping[str, int], _PILE]
    # The turn in progress.
    actions: Annotated[Count | None, Stored(read=_read_actions)]  # None: unlimited.
    lasers: Count = 0
    gave_up_bonus: bool = False
    agenda: Annotated[tuple[Task, ...], _AS_DUE]
    seen: Annotated[int | None, Stored(read=_read_seen)] = None  # A roll that Luck may undo.
    rerolled: bool = False
    # What lies face up on the table.
    rolls: Annotated[tuple[Throw, ...], Meta(max_length=ROLLS_SHOWN)] = ()
    drawn: str | None = None

    def __init__(self, game: Box) -> None:
        super().__init__(game)
        ship, pack = game.ship, game.pack
        self.enforcers = [
            Enforcer(ship.start, pack.tech.start, cards=(), set_backs=0, timers=(), probed=False)
            for _ in self.seats
        ]
        self.meeples = dict.fromkeys((*ship.areas, EARTH), 0)
        self.caches = {name: area.tech for name, area in ship.areas.items() if area.tech}
        self.saucers = game.filled_saucers
        self.deck = _read_pile(self, game.copies)
        self.discards = dict.fromkeys(game.card_names, 0)
        self.actions = game.actions_per_turn

    @property
    def due(self) -> str | None:
        """The roll or draw that is under way. It may be waiting behind the decision on Luck."""
        for task in self.agenda[:2]:
            if task.step in agenda.DUE:
                return task.step
        return None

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
