"""What the board says about a piece when it is pointed at."""

from pbgames.core.words import count, series
from pbgames.living_planet.pack import BuildingEntry, HexagonEntry, SquareEntry
from pbgames.living_planet.pieces import MONEY, Goods
from pbgames.living_planet.setup import Setup
from pbgames.living_planet.state import Position
from pbwidgets.boards.living_planet.hexagons import in_play

LEADER_RULES = {
    1: "leader.die",
    2: "leader.double",
    3: "leader.recruit",
    4: "leader.price",
    5: "leader.automate",
    6: "leader.heal",
}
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
    return f" ({basis})" if basis in ("ruling", "stand-in") else ""


def rule(state: Position, rule_id: str) -> str:
    found = state.game.rules[rule_id]
    return f"{found.title}{marked(found.basis)}. {found.text}"


def leader_effect(state: Position, card: int) -> str:
    if (
        LEADER_RULES[card] in ("leader.recruit", "leader.heal")
        and not state.setup.units["scientist"]
    ):
        return "no effect here"
    return state.game.rules[LEADER_RULES[card]].title.partition(": ")[2]


def goal(state: Position) -> list[str]:
    """How this scenario is won, and what ends it."""
    setup, endings = state.setup, state.setup.scenario.endings
    if endings.victory == "empty-bank":
        deadline = f" by turn {setup.turns}" if setup.turns else ""
        return [f"To win, empty the bank{deadline}."]
    ends = {
        f"after turn {setup.turns}": setup.turns,
        f"after crash {setup.crashes}": setup.crashes,
        "when the bank is empty": endings.empty_bank != "never",
    }
    when = series([end for end, applies in ends.items() if applies], "or") or "at the end"
    per_coin = setup.scenario.special_rules.large_coin_points
    coins = [f"A {setup.large_coin} MC coin is {per_coin} VP more."] if per_coin else []
    money = f"Every {setup.pack.points.money_per_point} MC is 1 VP."
    return [f"The most VP {when} wins.", money, *coins]


def cost(entry: BuildingEntry) -> str:
    return Goods(((MONEY, entry.money), *entry.materials.items())).in_words()


def building_type(state: Position, entry: BuildingEntry) -> str:
    facts = f" Costs {cost(entry)}; {entry.points} VP{marked(entry.basis)}." if entry.copies else ""
    against = f" Against: {entry.against.title()}." if entry.against else ""
    effect = state.game.rules[_ROLE_RULES.get(entry.role, f"building.{entry.role}")]
    return f"{facts}{against}\n{effect.text}{marked(effect.basis)}"


def building(state: Position, site: str) -> str:
    owner = state.control.get(site)
    held = "Nobody controls it" if owner is None else f"{state.names[owner]} controls it"
    chip = ", with a chip" if site in state.chips else ""
    salt = f" {count(state.salt[site], 'Salt token')}." if site in state.salt else ""
    return f"{state.buildings[site]} ({site}). {held}{chip}.{salt}"


def square(setup: Setup, entry: SquareEntry) -> str:
    return entry.printed.replace("-", " ") or "/".join(in_play(setup, entry)).title() or "plain"


def hexagon(setup: Setup, entry: HexagonEntry) -> str:
    dangers = series(f"{kind.title()} on {colour} {n}" for kind, colour, n in entry.cataclysms)
    squares = series(square(setup, one) for one in entry.squares) or "none"
    return f"{entry.name}{marked(entry.basis)}. Squares: {squares}. {dangers or 'No cataclysm'}."
