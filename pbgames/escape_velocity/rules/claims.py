"""Asteroid claims, and what they allow."""

from pbgames.authoring import Action, Refusal
from pbgames.escape_velocity.components.places import ASTEROIDS, THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position


def owner(state: Position, location: str) -> int | None:
    for seat, player in enumerate(state.players):
        if player.claim == location:
            return seat
    return None


def needs_claim(state: Position, seat: int, location: str, to: str) -> Refusal | None:
    """Mining, buying, storing and building on an asteroid are for its owner."""
    if location in ASTEROIDS and state.players[seat].claim != location:
        return Refusal("claim.rights", f"You need a claim on {THE[location]} to {to} there.")
    return None


def shut_out(state: Position, seat: int, location: str) -> Refusal | None:
    """Anyone may sell and deliver at an asteroid, until a rival claims it."""
    holder = owner(state, location) if location in ASTEROIDS else None
    if holder is not None and holder != seat:
        return Refusal("claim.rights", f"{state.names[holder]} has claimed {THE[location]}.")
    return None


def visit(state: Position, location: str) -> None:
    """A sale or a delivery lets the player claim that asteroid for the rest of the turn."""
    if location in ASTEROIDS and location not in state.turn.claimable:
        state.turn.claimable += (location,)


def _earned(state: Position, seat: int) -> tuple[str, ...]:
    earned = state.turn.claimable
    for shuttle in state.players[seat].shuttles:
        if shuttle.surface in ASTEROIDS:
            earned += (shuttle.surface,)
    return earned


def claims(state: Position, seat: int) -> list[Action]:
    """For a seat that has none yet."""
    if not (earned := _earned(state, seat)):
        return []
    free = [name for name in state.game.asteroids if name in earned and owner(state, name) is None]
    return [do.Claim(name) for name in free]


def claim_refusal(state: Position, seat: int, action: do.Claim) -> Refusal | None:
    if claim := state.players[seat].claim:
        return Refusal("claim.place", f"Your one claim token is already on {THE[claim]}.")
    if taken := shut_out(state, seat, action.asteroid):
        return Refusal("claim.place", taken.reason)
    if action.asteroid not in _earned(state, seat):
        return Refusal(
            "claim.place",
            f"To claim {THE[action.asteroid]}, land, sell or deliver there, or play Influence "
            "while you are first in the turn order.",
        )
    return None


def claim(state: Position, seat: int, action: do.Claim) -> None:
    state.players[seat].claim = action.asteroid
    state.tell("claim.place", f"claims {THE[action.asteroid]}.", seat)
