"""A resolver has the rules for one kind of pending effect."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from pbgames.authoring import Action, Chance, Refusal, series
from pbgames.planet_unknown.position.actions import Choose
from pbgames.planet_unknown.position.effects import Effect, Question
from pbgames.planet_unknown.position.state import Position

E = TypeVar("E", bound=Effect)
Q = TypeVar("Q", bound=Question)
R = TypeVar("R", bound="type[Resolver[Any]]")


class Resolver(Generic[E]):
    def draw(self, state: Position, effect: E) -> Chance | None:
        """For an urgent effect, a draw that resolves it in the player's place."""
        return None

    def candidates(self, state: Position, effect: E) -> Sequence[Action]:
        """Every action that might resolve this."""
        return ()

    def choices(self, state: Position, effect: E) -> Sequence[Action]:
        """The candidates less the refused. A faster form must give the same."""
        return [a for a in self.candidates(state, effect) if self.refusal(state, effect, a) is None]

    def possible(self, state: Position, effect: E) -> bool:
        for action in self.candidates(state, effect):
            if self.refusal(state, effect, action) is None:
                return True
        return False

    def refusal(self, state: Position, effect: E, action: Any) -> Refusal | None:
        """Why an action that concerns this effect cannot resolve it."""
        raise NotImplementedError

    def resolve(self, state: Position, effect: E, action: Any) -> None:
        """Carry it out. It has already left the pool."""
        raise NotImplementedError

    def lapse(self, state: Position, effect: E) -> None:
        """Say that it is lost, because nothing can resolve it."""
        state.tell(effect.rule, f"cannot {effect.label}.", state.seat)


class QuestionResolver(Resolver[Q]):
    def options(self, state: Position, effect: Q) -> dict[str, str]:
        """Each answer, with the name of that move. A track or a spot answers by its name."""
        raise NotImplementedError

    def answer(self, state: Position, effect: Q, option: str) -> None:
        raise NotImplementedError

    def choices(self, state: Position, effect: Q) -> Sequence[Action]:
        return list(map(Choose, self.options(state, effect)))

    def possible(self, state: Position, effect: Q) -> bool:
        return bool(self.options(state, effect))

    def refusal(self, state: Position, effect: Q, action: Choose) -> Refusal | None:
        options = self.options(state, effect)
        if action.option in options:
            return None
        listed = f" Choose {series(options, 'or')}." if len(options) <= 8 else ""
        return Refusal(effect.rule, f"You cannot choose {action.option} here.{listed}")

    def resolve(self, state: Position, effect: Q, action: Choose) -> None:
        self.answer(state, effect, action.option)


RESOLVERS: dict[type[Effect], Resolver[Any]] = {}


def resolves(*kinds: type[Effect]) -> Callable[[R], R]:
    def register(resolver: R) -> R:
        RESOLVERS.update(dict.fromkeys(kinds, resolver()))
        return resolver

    return register


def choices_for(state: Position, effect: Effect) -> Sequence[Action]:
    return RESOLVERS[type(effect)].choices(state, effect)


def options_for(state: Position, question: Question) -> dict[str, str]:
    return cast("QuestionResolver[Any]", RESOLVERS[type(question)]).options(state, question)
