"""What the charter and techs of Makeshift do in play."""

from pbgames.planet_unknown.components.corporations.makeshift import Backtrack
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.effects import Fall
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import triggers


@triggers.ready.of(Backtrack)
def _(tech: Backtrack, state: Position) -> bool:
    return any(state.player.corporation.charter.behind(state.player, t) for t in TRACKS)


@triggers.work.of(Backtrack)
def _(tech: Backtrack, state: Position) -> None:
    state.pool.append(Fall(tech.rule, TRACKS))
