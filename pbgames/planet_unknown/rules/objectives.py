"""Objective cards that are drawn by one player: dealing them, and choosing among them."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.position.actions import DealObjective, DiscardObjective, KeepObjective
from pbgames.planet_unknown.position.cards import DrawnObjective
from pbgames.planet_unknown.position.effects import DrawObjective, PickObjective
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves


def draw(state: Position) -> Chance | None:
    cards = state.undrawn_objectives()
    return Chance("objectives", list(map(DealObjective, cards)), shuffle=0) if cards else None


def deal(state: Position, drawn: DrawnObjective, rule: str) -> None:
    state.drawn_objectives += (drawn,)
    name, card = state.names[drawn.seat], state.game.pack.objectives[drawn.card]
    text = f"{name} draws {card.name} / {card.private.name}."
    state.tell(
        rule, text, about=drawn.seat, kept="secret", cover=f"{name} draws an objective card."
    )


@resolves(DrawObjective)
class DrawObjectiveResolver(Resolver[DrawObjective]):
    def draw(self, state: Position, effect: DrawObjective) -> Chance | None:
        return draw(state)

    def resolve(self, state: Position, effect: DrawObjective, action: DealObjective) -> None:
        deal(state, DrawnObjective(state.seat, action.card, effect.place), effect.rule)


@resolves(PickObjective)
class PickObjectiveResolver(Resolver[PickObjective]):
    def candidates(self, state: Position, effect: PickObjective) -> Sequence[Action]:
        return list(map(effect.kind, state.held_objectives(state.seat, effect.source)))

    def refusal(
        self, state: Position, effect: PickObjective, action: KeepObjective | DiscardObjective
    ) -> Refusal | None:
        if action.card in (cards := state.held_objectives(state.seat, effect.source)):
            return None
        return Refusal(effect.rule, f"Choose objective {series(cards, 'or')}.")

    def resolve(
        self, state: Position, effect: PickObjective, action: KeepObjective | DiscardObjective
    ) -> None:
        seat, cards = state.seat, state.held_objectives(state.seat, effect.source)
        moved = [
            replace(g, place=effect.picked if g.card == action.card else effect.rest)
            for g in state.drawn_objectives
            if g.card in cards
        ]
        # Sorted by pile, so that the order does not tell which of the draws was picked.
        others = [drawn for drawn in state.drawn_objectives if drawn.card not in cards]
        state.drawn_objectives = (*others, *sorted(moved, key=lambda drawn: drawn.place))
        card = state.game.pack.objectives[action.card]
        if effect.picked == "shared":
            state.tell(effect.rule, f"sets {card.name} for all: {card.text}", state.seat)
            return
        verb = "discards" if effect.picked == "gone" else "keeps"
        text = f"{state.name} {verb} {card.private.name}: {card.private.text}"
        cover = f"{state.name} {verb} a private objective."
        state.tell(effect.rule, text, about=seat, kept="secret", cover=cover)
