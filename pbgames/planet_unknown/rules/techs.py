"""Techs that the player chooses when to use."""

from pbgames.core.errors import unknown
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components.abilities import NewTech, Power
from pbgames.planet_unknown.position.actions import Use
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import rovers, triggers
from pbgames.planet_unknown.rules.abilities import inactive, spent


def offers(state: Position) -> list[Action]:
    actions: list[Action] = []
    if state.player.corporation.has_options:
        for tech in state.player.techs:
            if tech.optional:
                actions += [Use(tech.tag, on) for on in triggers.uses(tech, state)]
                actions += rovers.teleports(state, tech)
    return actions


def refusal(state: Position, action: Use) -> Refusal | None:
    own = {tech.tag: tech for tech in state.player.corporation.techs}
    if action.tech not in own:
        return Refusal("tech.unlock", unknown("tech of yours", action.tech, own))
    tech = own[action.tech]
    title = state.game.rules[tech.rule].title
    if refusal := inactive(state, tech):
        return refusal
    if action.on in triggers.uses(tech, state):
        return None
    if isinstance(tech, Power) and spent(tech, state):
        return Refusal(tech.rule, f"{title} is spent for this {tech.once}.")
    if isinstance(tech, NewTech):
        return Refusal(tech.rule, f"{title} is active: {state.game.rules[tech.rule].text}")
    if not tech.optional:
        return Refusal(tech.rule, f"{title} is active, and works by itself.")
    return Refusal(tech.rule, f"{title} has nothing of that kind to work on now.")


def use(state: Position, action: Use) -> None:
    tech = next(tech for tech in state.player.techs if tech.tag == action.tech)
    state.tell(tech.rule, f"uses {state.game.rules[tech.rule].title}.", state.seat)
    triggers.use(tech, state, action.on)
