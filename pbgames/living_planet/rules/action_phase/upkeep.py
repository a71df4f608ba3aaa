"""Keeping buildings and units going: automation, healing and repair."""

from pbgames.authoring import Action, Refusal
from pbgames.living_planet.components.pack import PRINTED_ON_HEXAGON
from pbgames.living_planet.components.pieces import MONEY, amount, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank


def twin_refusal(state: Position, seat: int, kind: str, *besides: str | None) -> Refusal | None:
    """Apart from Factories, nobody holds two of a type. Sites in `besides` do not count."""
    entry = state.game.pack.buildings[kind]
    if entry.role != "factory":
        for site in state.held(seat):
            if state.buildings[site].kind == kind and site not in besides:
                return Refusal("building.unique", f"You already hold one {entry.name}.")
    return None


def automation_cost(state: Position, seat: int) -> int:
    return 0 if state.has_effect(seat, "automate") else state.game.pack.prices.automation


def automate_refusal(state: Position, seat: int, action: do.Automate) -> Refusal | None:
    site, rule = action.site, "free.automate"
    if (building := state.buildings.get(site)) is None:
        return Refusal(rule, f"There is no building on {site}.")
    if building.entry.role in PRINTED_ON_HEXAGON:
        return Refusal(rule, f"No chip can be bought for a {building.entry.name}.")
    if site in state.chips:
        return Refusal(rule, f"The {building} already has a chip.")
    if state.owner(site) not in (None, seat):
        return Refusal(rule, f"An opponent's unit is in the {building}.")
    if (hexagon := state.planet.sites[site].hexagon) not in state.presence(seat):
        return Refusal(rule, f"You have no active unit on {state.title(hexagon)}.")
    if not state.spare_chips(seat):
        return Refusal(rule, "You have no chip in reserve.")
    price = {MONEY: automation_cost(state, seat)}
    return twin_refusal(state, seat, building.kind, site) or bank.lack(state, seat, price, rule)


def automate(state: Position, seat: int, action: do.Automate) -> None:
    cost, what = automation_cost(state, seat), state.title(action.site)
    if state.has_effect(seat, "automate"):
        state.use_effect(seat)
        state.tell("leader.automate", f"automates {what}, free as Leader.", seat)
    else:
        state.tell("free.automate", f"automates {what} for {cost} MC.", seat)
    bank.pay(state, seat, MONEY, cost)
    state.put_chip(action.site, seat)


def _helped(state: Position, seat: int, name: str) -> bool:
    """By another active unit in its hexagon. A ship is no help."""
    beside = state.active_units(seat, state.units[seat][name].hexagon)
    return any(kind_of(other) != "ship" for other in beside)


def _is_down(state: Position, seat: int, name: str, kind: str) -> bool:
    unit = state.units[seat].get(name)
    return unit is not None and unit.fallen and kind_of(name) == kind


def heals_free(state: Position, seat: int, name: str) -> bool:
    return _helped(state, seat, name) or state.has_effect(seat, "heal")


def heal_refusal(state: Position, seat: int, action: do.Heal) -> Refusal | None:
    if not _is_down(state, seat, action.unit, "scientist"):
        return Refusal("free.heal", f"{action.unit} is no wounded Scientist of yours.")
    if heals_free(state, seat, action.unit):
        return None
    return bank.lack(state, seat, {state.game.pack.prices.heal: 1}, "free.heal")


def heal(state: Position, seat: int, action: do.Heal) -> None:
    name, medicine = action.unit, state.game.pack.prices.heal
    if _helped(state, seat, name):
        state.tell("free.heal", f"heals {unit_title(name)}, with another unit's help.", seat)
    elif state.has_effect(seat, "heal"):
        state.use_effect(seat)
        state.tell("leader.heal", f"heals {unit_title(name)}, free as Leader.", seat)
    else:
        bank.pay(state, seat, medicine, 1)
        state.tell("free.heal", f"heals {unit_title(name)} for {amount(1, medicine)}.", seat)
    state.put_unit(seat, name, state.units[seat][name]._replace(active=True))


def repair_refusal(state: Position, seat: int, action: do.Repair) -> Refusal | None:
    if not _is_down(state, seat, action.unit, "motorized"):
        return Refusal("free.repair", f"{action.unit} is no damaged Motorized Scientist of yours.")
    if not _helped(state, seat, action.unit):
        return Refusal("free.repair", "You have no other active land unit in its hexagon.")
    return None


def repair(state: Position, seat: int, action: do.Repair) -> None:
    state.put_unit(seat, action.unit, state.units[seat][action.unit]._replace(active=True))
    state.tell("free.repair", f"repairs {unit_title(action.unit)}.", seat)


def legal(state: Position, seat: int) -> list[Action]:
    actions: list[Action] = []
    if len(state.chips) < len(state.buildings):
        for hexagon in state.presence(seat):
            for site in state.planet.tiles[hexagon].sites:
                bare = site in state.buildings and site not in state.chips
                if bare and not automate_refusal(state, seat, automation := do.Automate(site)):
                    actions.append(automation)
    for name, unit in state.units[seat].items():
        if unit.active:
            continue
        if kind_of(name) == "scientist" and not heal_refusal(state, seat, do.Heal(name)):
            actions.append(do.Heal(name))
        elif kind_of(name) == "motorized" and not repair_refusal(state, seat, do.Repair(name)):
            actions.append(do.Repair(name))
    return actions


def scrap_without_garage(state: Position, seat: int) -> None:
    damaged = [n for n, u in state.units[seat].items() if u.fallen and kind_of(n) == "motorized"]
    if damaged and not state.controlled(seat, "garage"):
        for name in damaged:
            state.put_unit(seat, name, None)
            text = f"has no {state.game.pack.called('garage')}, and loses {unit_title(name)}."
            state.tell("free.repair", text, seat)
