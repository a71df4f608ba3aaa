"""Giving a player's abilities their say, and the credit for it."""

from collections.abc import Callable
from typing import TypeVar

from pbgames.authoring import Refusal
from pbgames.planet_unknown.components.abilities import Ability, Power
from pbgames.planet_unknown.position.state import Position

T = TypeVar("T")


def adjust(state: Position, value: T, ask: Callable[[Ability, T], T]) -> T:
    """`value` once the acting player's abilities have had their say. Each change is narrated."""
    for ability in state.abilities():
        if (changed := ask(ability, value)) != value:
            credit(state, ability)
            value = changed
    return value


def inactive(state: Position, tech: Ability) -> Refusal | None:
    """Why one of the techs of the acting player's corporation does not work now."""
    player = state.player
    if tech in player.techs:
        return None
    corporation, charter = player.corporation, player.corporation.charter
    level, title = corporation.techs.index(tech) + 1, state.game.rules[tech.rule].title
    unlocked = level in charter.unlocked(player)
    if unlocked and player.awake is not None and level not in player.awake:
        return Refusal("event.no-milestones", f"{title} works only from the next round.")
    passed = level in corporation.levels[player.tracks["tech"]]
    if unlocked or passed or not charter.techs_from_track:
        return Refusal(charter.rule, f"{title} is not active.")
    return Refusal("tech.unlock", f"{title} has not been unlocked.")


def credit(state: Position, ability: Ability) -> None:
    title = state.game.rules[ability.rule].title
    state.tell(ability.rule, f"{title} takes effect for {state.name}.", about=state.seat)


def spent(tech: Power, state: Position) -> bool:
    used = state.player.memo.get(f"used {tech.tag}")
    return used is not None and (tech.once == "game" or used == state.round)


def spend(tech: Power, state: Position) -> None:
    state.player.remember(f"used {tech.tag}", state.round)
