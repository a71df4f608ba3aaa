"""What the board says of areas, odds and what to do next."""

from collections.abc import Collection

from pbgames import Action
from pbgames.core.words import capital, count
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs, escaping, odds

_LEVELS = {"main": "on the main level", "sub": "on the sub-level"}


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 1e-9 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return "over 99.9%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def fight_odds(state: Position, fight: do.Fight = do.FIGHT) -> str:
    chance = percent(odds.clearing_chance(state, fight))
    left = (
        "before being Probed" if state.actions is None else f"with {count(state.actions, 'action')}"
    )
    return f"{chance} to clear {count(state.foes, 'Meeple')} {left}{_unaided(state)}"


def board_odds(state: Position) -> str:
    chance = percent(odds.clearing_chance(state, do.BOARD))
    return f"{chance} to save Earth this turn{_unaided(state)}"


def _unaided(state: Position) -> str:
    return ", playing no card" if state.enforcer.cards else ""


def next_step(state: Position, legal: Collection[Action], with_aim: bool) -> str:
    """The hint for an Enforcer whose area is clear."""
    game, enforcer, titles = state.game, state.enforcer, state.game.ship.titles
    if do.BOARD in legal:
        return f"Click the Saucers to Board: {board_odds(state)}."
    if do.ACTIVATE in legal:
        return "A timer can go here: click Activate, under the ship."
    if not escaping.activate_refusal(state):
        return "A timer can go here, but you have too few actions left. End your turn to stay."
    if not (against := escaping.board_refusal(state)):
        return "You are ready to Board, but have too few actions left. End your turn to stay."
    if any(isinstance(action, do.Move) for action in legal):
        how = "Click a lit area to move, or hover over any for its odds."
    else:
        how = "You cannot Move now: click an area to see why, or end your turn."
    if not with_aim:
        return how
    if len(enforcer.timers) < game.timers_each:
        aim = f"Overall aim: set a timer in a Named Room other than {titles[game.ship.start]}."
    elif enforcer.area == game.ship.bay:
        aim = f"You cannot Board yet. {against.reason}"
    else:
        aim = f"Overall aim: bring {game.options.tech_to_board} Tech to {titles[game.ship.bay]}."
    return f"{how} {aim}"


def area_odds(state: Position, area: str, way: do.Move | do.Teleport, legal: bool) -> str:
    """The chance of clearing `area`: now if it can be entered, or else on some later turn."""
    ship = state.game.ship
    title = capital(ship.titles[area])
    if state.to_act is None or state.due or state.enforcer.area == EARTH:
        return title
    if area == state.enforcer.area:
        fighting = state.why_not(do.FIGHT) is None
        return f"{title}: {fight_odds(state) if fighting else f'{state.name} is here'}."
    if area not in ship.rolls and not state.meeples[area]:
        return f"{title}: no Meeples to Fight."
    if legal:
        chance = percent(odds.clearing_chance(state, way))
        if state.actions is None:
            return f"{title}: {chance} to clear it before being Probed{_unaided(state)}."
        left = count(state.actions - costs.cost(state, way), "action")
        return (
            f"{title}: {chance} to clear it with the {left} left after entering{_unaided(state)}."
        )
    chance = percent(odds.chance_on_a_fresh_turn(state, area))
    return f"{title}: out of reach now. {chance} to clear it if entered as a turn begins."


def area_tip(state: Position, name: str) -> str:
    ship, area = state.game.ship, state.game.ship.areas[name]
    level = "between the levels" if area.kind == "elevator" else _LEVELS[area.level]
    lines = [f"{capital(ship.titles[name])}, {level}"]
    symbols = {
        "A Named Room": bool(area.name),
        f"Meeple Roll {ship.rolls.get(name, 0):+} on entering": name in ship.rolls,
        "Can be Searched": area.search,
        "Gains a Meeple at each Red Alert": area.alert,
        f"{state.caches.get(name)} Tech for the first to enter": name in state.caches,
        "Locked, so it costs Tech to enter": area.locked,
        "Holds one Enforcer": area.kind == "elevator",
        "No Fight bonus, and slow to leave": area.anti_gravity,
        f"{count(state.meeples[name], 'Meeple')} here": state.meeples[name] > 0,
    }
    lines += [text for text, shown in symbols.items() if shown]
    for who, enforcer in zip(state.names, state.enforcers, strict=True):
        if enforcer.area == name:
            lines.append(f"{who} {'lies here, Probed' if enforcer.probed else 'is here'}")
        if name in enforcer.timers:
            lines.append(f"{who}'s timer is set")
    return "\n".join([*lines, "(stand-in)"] if area.basis == "stand-in" else lines)
