"""The Survey & Mine card."""

import functools
from collections.abc import Mapping, Sequence

from pbgames.authoring import COUNT, Action, Refusal, hook
from pbgames.escape_velocity.components.places import THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import minus, new_task, stocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability, gives_locally, remembered, standing
from pbgames.escape_velocity.rules.cargo import store_refusal
from pbgames.escape_velocity.rules.claims import needs_claim


def _must_survey(state: Position) -> bool:
    if state.turn.surveyed or not any(state.bag.values()):
        return False
    return bool(state._unbanned(state.task.seat, _surveys(state.game.locations, ())))


def _may_survey(state: Position, seat: int) -> bool:
    done = len(state.turn.surveyed)
    return any(state.bag.values()) and done <= ability(state, seat, "extra_surveys", None)


@functools.lru_cache(256)
def _surveys(locations: tuple[str, ...], surveyed: tuple[str, ...]) -> Sequence[Action]:
    return [do.Survey(site) for site in locations if site != "earth" and site not in surveyed]


@functools.lru_cache(4096)
def mines(location: str, cubes: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(do.Mine(cube, location) for cube in dict.fromkeys(cubes))


def actions(state: Position, seat: int) -> list[Action]:
    found: list[Action] = []
    if _may_survey(state, seat):
        found += _surveys(state.game.locations, state.turn.surveyed)
    if _must_survey(state):
        return found
    spare, local = _allowance(state, seat)
    if spare or local:
        game, player = state.game, state.players[seat]
        # The standard cost is the pack's or nothing, so enough cash spares asking at each site.
        can_pay = not game.overrides and player.cash >= game.pack.money.mine
        unfit = store_refusal if can_pay else _unfit
        for location in game.sites(player.claim):
            cubes = state.survey[location]
            if cubes and (spare or location in local) and not unfit(state, seat, location):
                found += mines(location, cubes)
    found.append(do.DONE)
    return found


def unfinished(state: Position, seat: int) -> Refusal | None:
    if _must_survey(state):
        return Refusal("survey.draw", "Survey a location first.")
    return None


def survey_refusal(state: Position, seat: int, action: do.Survey) -> Refusal | None:
    if action.location == "earth":
        return Refusal("survey.draw", "Earth cannot be surveyed.")
    if not any(state.bag.values()):
        return Refusal("survey.draw", "The bag is empty.")
    if not _may_survey(state, seat):
        return Refusal("survey.draw", "You have no survey left this turn.")
    if action.location in state.turn.surveyed:
        return Refusal("survey.draw", "A further survey must be of another location.")
    return None


def survey(state: Position, seat: int, action: do.Survey) -> None:
    location = action.location
    draws = state.game.pack.counts.survey_draws + ability(state, seat, "extra_draws", location)
    state.turn.surveyed += (location,)
    state.tell("survey.draw", f"surveys {THE[location]}.", seat)
    state.push(*[new_task("survey", seat, location)] * draws)


@remembered
def _extra_mines(state: Position, seat: int) -> tuple[int, Mapping[str, int]]:
    """Those that may be used anywhere, and those that belong to one site."""
    anywhere = ability(state, seat, "extra_mines", None)
    if not standing.overridden(state) and not gives_locally(state, seat, "extra_mines"):
        return anywhere, {}
    sites = state.game.locations
    return anywhere, {site: ability(state, seat, "extra_mines", site) - anywhere for site in sites}


def _allowance(state: Position, seat: int) -> tuple[int, list[str]]:
    """The mines left to use anywhere, and the sites where equipment has one of its own left."""
    anywhere, by_site = _extra_mines(state, seat)
    mined, spare = state.turn.mined, state.game.pack.counts.mines + anywhere
    if not by_site:
        return max(spare - len(mined), 0), []
    local = []
    for site, extra in by_site.items():
        left = extra - mined.count(site)
        if left > 0:
            local.append(site)
        else:
            spare += left
    return max(spare, 0), local


@hook("mine.cost", COUNT)
def mine_cost(state: Position, seat: int, location: str) -> int:
    """The dollars that one mine costs."""
    return 0 if ability(state, seat, "free_mining", location) else state.game.pack.money.mine


def _unfit(state: Position, seat: int, location: str) -> Refusal | None:
    if refusal := store_refusal(state, seat, location):
        return refusal
    return state.unaffordable(seat, mine_cost(state, seat, location), "mine.cost", "Mining")


def box_refusal(state: Position, action: do.Mine) -> Refusal | None:
    if action.cube not in state.survey[action.location]:
        box = f"The survey box of {THE[action.location]}"
        return Refusal("mine.take", f"{box} has no {action.cube.title()} cube.")
    return None


def mine_refusal(state: Position, seat: int, action: do.Mine) -> Refusal | None:
    spare, local = _allowance(state, seat)
    if not spare and action.location not in local:
        return Refusal("mine.take", f"You have no mine left for {THE[action.location]} this turn.")
    return (
        unfinished(state, seat)
        or needs_claim(state, seat, action.location, "mine")
        or box_refusal(state, action)
        or _unfit(state, seat, action.location)
    )


def dig(state: Position, seat: int, action: do.Mine) -> None:
    player, location = state.players[seat], action.location
    state.survey[location] = minus(state.survey[location], action.cube)
    player.warehouses = stocked(player.warehouses, location, action.cube)


def mine(state: Position, seat: int, action: do.Mine) -> None:
    cost = mine_cost(state, seat, action.location)
    state.players[seat].cash -= cost
    state.turn.mined += (action.location,)
    dig(state, seat, action)
    cube = a(action.cube, "cube")
    state.tell("mine.take", f"mines {cube} on {THE[action.location]} for ${cost}.", seat)
