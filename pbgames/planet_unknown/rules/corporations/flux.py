"""What the charter and techs of Flux Industries do in play."""

from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.corporations.flux import (
    Flux,
    FluxEngine,
    FluxLeap,
    FluxSalvage,
    flux_track,
)
from pbgames.planet_unknown.components.spaces import Space
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.effects import PutToken, Remove
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.resolvers import QuestionResolver, resolves


@triggers.prepare.of(Flux)
def _(charter: Flux, state: Position) -> None:
    state.pool.append(PutToken())


@triggers.start_tech.of(Flux)
def _(charter: Flux, state: Position, tech: Ability) -> None:
    """It waits until the token has been moved: see `PutToken`."""


@triggers.claimed.of(Flux)
def _(charter: Flux, state: Position, space: Space) -> None:
    if space.tech:
        state.pool.append(PutToken())


@resolves(PutToken)
class PutTokenResolver(QuestionResolver[PutToken]):
    def options(self, state: Position, effect: PutToken) -> dict[str, str]:
        return {track: f"Put the flux token on {track}" for track in TRACKS}

    def answer(self, state: Position, effect: PutToken, option: str) -> None:
        state.player.remember("flux", option)
        state.tell(effect.rule, f"puts the flux token on the {option} track.", state.seat)
        # One advance may pass several levels. Each has a move of the token, the lowest first.
        corporation = state.player.corporation
        levels, waiting = corporation.charter.unlocked(state.player), state.pool.count(effect)
        if waiting < len(levels):
            triggers.gained(corporation.techs[levels[-1 - waiting] - 1], state)


@triggers.ready.of(FluxLeap)
def _(tech: FluxLeap, state: Position) -> bool:
    return _steps(state.player) > 0


@triggers.work.of(FluxLeap)
def _(tech: FluxLeap, state: Position) -> None:
    tracks.advance(state, flux_track(state.player), tech.rule, _steps(state.player))


def _steps(player: Player) -> int:
    track = flux_track(player)
    above = player.corporation.tracks[track][player.tracks[track] + 1 :]
    return next((steps for steps, space in enumerate(above, 1) if space.milestone), 0)


@triggers.tile_placed.of(FluxSalvage)
def _(tech: FluxSalvage, state: Position, place: Place) -> None:
    if flux_track(state.player) in place.tile.resources:
        state.pool.append(Remove(tech.rule, "meteorite", kept=True))


@triggers.ready.of(FluxEngine)
def _(tech: FluxEngine, state: Position) -> bool:
    return tracks.cannot_advance(state, flux_track(state.player)) is None


@triggers.work.of(FluxEngine)
def _(tech: FluxEngine, state: Position) -> None:
    tracks.advance(state, flux_track(state.player), tech.rule)
