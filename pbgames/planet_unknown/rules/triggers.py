"""Where corporations, techs and events act on a position.

The standard rules put each question to a player's abilities, and never ask which they are. Each
function here is the usual answer, and `@question.of(Kind)` gives one kind of ability its own. All
concern the acting player.
"""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from pbgames.authoring import Action
from pbgames.planet_unknown.components.abilities import Ability, Power, RoundMovement, tagged_kinds
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.abilities import spend, spent

P = ParamSpec("P")
R = TypeVar("R")
_TRIGGERS: "list[Trigger[..., Any]]" = []


class Trigger(Generic[P, R]):
    def __init__(self, usual: Callable[Concatenate[Any, Position, P], R]) -> None:
        self._usual, self.name = usual, usual.__name__
        _TRIGGERS.append(self)
        self.answers: dict[type[Ability], Callable[Concatenate[Any, Position, P], R]] = {}

    def of(
        self, kind: type[Ability]
    ) -> Callable[[Callable[Concatenate[Any, Position, P], R]], None]:
        def register(answer: Callable[Concatenate[Any, Position, P], R]) -> None:
            self.answers.update(dict.fromkeys((kind, *tagged_kinds(kind)), answer))

        return register

    def __call__(self, ability: Ability, state: Position, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.answers.get(type(ability), self._usual)(ability, state, *args, **kwargs)

    def fire(
        self, abilities: Iterable[Ability], state: Position, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        for ability in abilities:
            if type(ability) in self.answers:
                self.answers[type(ability)](ability, state, *args, **kwargs)


def questions_answered(state: Position) -> SimpleNamespace:
    """Whether each trigger, and each of `Ability`'s methods, matters in this game.

    They are attributes, so that a misspelt one is an error.
    """
    game = state.game
    abilities: list[Ability] = [
        game.pack.events[card] for card in game.event_deck.cards if game.event_deck.size
    ]
    for player in state.players:
        corporation = player.corporation
        abilities += (corporation.charter, *corporation.techs, *player.planet.board.abilities)
    return _answered_by(frozenset(map(type, abilities)))


@functools.lru_cache(64)
def _answered_by(kinds: frozenset[type[Ability]]) -> SimpleNamespace:
    answered = {each.name: not kinds.isdisjoint(each.answers) for each in _TRIGGERS}
    for name, usual in inspect.getmembers(Ability, inspect.isfunction):
        answered[name] = any(getattr(kind, name) is not usual for kind in kinds)
    return SimpleNamespace(**answered)


@Trigger
def tile_placed(ability: Ability, state: Position, place: Place) -> None:
    """The tile is down, and its resources are pending."""


@Trigger
def tile_set_aside(ability: Ability, state: Position, tile: Tile) -> None:
    """The tile fitted nowhere, and was taken for its resources."""


@Trigger
def resource_taken(ability: Ability, state: Position) -> None:
    """One of the tile's two resources is about to be resolved."""


@Trigger
def claimed(ability: Ability, state: Position, space: Space) -> None:
    """The space's benefits have been given."""


@Trigger
def free_squares(ability: Ability, state: Position) -> int:
    """The squares that cost no movement to step onto."""
    return 0


@Trigger
def free_step_taken(ability: Ability, state: Position) -> None:
    """A rover has stepped onto one of the `free_squares`."""


@Trigger
def teleports(ability: Ability, state: Position, origin: int) -> int:
    """The squares that one movement may take a rover straight to."""
    return 0


@Trigger
def teleported(ability: Ability, state: Position) -> None:
    """A rover is about to arrive by this ability."""


@Trigger
def rover_arrived(ability: Ability, state: Position, square: Square) -> None:
    """It has collected what was there."""


@Trigger
def lifepod_collected(ability: Ability, state: Position) -> None:
    """It is counted in the scoring area."""


@Trigger
def meteorite_collected(ability: Ability, state: Position) -> None:
    """It is counted already."""


@Trigger
def prepare(ability: Ability, state: Position) -> None:
    """Before the first round."""


@Trigger
def gained(ability: Ability, state: Position) -> None:
    """This tech has just been unlocked."""


@Trigger
def lost(ability: Ability, state: Position) -> None:
    """This tech has just been locked again."""


@Trigger
def withholds(ability: Ability, state: Position, action: Action) -> str:
    """Why no effect is pending for this action, if this ability is the cause."""
    return ""


@Trigger
def uses(ability: Ability, state: Position) -> Sequence[str]:
    """What the player may now use this on: "" if it needs no target."""
    return ()


@Trigger
def use(ability: Ability, state: Position, on: str) -> None:
    raise NotImplementedError


@Trigger
def ready(tech: Power, state: Position) -> bool:
    """Whether there is anything to use it on."""
    return True


@Trigger
def work(tech: Power, state: Position) -> None:
    raise NotImplementedError


@uses.of(Power)
def _(tech: Power, state: Position) -> Sequence[str]:
    return ("",) if not spent(tech, state) and ready(tech, state) else ()


@use.of(Power)
def _(tech: Power, state: Position, on: str) -> None:
    spend(tech, state)
    work(tech, state)


@gained.of(RoundMovement)
def _(tech: RoundMovement, state: Position) -> None:
    player = state.player
    paid = player.memo.get(f"paid {tech.tag}") == state.round
    if not paid and (movement := tech.round_movement(player)):
        player.remember(f"paid {tech.tag}", state.round)
        state.movement += movement
        state.tell(tech.rule, f"gains {movement} movement from the new tech.", state.seat)


@lost.of(RoundMovement)
def _(tech: RoundMovement, state: Position) -> None:
    # It paid as the round began, so winning it back in this round gives no more.
    if tech.round_movement(state.player):
        state.player.remember(f"paid {tech.tag}", state.round)


@Trigger
def start_tech(charter: Charter, state: Position, tech: Ability) -> None:
    """A tech has been unlocked. It works at once, unless an event makes it wait."""
    if tech in state.player.techs:
        gained(tech, state)
