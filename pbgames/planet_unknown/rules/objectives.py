"""Objective cards that are drawn by one player: dealing them, and choosing among them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec.structs import replace

from pbgames.core.data.records import Record
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.position.actions import DealObjective, DiscardObjective, KeepObjective
from pbgames.planet_unknown.position.effects import Effect

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

Pile: TypeAlias = Literal["hand", "private", "shared", "gone"]


class Goal(Record, frozen=True):
    """A card that `seat` drew. A "shared" one is face up, and all players compete for it."""

    seat: int
    card: int
    place: Pile


def held(state: Position, seat: int, place: Pile) -> list[int]:
    return [goal.card for goal in state.goals if goal.seat == seat and goal.place == place]


def undrawn(state: Position) -> list[int]:
    drawn = {*state.objectives, *(goal.card for goal in state.goals)}
    return [card for card in state.game.pack.objectives if card not in drawn]


def draw(state: Position) -> Chance | None:
    cards = undrawn(state)
    return Chance("objectives", list(map(DealObjective, cards)), shuffle=0) if cards else None


def deal(state: Position, goal: Goal, rule: str) -> None:
    state.goals += (goal,)
    name, card = state.names[goal.seat], state.game.pack.objectives[goal.card]
    text = f"{name} draws {card.name} / {card.private.name}."
    state.record(Event(rule, text, goal.seat, (goal.seat,), f"{name} draws an objective card."))


class DrawObjective(Effect, frozen=True, tag="draw-objective"):
    urgent = True
    cause: str
    place: Pile

    @property
    def rule(self) -> str:
        return self.cause

    def label(self, state: Position) -> str:
        return "draw an objective card"

    def draw(self, state: Position) -> Chance | None:
        return draw(state)

    def resolve(self, state: Position, action: DealObjective) -> None:
        deal(state, Goal(state.seat, action.card, self.place), self.rule)


class PickObjective(Effect, frozen=True, tag="pick-objective"):
    """One card of those in `source` goes to the pile `picked`, and the others to `rest`."""

    answers = (KeepObjective, DiscardObjective)
    urgent = True
    private = True
    cause: str
    source: Pile
    picked: Pile
    rest: Pile

    @property
    def rule(self) -> str:
        return self.cause

    @property
    def kind(self) -> type[KeepObjective | DiscardObjective]:
        return DiscardObjective if self.picked == "gone" else KeepObjective

    def label(self, state: Position) -> str:
        if self.picked == "shared":
            return "keep an objective for all to compete for"
        return f"{'discard' if self.picked == 'gone' else 'keep'} one private objective"

    def candidates(self, state: Position) -> Sequence[Action]:
        return list(map(self.kind, held(state, state.seat, self.source)))

    def concerns(self, action: Action) -> bool:
        return type(action) is self.kind

    def refusal(self, state: Position, action: KeepObjective | DiscardObjective) -> Refusal | None:
        if action.card in (cards := held(state, state.seat, self.source)):
            return None
        return Refusal(self.rule, f"Choose objective {series(cards, 'or')}.")

    def resolve(self, state: Position, action: KeepObjective | DiscardObjective) -> None:
        seat, cards = state.seat, held(state, state.seat, self.source)
        moved = [
            replace(g, place=self.picked if g.card == action.card else self.rest)
            for g in state.goals
            if g.card in cards
        ]
        # Sorted by pile, so that the order does not tell which of the draws was picked.
        others = [goal for goal in state.goals if goal.card not in cards]
        state.goals = (*others, *sorted(moved, key=lambda goal: goal.place))
        card = state.game.pack.objectives[action.card]
        if self.picked == "shared":
            state.tell(self.rule, f"{state.name} sets {card.name} for all: {card.text}")
            return
        verb = "discards" if self.picked == "gone" else "keeps"
        text = f"{state.name} {verb} {card.private.name}: {card.private.text}"
        cover = f"{state.name} {verb} a private objective."
        state.record(Event(self.rule, text, seat, (seat,), cover))
