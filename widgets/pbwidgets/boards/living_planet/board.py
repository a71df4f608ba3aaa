"""Lays out the board of Living Planet, and turns clicks on it into actions."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pbgames import Action, Event
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import acting
from pbwidgets.boards.base import Board, Control, Field, Form, Sight, move_button, name_of
from pbwidgets.boards.living_planet import (
    aiming,
    art,
    economy,
    hints,
    leader,
    mentions,
    menu,
    notes,
    reading,
    tray,
)
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.layout import FORECAST, LAYERS, LEADER, LEFT, MAP, RIGHT, TRAY
from pbwidgets.boards.living_planet.planet import MapPicture, Prints
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Scene, Spot
from pbwidgets.drawing.stars import draw_stars


class LivingPlanetBoard(Board[Position]):
    layers = LAYERS
    places = ("hexagon", "site", "resource", "section")
    has_seat_boards = False
    shapes = art.SHAPES
    answers = ("deal.offer",)

    def __init__(self) -> None:
        self.hand: Hand
        self._before: Position | None = None
        self._prints: Prints = {}

    def look(self, sight: Sight[Position]) -> None:
        self._before = self.sight.position if hasattr(self, "sight") else None
        self.sight = sight
        self.hand = Hand(sight.position, sight.acting, self.hand.unit if self._before else "")
        if not self._before or self._before.setup is not sight.position.setup:
            self._prints = {}

    def draw(self) -> Scene:
        scene, state, hand = Scene(self.layers), self.sight.position, self.hand
        draw_stars(scene["stars"])
        picture = MapPicture(state, hand, MAP, self._prints)
        picture.draw(scene, self._before)
        if hand.building_at:
            menu.draw(scene, hand, LEFT)
            floor = LEFT.top
        else:
            leader.draw_board(scene, state, hand, LEADER, self._before)
            floor = leader.draw_forecast(scene, picture, FORECAST, not hand.placing)
        if hand.placing:
            tray.draw_in_hand(scene, state.setup, hand.hexagon, hand.degrees)
        economy.draw(scene, self.sight, hand, RIGHT)
        tray.draw(scene, hand, TRAY, picture)
        notes.draw(scene, picture.notes, floor)
        if not hand.step and any(t.entry.basis == "stand-in" for t in state.planet.tiles.values()):
            note = "The hexagons are stand-ins for the printed ones."
            scene["tray"].text(note, TRAY.x, TRAY.bottom - 10, p.SMALL, p.MUTED)
        return scene

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        assert isinstance(target, Target)
        self.hand.require_turn()
        return self.hand.click(target)

    def controls(self) -> Sequence[Control]:
        """While something is in hand, Cancel takes the place of the buttons that start a move."""
        hand, state, controls = self.hand, self.sight.position, []
        if hand.step == "act" and not hand.holding:
            controls += self._special_actions()
        if hand.placing:
            controls.append(Control("Turn", Target("rotate"), "rotate-right", "r"))
        if hand.step == "answer":
            controls += [
                move_button(state, do.Accept(), "check", "y"),
                move_button(state, do.Decline(), "times", "d"),
            ]
        if hand.holding:
            controls.append(Control("Cancel", Target("cancel"), "times", "c"))
        elif hand.step and any(each.kind is do.Offer for each in state.open_actions()):
            controls.append(Control("Offer", self._offer_form(), "exchange"))
        if do.DONE in hand.legal:
            spent = hand.step != "place" and (hand.step != "act" or acting.actions_left(state) <= 0)
            controls.append(move_button(state, do.DONE, "check", "e", primary=spent))
        return controls

    def _special_actions(self) -> list[Control]:
        hand, state = self.hand, self.sight.position
        controls = [move_button(state, recruit) for recruit in hand.listed(do.Recruit)]
        rescues = hand.listed(do.Rescue)
        if rescues[1:]:
            controls.append(Control("New unit", Target("mode", "rescue"), "life-ring"))
        elif rescues:
            controls.append(move_button(state, rescues[0], "life-ring"))
        if hand.listed(do.Rebuild):
            controls.append(Control("New base", Target("mode", "rebuild"), "life-ring"))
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
        return hints.hint(self.hand)

    def take_up(self, action: Action) -> None:
        aiming.take_up(self.hand, action)

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        state, hand = self.sight.position, self.hand
        for action in () if event.rule else hand.legal:
            if name_of(state, action) == event.text:
                name = str(aiming.target_of(hand, action))
                if spots := [spot for spot in scene.spots if spot.name == name]:
                    return spots
                if any(control.target == action for control in self.controls()):
                    return []
        return mentions.spots_named(state, event, scene)

    def holdings(self, position: Position, seat: int) -> Mapping[str, int]:
        chips = list(position.chips.values()).count(seat)
        held = {"automated building": chips, "unit": len(position.units[seat])}
        if seat in position.hidden:
            return held
        goods = position.screens[seat].items()
        return {f"{{}} {'MC' if good == MONEY else good.title()}": n for good, n in goods} | held

    def in_words(self) -> Mapping[str, Sequence[str]]:
        return reading.in_words(self.sight, self.hand)

    def panel(self, seat: int) -> str:
        return economy.panel(self.sight, seat)
