"""What a campaign settles before a game, and what it takes from one."""

import json
from typing import Any, NamedTuple

from pbgames.authoring import Error, series
from pbgames.core.data.spelling import fold
from pbgames.core.matches.match import Match
from pbgames.core.play.chance import stable_hash
from pbgames.living_planet.campaign import ranking
from pbgames.living_planet.components.sags import codes
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import achievements


class Briefing(NamedTuple):
    """What is settled before a game. `achievement` is the sum of the dice, or 0 in a solo game."""

    best: list[str]
    handicaps: dict[str, int]
    achievement: int

    def __str__(self) -> str:
        extra = series(f"{name} +{mc} MC" for name, mc in self.handicaps.items() if mc)
        lines = [f"Best Corporation: {series(self.best)}.", f"Handicap: {extra or 'none'}."]
        if self.achievement:
            goal = achievements.ACHIEVEMENTS[self.achievement]
            lines.append(f"Famous Achievement {self.achievement}: {goal}.")
        return "\n".join(lines)


def described(code: str) -> dict[str, Any]:
    if not code:
        return {"code": code, "conditions": ()}
    coded = codes.decode(code)
    printed = tuple(pick for pick in coded.conditions if pick in codes.CONDITIONS)
    unknown = ("A mod's condition",) * (len(coded.conditions) - len(printed))
    made = Blueprint.from_code(
        codes.encode(coded._replace(conditions=printed)) if unknown else code
    )
    return {"code": code, "conditions": made.titles() + unknown}


def check_contest(scenario: Scenario, players: int) -> None:
    """The book pays a lone player for a win, and sets no score that would be one."""
    if players == 1 and scenario.endings.victory == "points":
        raise Error(
            f"{scenario.name} is won on points, so alone it cannot be lost and earns no Trophy. "
            "Play Sol-e-ter or Maelstrom Zero, or judge the game yourself and type its result in."
        )


def _ranks(state: Position) -> list[int]:
    """By score, but the winners that a mod's ending names share the first place."""
    result = state.result()
    named = result.winners if result.ending in state.game._mod_rules else ()
    top = max(result.scores) + 1
    return ranking.ranks_of([top if s in named else n for s, n in enumerate(result.scores)])


def outcome(match: Match) -> dict[str, Any]:
    state = match.state if isinstance(match, Match) else None
    if not isinstance(state, Position):
        raise Error(f"Expected a match of Living Planet, not {match!r}. Or use enter().")
    if state.to_act is not None or not state.result().finished:
        raise Error("This match has not reached its end, so it cannot count yet.")
    check_contest(state.setup.scenario, len(match.names))
    result, holder, blueprint = state.result(), state.fame.holder, state.blueprint
    solo = [ranking.WON if result.winners else ranking.LOST]
    ranks = _ranks(state) if len(match.names) > 1 else solo
    # Every line of a match has the same start, so another ending is still the same match.
    changed = {
        name: value
        for name, about in match.game.options.describe().items()
        if (value := getattr(match.game.options, name)) != about.default
    }
    if match.game.mods:
        changed["mods"] = [mod.id for mod in match.game.mods]
    names = [fold(name) for name in match.names]
    start = json.dumps([match.seed, names, changed, state.game.scenario.name], sort_keys=True)
    return {
        "planet": state.setup.scenario.name,
        "ranks": dict(zip(match.names, ranks, strict=True)),
        "achievement": state.game.options.achievement,
        "achiever": "" if holder is None else match.names[holder],
        "code": blueprint.code if blueprint else "",
        "conditions": blueprint.titles() if blueprint else (),
        "match": f"{stable_hash(start):016x}",
    }
