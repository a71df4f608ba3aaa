"""How to make the decision that is due. A hint rests on nothing that is behind a screen."""

from pbgames.core.words import series
from pbgames.living_planet.components.pack import NUMBERED
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.rules.action_phase import acting, ships
from pbwidgets.boards.living_planet.hand import Hand

_NEW_VALUE = "Click a new value under the map. Point at one to see what it would do."
_ON_MARKET = "Click a lit resource on the Stock Market, at the right."
_HIT = "Choose under the map. The building is ringed in gold."
_STEPS = {
    "deploy": "Click a lit place on the map.",
    "card": "Click a card under the map, or point at one to see what its die would do. "
    "A higher die makes your actions stronger.",
    "double": _ON_MARKET,
    "order": "Click the dice at the upper left, first to last. Point at one to see what it does.",
    "fate": _NEW_VALUE,
    "override": _NEW_VALUE,
    "recruit": "Click a unit under the map.",
    "forgotten": "Click what it gives, under the map.",
    "crystal": _ON_MARKET,
    "recycle": "Click a lit die at the upper left.",
    "place": "Pick a hexagon under the map, turn it until its edges match, and click a lit gap.",
    "ring": "Turn it with R until its edges match, and click a lit gap.",
    "maelstrom": "Click a lit hexagon.",
    "maelstrom-first": "Click a cataclysm under the map. Protection works only until it is lost.",
    "hit": _HIT,
    "lethal-hit": _HIT,
    "settle": "Click a lit place to stand on it.",
    "step-in": "Click the building or a unit. Inside, a unit can take a hit in place of the chip.",
    "market-card": "Click a card under the map. You buy or sell afterwards.",
    "lots": "Click a lot under the map. For another resource, first click it on the Stock Market.",
    "fire": "Click a lit hexagon.",
    "exhaust": _ON_MARKET,
    "bargain": "You may pay the Leader, and ask aloud for an order. A bot cannot hear you.",
    "answer": "If you accept, the goods change hands at once.",
}
_MODES = {
    "move": "Click a lit unit, then a lit hexagon or building.",
    "explore": "Click the unit that explores.",
    "construct": "Click a lit square.",
    "automate": "Click a lit building to give it a chip.",
    "connect": "Click the first of the two buildings to connect.",
    "rebuild": "Click a lit square for the new building. It takes all your actions.",
    "rescue": "Click a lit hexagon for the new unit. It takes all your actions.",
    "fate": _NEW_VALUE,
    "subvention": "Click the money or a resource under the map.",
}
_SECOND_END = "Click a second building to connect the two."


def hint(hand: Hand) -> str:
    state = hand.state
    match hand.step:
        case "act":
            return _in_action_phase(hand)
        case "move":
            return _moving(hand) if hand.unit else _MODES["move"]
        case "land":
            tiles = {(land.kind, land.number) for land in hand.listed(do.Land)}
            pick = "Pick the building under the map, and click" if len(tiles) > 1 else "Click"
            return f"{pick} a lit square."
        case "free-pipeline":
            return _SECOND_END if hand.site else _MODES["connect"]
        case "place" if not hand.listed(do.Place):
            return "Press Place none: they go under the Hex Deck."
        case "place" if len(state.drawn_hexagons) == 1:
            return _STEPS["ring"]
        case "deploy" if hand.listed(do.DeployFirst):
            return "Pick a unit under the map, and click a lit place."
        case "step-in" if state.task.at not in state.chips:
            return "Click the unit that steps in."
        case "market-card" if hand.listed(do.Shift):
            return "Click a card under the map. You may first shift a price on the Stock Market."
    return _STEPS.get(hand.step, "")


def _moving(hand: Hand) -> str:
    state, units = hand.state, hand.state.units[hand.seat]
    if any(not ships.boarding_refusal(state, hand.seat, hand.unit, name) for name in units):
        return "Click a lit place to move there, or a lit ship to board it."
    if hand.step == "move":
        other = " To move another unit, click that one." if len(units) > 1 else ""
        return f"Click a lit hexagon or building to move there.{other}"
    explore = "" if acting.count_refusal(state, "explore") else ", or Explore with this unit"
    return f"Click a lit hexagon or building to move there{explore}."


def _in_action_phase(hand: Hand) -> str:
    state = hand.state
    pipes, units = state.setup.scenario.supply.pipelines, state.units[hand.seat]
    if hand.building_at:
        if spent := acting.count_refusal(state, "construct"):
            return f"Nothing can be constructed now. {spent.reason}"
        if not hand.kind:
            return "Click a lit building in the list on the left."
        numbered = state.setup.kinds[hand.kind].role in NUMBERED
        return f"Click {'its number' if numbered else 'how to pay'} under the map."
    if hand.unit:
        if spent := acting.count_refusal(state, "move"):
            explores = not acting.count_refusal(state, "explore")
            return "Your Move is made, but this unit may Explore." if explores else spent.reason
        return _moving(hand)
    if hand.site and pipes:
        return _SECOND_END
    if hand.mode:
        return _MODES[hand.mode]
    fallen = any(unit.fallen for unit in units.values())
    mend = " Click a fallen unit to stand it up." if fallen else ""
    if acting.actions_left(state) <= 0:
        free = "Automating and laying Pipelines take" if pipes else "Automating takes"
        return f"Press End turn when you are done. {free} no action.{mend}"
    clicks = {"move": "a unit to move it", "construct": "a square to build on"}
    ways = [way for action, way in clicks.items() if not acting.count_refusal(state, action)]
    direct = f", or click {series(ways, 'or')}" if ways and state.presence(hand.seat) else ""
    return f"Pick an action under the map{direct}.{mend}"
