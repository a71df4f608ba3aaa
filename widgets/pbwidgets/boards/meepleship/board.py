"""Lays out the board of Meepleship from Mars, and turns clicks on it into actions."""

from collections.abc import Hashable, Mapping, Sequence

from pbgames import CHANCE, Action
from pbgames.meepleship.components.ship import EARTH, Ship
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import odds
from pbwidgets.boards.base import Board, Control, Sight, move_button
from pbwidgets.boards.meepleship import art, crew, invasion, luck, reading, words
from pbwidgets.boards.meepleship.ship import ShipPicture
from pbwidgets.boards.pointing import Hand, NotNow, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Map, Scene
from pbwidgets.drawing.stars import draw_stars

TABS = Box(8, 5, 944, 39)
SHIP = Box(8, 48, 700, 432)
BAR = Box(8, 485, 700, 26)
INVASION = Box(716, 50, 236, 298)
LUCK = Box(716, 355, 236, 156)
_ON_MAP = ("hull", "plan", "lights", "pieces")
_ENLARGEMENTS = (1, 1.1, 1.25, 1.5, 2, 3, 4)


class MeepleshipBoard(Board[Position]):
    layers = ("stars", *_ON_MAP, "invasion", "luck", "crew")
    shapes = art.SHAPES
    places = ("area",)
    has_seat_boards = False
    offers_luck = True

    def __init__(self) -> None:
        self._were: dict[int, str] = {}

    @property
    def aiming(self) -> bool:
        """Whether a click on an area plays Teleport Tech."""
        return self.hand.picked == crew.AIM_TELEPORT

    def look(self, sight: Sight[Position]) -> None:
        state, former = sight.position, getattr(self, "sight", None)
        if former is None:
            self._picture = _picture_of(state.game.ship)
            self._backdrop = _backdrop(self._picture)
        elif former.position != state:
            pairs = enumerate(zip(former.position.enforcers, state.enforcers, strict=True))
            self._were = {seat: old.area for seat, (old, new) in pairs if old.area != new.area}
        self.sight, self.hand = sight, Hand(state, sight.acting)

    def draw(self) -> Scene:
        scene, state = Scene(self.layers), self.sight.position
        scene.layers.update(self._backdrop)
        scene.map = Map(SHIP.inset(-2), self._picture.frame.inset(-2), _ON_MAP)
        self._draw_areas(scene)
        self._draw_key(scene)
        self._picture.draw_pieces(scene["pieces"], state, self._were)
        for seat, was in self._were.items():
            self._picture.draw_trail(scene["lights"], seat, was, state.enforcers[seat].area)
        invasion.draw(scene, state, INVASION, self.hand.legal)
        luck.draw(scene, state, LUCK)
        crew.draw_tabs(scene, state, TABS)
        crew.draw_bar(scene, state, BAR, self.hand.legal, self.aiming)
        return scene

    def _draw_key(self, scene: Scene) -> None:
        layer, y = scene["crew"], SHIP.top + 9
        layer.text("Dotted: sub-level", SHIP.right, y, p.SMALL, art.BELOW_LINE, align="right")
        if ours := _stand_ins(self.sight.position):
            layer.text(f"Stand-in {ours}", SHIP.left, y, p.SMALL, p.MUTED, align="left")
            tip = "We had no printed board or deck, so these are our own. A pack can replace them."
            scene.spot(Box(SHIP.left, SHIP.top, 100, 22), tip=tip)

    def _draw_areas(self, scene: Scene) -> None:
        state, layer = self.sight.position, scene["lights"]
        for area, box in self._picture.boxes.items():
            way = do.Teleport(area) if self.aiming else do.Move(area)
            here = area == state.enforcer.area and state.to_act is not None
            lit = (do.FIGHT if here and not self.aiming else way) in self.hand.legal
            if lit or here:
                colour = p.LIT if lit else p.SEATS[state.seat]
                layer.box(box.inset(-3), None, colour, stroke=2.5 if lit else 1.5, radius=10)
            if lit and not here:
                layer.stamp("disc", box.left - 1, box.top - 1, 11, p.LIT, p.INK)
            scene.spot(
                box,
                Target("area", area),
                tip=words.area_tip(state, area),
                caption=words.area_odds(state, area, way, state.why_not(way) is None),
                lit=lit,
                title=state.game.ship.titles[area].removeprefix("the "),
                on_map=True,
            )

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        state = self.sight.position
        if target == crew.AIM_TELEPORT:
            exits = state.game.ship.exits.get(state.enforcer.area, [EARTH])
            teleport = self.hand.best_of(map(do.Teleport, exits))
            if teleport not in self.hand.legal:
                return [teleport]  # The engine says why not.
            self.hand.pick(crew.AIM_TELEPORT)
            return []
        if not isinstance(target, Target):
            raise NotNow
        area = target.which
        if self.aiming:
            return [do.Teleport(area)]
        return [do.FIGHT if area == state.enforcer.area and state.foes else do.Move(area)]

    def controls(self) -> Sequence[Control]:
        state = self.sight.position
        if state.seen is not None:
            return [
                move_button(state, do.KEEP, "check", "k", primary=True),
                move_button(state, do.REROLL, "refresh", "r"),
            ]
        controls = []
        if do.FIGHT in self.hand.legal:
            chance = words.percent(odds.clearing_chance(state))
            trading = do.FIGHT_DISCARDING in self.hand.legal
            note = chance if trading else f"{chance} to clear"
            controls.append(move_button(state, do.FIGHT, key="f", primary=True, note=note))
            if trading:
                chance = words.percent(odds.clearing_chance(state, do.FIGHT_DISCARDING))
                controls.append(move_button(state, do.FIGHT_DISCARDING, note=chance))
        return [*controls, move_button(state, do.END, "check", "e")]

    def hint(self) -> str:
        state, legal = self.sight.position, self.hand.legal
        if state.to_act == CHANCE:
            what = "card" if state.due == "search" else "face of the die"
            return f"Click a {what} at the lower right of the board, or leave it to luck."
        if state.seen is not None:
            chance = words.percent(odds.chance_after(state, state.seen))
            again = words.percent(odds.chance_on_reroll(state))
            return (
                f"Your chance to be clear this turn is {chance} if you keep it, {again} with Luck."
            )
        if self.aiming:
            return "Click a lit area to teleport there, or the Teleport card to put it back."
        if state.actions == 0:
            return "Click a lit card under the ship, or end your turn."
        if do.FIGHT_DISCARDING in legal:
            return (
                "Fight as usual, or shed a Set-Back by Fighting without your bonus this turn. "
                "Each button shows your chance to clear the area."
            )
        if state.foes and do.FIGHT not in legal:
            return "You have too few actions left to Fight. Play a card, or end your turn."
        if state.foes:
            return (
                "Click Fight, or your own area. If Meeples outlast your turn, the invasion grows."
            )
        return words.next_step(state, legal, with_aim=not self.in_lesson)

    def holdings(self, position: Position, seat: int) -> Mapping[str, int]:
        enforcer, names = position.enforcers[seat], position.game.card_names
        cards = {f"{name} card": enforcer.cards.count(card) for card, name in names.items()}
        return {"{} Tech": enforcer.tech, **cards}

    def in_words(self) -> Mapping[str, Sequence[str]]:
        return reading.in_words(self.sight.position)

    def panel(self, seat: int) -> str:
        return crew.panel(self.sight.position, seat)


def _stand_ins(state: Position) -> str:
    pack = state.game.pack
    ship = any(entry.basis == "stand-in" for entry in (pack.ship, *pack.areas.values()))
    ours = {"ship": ship, "cards": pack.deck.basis == "stand-in"}
    return ", ".join(part for part in ours if ours[part])


def _picture_of(ship: Ship) -> ShipPicture:
    """A crowded ship is drawn larger than its window, so that its areas keep their size."""
    for times in _ENLARGEMENTS:
        picture = ShipPicture(
            ship, SHIP._replace(width=SHIP.width * times, height=SHIP.height * times)
        )
        if picture.scale == 1:
            break
    return picture


def _backdrop(picture: ShipPicture) -> dict[str, Layer]:
    """The layers that stay the same all game."""
    stars, hull, plan = Layer(), Layer(), Layer()
    draw_stars(stars)
    picture.draw_hull(hull)
    picture.draw_plan(plan)
    return {"stars": stars, "hull": hull, "plan": plan}
