"""Taking a piece off the planet: collected, to the corporation board, or destroyed for good."""

from collections.abc import Sequence

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Piece
from pbgames.planet_unknown.position.actions import Collect, Destroy
from pbgames.planet_unknown.position.effects import Remove
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import triggers
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves


def collect(state: Position, piece: Piece, square: Square, rule: str) -> None:
    state.player.planet = state.player.planet.without(piece, grid.bit(square))
    gain(state, piece, square, rule)


def gain(state: Position, piece: Piece, square: Square, rule: str) -> None:
    """Count a piece that has left the planet as collected."""
    state.tell(rule, f"collects the {piece} at {square}.", state.seat)
    if piece == "lifepod":
        state.player.lifepods += 1
        triggers.lifepod_collected.fire(state.abilities(), state)
    else:
        state.player.meteorites += 1
        triggers.meteorite_collected.fire(state.abilities(), state)


@resolves(Remove)
class RemoveResolver(Resolver[Remove]):
    def candidates(self, state: Position, effect: Remove) -> Sequence[Action]:
        return list(map(effect.kind, grid.squares_of(state.player.planet.holding(effect.piece))))

    def refusal(self, state: Position, effect: Remove, action: Collect | Destroy) -> Refusal | None:
        if state.player.planet.holding(effect.piece) & grid.bit(action.square):
            return None
        return Refusal(effect.rule, f"There is no {effect.piece} at {action.square}.")

    def resolve(self, state: Position, effect: Remove, action: Collect | Destroy) -> None:
        if effect.kept:
            collect(state, effect.piece, action.square, effect.rule)
            return
        state.tell(effect.rule, f"destroys the {effect.piece} at {action.square}.", state.seat)
        state.player.planet = state.player.planet.without(effect.piece, grid.bit(action.square))
