"""Lays out the board of Living Planet, and turns clicks on it into actions."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from pbgames import Action
from pbgames.core.words import series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import acting, ships
from pbwidgets.boards.base import Board, Control, Field, Form, Sight
from pbwidgets.boards.living_planet import art, economy, leader, menu, tray
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import HEIGHT, WIDTH, Box, Scene
from pbwidgets.drawing.stars import draw_stars

LEFT = Box(6, 6, 200, 504)
LEADER = Box(6, 6, 200, 172)
FORECAST = Box(6, 182, 200, 328)
MAP = Box(212, 6, 536, 432)
TRAY = Box(212, 443, 536, 67)
RIGHT = Box(754, 6, 200, 504)

_WHOLE_MAP = ("place", "ring", "hit", "lethal-hit", "fire", "maelstrom", "maelstrom-first")
_HINTS = {
    "land": "Click a lit square. Any choice of building or number is under the map.",
    "deploy": "Click a lit place.",
    "card": "Click a card under the map. A higher die makes your actions stronger.",
    "double": "Click a resource on the Stock Market.",
    "order": "Click the dice on the Leader board, first to last. Point at one to see what it does.",
    "fate": "Click a new value under the map. Point at one to see what it would do.",
    "override": "Click a new value under the map. Point at one to see what it would do.",
    "recruit": "Click a unit under the map.",
    "forgotten": "Click the port.",
    "crystal": "Click a resource on the Stock Market.",
    "recycle": "Click a finished die on the Leader board.",
    "free-pipeline": "Click the two buildings to connect.",
    "move": "Click a unit, then a lit hexagon or building.",
    "place": "Pick a hexagon under the map, turn it until its edges match, and click a lit gap.",
    "ring": "Turn it with R until its edges match, and click a lit gap.",
    "maelstrom": "Click a lit hexagon.",
    "maelstrom-first": "Click a cataclysm under the map. Protection works only until it is lost.",
    "lethal-hit": "Choose under the map. The building is ringed in gold.",
    "settle": "Click a lit place to stand on it.",
    "step-in": "Click the building or a unit. Inside, a unit can take a hit in place of the chip.",
    "market-card": "Click a card under the map. You buy or sell afterwards.",
    "lots": "Click a resource on the Stock Market, then a lot under the map.",
    "fire": "Click a lit hexagon.",
    "hit": "Choose under the map. The building is ringed in gold.",
    "exhaust": "Click a lit resource on the Stock Market.",
    "bargain": "You may pay the Leader for an order that suits you, though no promise binds.",
}
_MODE_HINTS = {
    "move": _HINTS["move"],
    "explore": "Click the unit that explores.",
    "construct": "Click an empty square.",
    "automate": "Click a building that has no chip.",
    "connect": "Click the two buildings to connect.",
    "rebuild": "Click a lit square for the new building. It takes all your actions.",
    "fate": _HINTS["fate"],
    "subvention": "Click the money or a resource under the map.",
}
_DONE = {
    "act": "End turn",
    "move": "Finish the Move",
    "place": "Place none",
    "fate": "Keep the token",
    "override": "Leave the die",
    "step-in": "Stay outside",
    "settle": "Stay outside",
    "market-card": "Apply no card",
    "lots": "Finish the Trade",
    "fire": "Let them strike",
    "bargain": "No offer",
}


class LivingPlanetBoard(Board[Position]):
    layers = (
        *("stars", "ground", "pipelines", "buildings", "marks", "units"),
        *("leader", "dice", "panel", "seats", "market", "tray"),
    )
    places = ("hexagon", "site", "resource", "section")
    has_seat_boards = False
    shapes = art.SHAPES

    def __init__(self) -> None:
        self.hand: Hand
        self._before: Position | None = None
        self._close_up = ""  # The hexagon that the map is zoomed in on.

    def look(self, sight: Sight[Position]) -> None:
        self._before = self.sight.position if hasattr(self, "sight") else None
        self.sight = sight
        self.hand = Hand(sight.position, sight.acting, self.hand.unit if self._before else "")
        if self.hand.step in _WHOLE_MAP or self._close_up not in self._hexagons:
            self._close_up = ""

    @property
    def _hexagons(self) -> Collection[str]:
        return self.sight.position.planet.tiles

    def draw(self) -> Scene:
        scene, state, hand = Scene(self.layers), self.sight.position, self.hand
        draw_stars(scene["stars"])
        picture = MapPicture(state, hand, MAP, self._close_up)
        picture.draw(scene, self._before)
        if self._close_up:
            _frame_map(scene)
        if hand.building_at:
            menu.draw(scene, hand, LEFT)
        else:
            leader.draw_board(scene, state, hand, LEADER, self._before)
            leader.draw_forecast(scene, state, hand, FORECAST, picture, not hand.placing)
        if hand.placing:
            tray.draw_ghost(scene, hand, FORECAST)
        economy.draw_seats(scene, self.sight, RIGHT)
        top = RIGHT.top + economy.SEAT_HEIGHT * len(state.seats)
        economy.draw_market(
            scene, state, hand, Box(RIGHT.left, top, RIGHT.width, RIGHT.bottom - top)
        )
        tray.draw(scene, hand, TRAY, picture)
        if not hand.step and any(t.entry.basis == "stand-in" for t in state.planet.tiles.values()):
            note = "The hexagons are stand-ins for the printed ones."
            scene["tray"].text(note, TRAY.x, TRAY.bottom - 10, p.SMALL, p.MUTED)
        return scene

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        assert isinstance(target, Target)
        hand = self.hand
        idle = hand.meaning(target) is None and not hand.placing
        if target.kind == "whole map" or (target.kind == "hexagon" and idle):
            self._close_up = "" if target.which == self._close_up else target.which
            return []
        hand.require_turn()
        return hand.click(target)

    def controls(self) -> Sequence[Control]:
        hand, state, controls = self.hand, self.sight.position, []
        if self._close_up:
            controls.append(Control("Whole map", Target("whole map"), "search-minus", "z"))
        if hand.step == "act":
            controls += self._special_actions()
        if hand.placing:
            controls.append(Control("Turn", Target("rotate"), "rotate-right", "r"))
        if hand.step == "answer":
            controls += [
                Control("Accept", do.Accept(), "check"),
                Control("Decline", do.Decline(), "times"),
            ]
        if hand.order or (hand.step == "act" and (hand.mode or hand.site or hand.unit)):
            controls.append(Control("Cancel", Target("cancel"), "times", "c"))
        if hand.step and any(each.kind is do.Offer for each in state.open_actions()):
            controls.append(Control("Offer", self._offer_form(), "exchange"))
        if do.DONE in hand.legal:
            spent = hand.step != "place" and (hand.step != "act" or acting.actions_left(state) <= 0)
            label = _DONE.get(hand.step, "No, thanks")
            if hand.step == "market-card" and state.task.number:
                label = "Apply no more"
            controls.append(Control(label, do.DONE, "check", "e", primary=spent))
        return controls

    def _special_actions(self) -> list[Control]:
        hand = self.hand
        controls = [Control("Free Scientist", a, "user-plus") for a in hand.listed(do.Recruit)]
        rescues = hand.listed(do.Rescue)
        for rescue in rescues:
            where = f" on {hand.state.title(rescue.hexagon)}" if rescues[1:] else ""
            controls.append(Control(f"New unit{where}", rescue, "life-ring"))
        if hand.listed(do.Rebuild):
            controls.append(Control("New base", Target("mode", "rebuild"), "life-ring"))
        if hand.listed(do.Change):
            controls.append(Control("Change die", Target("mode", "fate"), "star"))
        return controls

    def _offer_form(self) -> Form:
        state, seat = self.sight.position, self.hand.seat
        others = tuple((state.names[s], COLOURS[s]) for s in state.seats if s != seat)
        fields, sides = [Field("to", "Offer to", others)], ("give", "get")
        for side in sides:
            for good in state.pool:
                most = state.setup.money if good == MONEY else state.setup.stock[good]
                label = "MC" if good == MONEY else good.title()
                fields.append(Field(f"{side} {good}", label, range(most + 1), f"You {side}"))

        def build(values: dict[str, Any]) -> Action:
            gives, takes = (
                Goods.of({good: values[f"{side} {good}"] for good in state.pool}) for side in sides
            )
            return do.Offer(values["to"], gives, takes)

        return Form("Make the offer", tuple(fields), build, shows_secrets=False)

    def hint(self) -> str:
        hand, state = self.hand, self.sight.position
        match hand.step:
            case "act":
                return self._action_hint()
            case "place" if not hand.listed(do.Place):
                return "Press Place none: they go under the Hex Deck."
            case "deploy" if hand.listed(do.DeployFirst):
                return "Pick a unit under the map, and click a lit place."
            case "step-in" if state.task.at not in state.chips:
                return "Click the unit that steps in."
            case "market-card" if hand.listed(do.Shift):
                return "You may first shift a price on the Stock Market. Then click a card."
        return _HINTS.get(hand.step, "")

    def _action_hint(self) -> str:
        """It rests on nothing that is behind a screen."""
        hand, state = self.hand, self.sight.position
        pipes, units = state.setup.scenario.supply.pipelines, state.units[hand.seat]
        if hand.building_at:
            if spent := acting.count_refusal(state, "construct"):
                return f"Nothing can be constructed now. {spent.reason}"
            if hand.kind:
                return "Click its number, or how to pay, under the map."
            return "Click a building in the list on the left."
        if hand.unit:
            if spent := acting.count_refusal(state, "move"):
                explores = not acting.count_refusal(state, "explore")
                return "Your Move is made, but this unit may Explore." if explores else spent.reason
            if any(not ships.boarding_refusal(state, hand.seat, hand.unit, name) for name in units):
                return "Click a lit place to move there, or a lit ship to board it."
            return "Click a lit hexagon or building to move there, or Explore with this unit."
        if hand.site and pipes:
            return "Click a second building to connect the two."
        usual = "Pick an action under the map, or click a unit to move it, or a square to build on."
        if acting.actions_left(state) <= 0:
            free = ["Automating", "healing", "laying Pipelines"]
            usual = f"{series(free if pipes else free[:-1])} take no action."
        if any(unit.fallen for unit in units.values()):
            usual += " Click a fallen unit to stand it up."
        return _MODE_HINTS.get(hand.mode, usual)

    def panel(self, seat: int) -> str:
        return economy.panel(self.sight, seat)


def _frame_map(scene: Scene) -> None:
    """Cover what a close-up spills beyond the map's box."""
    for margin in (
        Box(0, 0, MAP.left, HEIGHT),
        Box(MAP.right, 0, WIDTH - MAP.right, HEIGHT),
        Box(0, 0, WIDTH, MAP.top),
        Box(0, MAP.bottom, WIDTH, HEIGHT - MAP.bottom),
    ):
        scene["leader"].box(margin, p.SPACE, radius=0)
        scene.spot(margin)
