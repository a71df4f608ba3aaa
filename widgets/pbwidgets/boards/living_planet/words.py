"""What the board says about a piece when it is pointed at."""

from pbgames.core.words import count, series
from pbgames.living_planet.components.pack import BuildingEntry, HexagonEntry, SquareEntry
from pbgames.living_planet.components.pieces import (
    MONEY,
    Goods,
    Unit,
    amount,
    cataclysm_title,
    unit_title,
)
from pbgames.living_planet.components.sags.modded import mods_rule
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import scoring
from pbgames.living_planet.rules.action_phase import upkeep
from pbgames.living_planet.rules.twists import maelstrom
from pbgames.living_planet.rules.twists.exploration import controllers
from pbwidgets.boards.living_planet.hexagons import in_play, location

_ROLE_RULES = {
    "factory": "production.factory",
    "spaceport": "production.spaceport",
    "protective": "cataclysm.protection",
    "trading-office": "building.office",
    "forgotten-spaceport": "hexagon.forgotten",
    "salt": "hexagon.salt",
    "crystal": "hexagon.crystal",
}


def marked(basis: str) -> str:
    if basis == "mod":
        return " (not in the book)"
    return f" ({basis})" if basis in ("ruling", "stand-in") else ""


def rule(state: Position, rule_id: str) -> str:
    found = state.game.rules[rule_id]
    return f"{found.title}{marked(found.basis)}. {found.text}"


def leader_rule(state: Position, card: int) -> str:
    return f"leader.{state.game.effect_of[card]}"


def leader_effect(state: Position, card: int) -> str:
    if state.game.effect_of[card] in ("recruit", "heal") and not state.setup.units["scientist"]:
        return "no effect here"
    return state.game.rules[leader_rule(state, card)].title.partition(": ")[2]


def healing(state: Position, seat: int, unit: str) -> str:
    free = upkeep.heals_free(state, seat, unit)
    return "for nothing" if free else f"for {amount(1, state.game.pack.prices.heal)}"


def goal(state: Position) -> list[str]:
    """How this scenario is won, and what ends it."""
    setup, endings = state.setup, state.setup.scenario.endings
    if endings.victory == "empty-bank":
        deadline = f" by turn {setup.turns}" if setup.turns else ""
        return [f"To win, empty the bank{deadline}."]
    if endings.victory == "buildings":
        entries = setup.pack.buildings
        wanted = [entries[kinds[0]] for kinds in scoring.missing(state, 0)]
        names = [f"{e.resource.title()} Factory" if e.role == "factory" else e.name for e in wanted]
        return [
            f"Still needed to win: {series(names)}." if names else "Keep every building to win."
        ]
    scarce = series(map(str.title, endings.empty_pool), "or")
    ends = {
        f"after turn {setup.turns}": setup.turns,
        f"after crash {setup.crashes}": setup.crashes,
        "when the bank is empty": endings.empty_bank != "never",
        "when a player has no unit in reserve": endings.no_units,
        "when a player has no chip in reserve": endings.no_chips,
        f"when the pool has no {scarce}": endings.empty_pool,
        f"when the deck is down to {endings.hexagons_left}": endings.hexagons_left is not None,
    }
    when = series([end for end, applies in ends.items() if applies], "or") or "at the end"
    per_coin = setup.special.large_coin_points
    coins = [f"A {setup.large_coin} MC coin is {per_coin} VP more."] if per_coin else []
    per_point = setup.pack.points.money_per_point
    money = [f"Every {per_point} MC is 1 VP."] if setup.special.money_points else []
    return [f"The most VP {when} wins.", *money, *coins]


def conditions(state: Position) -> list[tuple[str, str]]:
    """The title and the explanation of each SAGS condition that bears on play."""
    setup, said = state.setup, []
    for name in setup.scenario.conditions:
        if added := mods_rule(state.game.rules, name):
            said.append((f"{added.title} (mod)", rule(state, added.id)))
        elif (entry := setup.pack.conditions[name]).chart == 3:
            said.append((entry.title, rule(state, entry.rule(name))))
    points = f"{rule(state, 'score.discoveries')}\n{rule(state, 'score.locations')}"
    for hexagon, name in setup.locations.items():
        found = "on" if hexagon in state.planet.tiles else "to find, on"
        said.append((f"{name}, {found} {setup.pack.hexagons[hexagon].name}", points))
    if whirlpool := setup.special.maelstrom:
        zone = f"{state.title(whirlpool)}: {series(maelstrom.colours(state))}"
        said.append((zone, rule(state, "maelstrom.marker")))
        said.append(("What is needed to win", " ".join(goal(state))))
    return said


def cost(entry: BuildingEntry) -> str:
    return Goods(((MONEY, entry.money), *entry.materials.items())).in_words()


def role_rule(role: str) -> str:
    return _ROLE_RULES.get(role, f"building.{role}")


def building_type(state: Position, entry: BuildingEntry) -> str:
    facts = f" Costs {cost(entry)}; {entry.points} VP{marked(entry.basis)}." if entry.copies else ""
    against = f" Against: {cataclysm_title(entry.against)}." if entry.against else ""
    effect = state.game.rules[role_rule(entry.role)]
    return f"{facts}{against}\n{effect.text}{marked(effect.basis)}"


def site(state: Position, name: str, title: str) -> str:
    """What stands on a square, or what it offers."""
    if name not in state.buildings:
        entry = state.planet.sites[name].square
        return f"The {title}: empty {entry.terrain}, {square(state.setup, entry)}."
    owner = state.control.get(name)
    held = "Nobody controls it" if owner is None else f"{state.names[owner]} controls it"
    chip = ", with a chip" if name in state.chips else ""
    salt = f" {count(state.salt[name], 'Salt token')}." if name in state.salt else ""
    return f"The {title}. {held}{chip}.{salt}"


def unit(state: Position, seat: int, name: str) -> str:
    return f"{state.names[seat]}'s {unit_title(name)}"


def condition(piece: Unit) -> str:
    if piece.aboard:
        return f", aboard {unit_title(piece.aboard)}"
    return ", out of action" if piece.fallen else ""


def square(setup: Setup, entry: SquareEntry) -> str:
    if entry.printed:
        return setup.pack.buildings[entry.printed].name
    return "/".join(in_play(setup, entry)).title() or "plain"


def hexagon(setup: Setup, entry: HexagonEntry) -> str:
    dice: dict[str, list[str]] = {}
    for kind, colour, value in entry.cataclysms:
        title = f"{setup.force(kind).title()} {cataclysm_title(kind)}".strip()
        dice.setdefault(title, []).append(f"{colour} {value}")
    dangers = series(
        f"{title} on {series(faces, 'or') if len(faces) < 5 else 'each die shown'}"
        for title, faces in dice.items()
    )
    squares = series(square(setup, one) for one in entry.squares) or "none"
    name = ", with the ".join(filter(None, [entry.name, location(setup, entry)]))
    return f"{name}{marked(entry.basis)}. Squares: {squares}. {dangers or 'No cataclysm'}."


def holders(state: Position, name: str) -> str:
    """Who holds the Special Location on a hexagon, if it has one."""
    if name not in state.setup.locations:
        return ""
    return f" Held by {series(state.names[seat] for seat in controllers(state, name)) or 'nobody'}."
