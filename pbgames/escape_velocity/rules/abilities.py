"""What a player's company and equipment do for them."""

import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from pbgames.authoring import COUNT, hook
from pbgames.escape_velocity.components.effects import EFFECTS
from pbgames.escape_velocity.components.places import DESTINATION_OF
from pbgames.escape_velocity.position.state import Position

Rule = TypeVar("Rule", bound=Callable[..., Any])
_MOST_ANSWERS = 4096


def remembered(rule: Rule) -> Rule:
    """Keep the answers of a rule that takes a position and a seat, and plain arguments after them.

    It may read only the seat's company, claim and equipment, and the cards used in this turn.
    An override may read anything, so with one in force no answer is kept.
    """

    @functools.wraps(rule)
    def ask(state: Position, seat: int, *arguments: Hashable) -> Any:
        game, player = state.game, state.players[seat]
        if game.overrides:
            return rule(state, seat, *arguments)
        used = state.turn.used
        key = rule, arguments, player.company, player.claim, player.equipment, player.borrowed, used
        if (answer := game.answers.get(key)) is None:
            if len(game.answers) >= _MOST_ANSWERS:
                game.answers.clear()
            answer = game.answers[key] = rule(state, seat, *arguments)
        return answer

    return cast("Rule", ask)


def sources(state: Position, seat: int, effect: str, location: str | None) -> dict[str, int]:
    """The amount of an effect, by the name of each card that gives it at `location`.

    Copies of a card do not add up. With no location, only what works anywhere is counted.
    """
    player, found = state.players[seat], {}
    companies, designs = state.game.givers[effect]
    if player.company in companies:
        company = companies[player.company]
        if not company.at or (location and DESTINATION_OF[location] in company.at):
            found[company.name] = company.effects[effect]
    return (found | equipment_with(state, seat, effect, location)) if designs else found


def equipment_with(state: Position, seat: int, effect: str, location: str | None) -> dict[str, int]:
    """The same, of equipment alone. A card gives nothing to a second launch in a turn."""
    player, designs = state.players[seat], state.game.givers[effect][1]
    spent = state.turn.used if EFFECTS[effect][0] == "Launch" else ()
    return {
        design.name: design.effects[effect]
        for key, site in player.equipment + player.borrowed
        if (design := designs.get(key))
        if (site == location or not design.here) and design.name not in spent
    }


@hook("equipment.ability", COUNT)
def standing(state: Position, seat: int, effect: str, location: str | None) -> int:
    """How much of a standing effect a seat has at `location`."""
    return sum(sources(state, seat, effect, location).values())


@remembered
def _known(state: Position, seat: int, effect: str, location: str | None) -> int:
    return standing(state, seat, effect, location)


def ability(state: Position, seat: int, effect: str, location: str | None) -> int:
    """`standing`, with a short cut for a seat that has no card with the effect: most have none."""
    game, player = state.game, state.players[seat]
    companies, designs = game.givers[effect]
    if game.overrides or player.company in companies or player.borrowed:
        return _known(state, seat, effect, location)
    for key, _ in player.equipment:
        if key in designs:
            return _known(state, seat, effect, location)
    return 0


def _holds(state: Position, seat: int, effect: str) -> bool:
    """Whether any card of the seat's has the effect. Mostly none has."""
    player = state.players[seat]
    companies, designs = state.game.givers[effect]
    for key, _ in player.equipment + player.borrowed:
        if key in designs:
            return True
    return player.company in companies


def gives_locally(state: Position, seat: int, effect: str) -> bool:
    """Whether a seat has more of an effect at some locations than at others."""
    if not _holds(state, seat, effect):
        return False
    player, (companies, designs) = state.players[seat], state.game.givers[effect]
    if player.company in companies and companies[player.company].at:
        return True
    held = player.equipment + player.borrowed
    return any(key in designs and designs[key].here for key, _ in held)


def unused(state: Position, seat: int, effect: str, location: str) -> list[tuple[str, int]]:
    """The sources of a once-a-turn effect that are still to be used, the strongest first."""
    if not _holds(state, seat, effect):
        return []
    found = sources(state, seat, effect, location)
    fresh = [(name, amount) for name, amount in found.items() if name not in state.turn.used]
    return sorted(fresh, key=lambda source: -source[1])
