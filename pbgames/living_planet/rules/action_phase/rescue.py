"""All is not lost: a whole Action phase for a new unit, or a new base."""

from pbgames.authoring import Action, Refusal, series
from pbgames.living_planet.components.pack import BASES
from pbgames.living_planet.components.pieces import Unit, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import constructing, upkeep


def unit_kind(state: Position) -> str:
    return "scientist" if state.setup.units["scientist"] else "motorized"


def _rescued(state: Position, seat: int) -> str | None:
    """From the reserve if there is one, or else one that lies on the map."""
    kind = unit_kind(state)
    lying = (name for name in state.units[seat] if kind_of(name) == kind)
    return state.spare_unit(seat, kind) or next(lying, None)


def rescue_refusal(state: Position, seat: int, action: do.Rescue) -> Refusal | None:
    rule = "rescue.unit"
    if state.presence(seat):
        return Refusal(rule, "You still have an active unit on the map.")
    if state.taken:
        return Refusal(rule, "It takes all your actions, and you have used one.")
    if action.hexagon not in state.landing:
        return Refusal(rule, "The new unit arrives on the Landing Zone.")
    return None if _rescued(state, seat) else Refusal(rule, "You have no unit to bring in.")


def rescue(state: Position, seat: int, action: do.Rescue) -> None:
    name = _rescued(state, seat)
    assert name
    state.put_unit(seat, name, Unit(action.hexagon))
    state.tell("rescue.unit", f"gives up the turn to land {unit_title(name)}.", seat)


def _has_base(state: Position, seat: int) -> bool:
    for site, owner in state.control.items():
        if owner == seat and state.buildings[site].entry.role in BASES:
            return True
    return False


def rebuild_refusal(state: Position, seat: int, action: do.Rebuild) -> Refusal | None:
    rule, kind, site = "rescue.base", state.setup.base, action.site
    if kind is None or _has_base(state, seat):
        bases = series(map(state.game.pack.called, BASES), "or")
        reason = f"Only a player without a {bases} is given one."
        return Refusal(rule, reason if kind else f"This game has no {bases} to give.")
    if state.taken:
        return Refusal(rule, "It takes all your actions, and you have used one.")
    if not state.spare_chips(seat):
        return Refusal(rule, "You have no chip in reserve.")
    if refused := upkeep.twin_refusal(state, seat, kind, site):
        return refused
    if (building := state.buildings.get(site)) is None:
        return (
            constructing.square_refusal(state, site)
            or constructing.closed_refusal(state, site)
            or constructing.ground_refusal(state, kind, site)
            or constructing.tile_refusal(state, kind, action.number, state.value)
        )
    if building.kind != kind or site in state.control or state.owner(site) not in (None, seat):
        name = state.setup.kinds[kind].name
        return Refusal(rule, f"Choose an empty square or an abandoned {name}.")
    return Refusal(rule, "An abandoned building keeps its number.") if action.number else None


def rebuild(state: Position, seat: int, action: do.Rebuild) -> None:
    assert state.setup.base
    if action.site not in state.buildings:
        state.put_building(action.site, state.setup.base, action.number)
    state.put_chip(action.site, seat)
    state.tell("rescue.base", f"gives up the turn for the {state.title(action.site)}.", seat)


def legal(state: Position, seat: int) -> list[Action]:
    actions: list[Action] = []
    if not state.presence(seat):
        rescues = map(do.Rescue, state.landing)
        actions += [action for action in rescues if not rescue_refusal(state, seat, action)]
    if state.setup.base and not _has_base(state, seat):
        numbers = constructing.numbers_left(state, state.setup.base, state.value)
        for site in state.planet.sites:
            tries = [do.Rebuild(site, n) for n in ((0,) if site in state.buildings else numbers)]
            actions += [action for action in tries if not rebuild_refusal(state, seat, action)]
    return actions
