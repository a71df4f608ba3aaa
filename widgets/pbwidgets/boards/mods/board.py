"""A game's own board, with its mods' buttons, lit spots, markers and fields laid over it."""

import dataclasses
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from pbgames import CHANCE, Action, Event
from pbgames.core.mods import hiding, steps
from pbgames.core.mods.markers import Mark
from pbwidgets.boards.base import Board, Control, Field, Form, Sight, name_of
from pbwidgets.boards.mods import panels, places
from pbwidgets.boards.pointing import NotNow
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer, Scene, Spot

_FEW = 3  # So many ways to take an action have a button each, beside the game's own buttons.
_SEVERAL = 12  # And so many for a choice, which has the row to itself.
_ICON = "puzzle-piece"


class Aim(NamedTuple):
    """A button's target: pick up this rule's action, or put it down, to be aimed at a place."""

    rule: str


class Offer(NamedTuple):
    """One rule's actions now, each with the values that it stands for."""

    rule: steps.Chosen
    legal: dict[Action, steps.Values]
    candidates: dict[Action, steps.Values]


class ModdedBoard(Board[Any]):
    def __init__(self, own: Board[Any]) -> None:
        self.own = own
        self._astray: list[Mark] = []
        self.layers, self.shapes = (*own.layers, places.LAYER), own.shapes
        self.has_seat_boards, self.looks = own.has_seat_boards, own.looks
        self.answers = own.answers

    def look(self, sight: Sight[Any]) -> None:
        self.sight, paused = sight, sight.position.paused
        self.offers_luck = self.own.offers_luck and not paused
        self._offers = {offer.rule.id: offer for offer in _offers(sight)}
        self._placed: dict[str, dict[Action, Spot]] = {}  # For each rule that is aimed at places.
        self._aim(next(iter(self._offers), None) if paused else None)

    def _aim(self, rule: str | None) -> None:
        self._aimed = rule
        self.own.in_lesson = self.in_lesson
        is_own_turn = self.sight.acting and not (rule or self.sight.position.paused)
        self.own.look(dataclasses.replace(self.sight, acting=is_own_turn))

    def draw(self) -> Scene:
        self.own.visiting = self.visiting
        scene = self.own.draw()
        spots = places.spots_by_place(scene, self.own)
        self._placed = {rule: self._spots_of(offer, spots) for rule, offer in self._offers.items()}
        if self._aimed:
            offer = self._offers[self._aimed]
            for action, spot in self._placed[self._aimed].items():
                if lit := action in offer.legal:
                    _light(places.layer_over(scene, spot), spot)
                caption = (
                    name_of(self.sight.position, action) if lit else "Not here. Click to see why."
                )
                same: dict[str, Any] = {"tip": spot.tip, "title": spot.title, "on_map": spot.on_map}
                scene.spot(spot.area, action, caption=caption, lit=lit, **same)
        names = self.sight.position.names
        self._astray = places.draw_marks(scene, self.own, _marks(self.sight), names)
        return scene

    def _spots_of(self, offer: Offer, spots: Any) -> dict[Action, Spot]:
        """None at all, unless each legal choice is one place on the board."""
        if len(offer.rule.fields) != 1:
            return {}
        seat, choices = self.sight.seat, offer.candidates.items()
        found = {action: places.find(spots, values[0], seat) for action, values in choices}
        if not all(found[action] for action in offer.legal):
            return {}
        return {action: spot for action, spot in found.items() if spot}

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Aim):
            self._aim(None if target.rule == self._aimed else target.rule)
            return []
        if isinstance(target, Action) and type(target) in self.sight.position.game._in_force.kinds:
            return [target]
        if self._aimed and self._placed[self._aimed] and self.own.place_of(target):
            raise NotNow("That is not among the choices. Click a lit place.")
        if self._aimed and self.sight.position.paused:
            raise NotNow("Answer the question first, with a button above the board.")
        return self.own.click(target)

    def controls(self) -> Sequence[Control]:
        state = self.sight.position
        if state.paused:
            offers = self._offers.values()
            return [each for offer in offers for each in _buttons(state, offer, _SEVERAL)]
        if self._aimed:
            return [Control("Cancel", Aim(self._aimed), "times")]
        added = [each for offer in self._offers.values() for each in self._controls_of(offer)]
        kinds = state.game._in_force.kinds
        return [*added, *(each for each in self.own.controls() if type(each.target) not in kinds)]

    def _controls_of(self, offer: Offer) -> list[Control]:
        rule = offer.rule
        if not offer.legal:  # It stays on show, so that trying it brings the reason.
            tried = next(iter(offer.candidates), None) or rule.kind(*["none"] * len(rule.fields))
            return [Control(rule.title, tried, "ban")]
        if len(offer.legal) > 1 and self._placed.get(rule.id):
            return [Control(f"{rule.title}…", Aim(rule.id), _ICON)]
        return _buttons(self.sight.position, offer, _FEW)

    def hint(self) -> str:
        if not self._aimed:
            return self.own.hint()
        if not self.sight.position.paused:
            return f"{self._offers[self._aimed].rule.text} Click a lit place."
        return "Click a lit place, or a button." if self._placed.get(self._aimed) else ""

    def take_up(self, action: Action) -> None:
        self.own.take_up(action)

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        return self.own.spots_named(event, scene)

    def holdings(self, position: Any, seat: int) -> Mapping[str, int]:
        return self.own.holdings(position, seat)

    def in_words(self) -> Mapping[str, Sequence[str]]:
        marks = [f"{mark.place}: {mark.label} {mark.note}".strip() for mark in _marks(self.sight)]
        return {**self.own.in_words(), "Mods' markers": marks}

    def outcome(self, action: Action) -> str:
        return super().outcome(action) if self.sight.position.paused else self.own.outcome(action)

    def panel(self, seat: int) -> str:
        return self.own.panel(seat) + panels.of_seat(self.sight, seat)

    def shared_panel(self) -> str:
        return panels.of_table(self.sight, self._astray)


def _offers(sight: Sight[Any]) -> list[Offer]:
    state, seat = sight.position, sight.seat
    if not sight.acting or state.to_act in (None, CHANCE):
        return []
    if state.paused:
        asks = [(state._asked, state._asks[0])]
    else:
        offered = state.game._in_force.offered.values()
        due = (rule for rule in offered if rule.is_timely(state) and seat in rule.holders(state))
        asks = [(rule, steps.Ask(rule.id, seat)) for rule in due]
    offers = []
    for rule, ask in asks:
        legal = candidates = rule.candidates(state, ask)
        # What is allowed may tell onlookers a secret. The engine will refuse what is not.
        if not _is_overlooked(sight):
            allowed = _allowed(state, rule, ask)
            legal = {action: candidates[action] for action in allowed}
        offers.append(Offer(rule, legal, candidates))
    return offers


def _allowed(state: Any, rule: steps.Chosen, ask: steps.Ask) -> list[Action]:
    if isinstance(rule, steps.Offered) and rule.barred(state, state.to_act):
        return []
    return list(state._unbanned(state.to_act, rule.actions(state, ask)))


def _is_overlooked(sight: Sight[Any]) -> bool:
    fields = sight.position.game._in_force.fields.values()
    return sight.overlooked and any(field.secret for field in fields)


def _marks(sight: Sight[Any]) -> list[Mark]:
    state = sight.position
    if _is_overlooked(sight):
        hiding.blank(state := state.copy(), None)
    marks: list[Mark] = state.marks()
    return marks


def _buttons(state: Any, offer: Offer, most: int) -> list[Control]:
    labelled = tuple((name_of(state, action), action) for action in offer.legal)
    if len(labelled) <= most:
        return [Control(label, action, _ICON) for label, action in labelled]
    title, menu = offer.rule.title, Field("action", "", labelled)
    return [Control(f"{title}…", Form(title, (menu,), lambda got: got["action"], False), _ICON)]


def _light(layer: Layer, spot: Spot) -> None:
    area = spot.area
    layer.stamp(
        area.shape,
        area.x,
        area.y,
        area.width + 4,
        p.fade(p.LIT, 0.15),
        p.LIT,
        height=area.height + 4,
        angle=area.angle,
        stroke=2.5,
        radius=6,
    )
