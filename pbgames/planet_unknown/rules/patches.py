"""Biomass patches: pieces of one square, with no resource."""

from collections.abc import Sequence

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import REFUSAL, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.fitting import limits_on, patch_squares, room_for, usual_room
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.limits import broken
from pbgames.planet_unknown.components.tiles import PATCH
from pbgames.planet_unknown.position.actions import Patch, StorePatch
from pbgames.planet_unknown.position.effects import PlacePatch
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.landing import narrate_landing, off_planet
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves


@hook("patch.place", REFUSAL)
def patch_refusal(state: Position, seat: int, square: Square) -> Refusal | None:
    """Why a patch may not go on this square of the planet."""
    limits = limits_on(state.players[seat].planet, None, state.abilities(seat))
    return broken(limits, PATCH, grid.bit(square).bit_length() - 1)


@resolves(PlacePatch)
class PlacePatchResolver(Resolver[PlacePatch]):
    def choices(self, state: Position, effect: PlacePatch) -> Sequence[Action]:
        actions: list[Action] = list(map(Patch, grid.squares_of(_open_squares(state))))
        return actions if _no_storing(state) else [*actions, StorePatch()]

    def possible(self, state: Position, effect: PlacePatch) -> bool:
        return bool(_open_squares(state)) or not _no_storing(state)

    def refusal(
        self, state: Position, effect: PlacePatch, action: Patch | StorePatch
    ) -> Refusal | None:
        if isinstance(action, StorePatch):
            return _no_storing(state)
        return off_planet(state, [action.square]) or patch_refusal(state, state.seat, action.square)

    def resolve(self, state: Position, effect: PlacePatch, action: Patch | StorePatch) -> None:
        player = state.player
        if isinstance(action, StorePatch):
            player.stored_patches += 1
            rule = next(ability.rule for ability in player.techs if ability.stores_patches)
            state.tell(rule, "stores a patch for the end of the game.", state.seat)
            return
        state.tell(effect.rule, f"places a patch at {grid.NAMES[action.square]}.", state.seat)
        here = grid.bit(action.square)
        narrate_landing(state, state.abilities(), None, PATCH, here.bit_length() - 1)
        player.planet = player.planet.with_patch(here)


def _open_squares(state: Position) -> int:
    planet, seat = state.player.planet, state.seat
    if patch_refusal.overridden(state):
        squares = grid.squares_of(planet.board.squares)
        return grid.mask_of(patch_refusal.allowed(state, seat, squares))
    if state.answered.limits:
        return patch_squares(room_for(planet, None, state.abilities()))
    return patch_squares(usual_room(planet, state.abilities()))


def _no_storing(state: Position) -> Refusal | None:
    if state.phase == "final":
        return Refusal("end.final", "The game is ending, so every patch is placed now.")
    if any(ability.stores_patches for ability in state.player.techs):
        return None
    return Refusal("patch.place", "A patch is placed at once, unless a tech lets you store it.")
