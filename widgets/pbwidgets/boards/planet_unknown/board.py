"""Lays out the board of Planet Unknown, and turns clicks on it into actions."""

import math
from collections.abc import Hashable, Mapping, Sequence

from pbgames import Action, Event
from pbgames.planet_unknown.components import grid, spaces
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position import hiding
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.base import Board, Control, Place, Sight, move_button, name_of
from pbwidgets.boards.planet_unknown import (
    art,
    cards,
    chips,
    corporation,
    hints,
    places,
    reading,
    spread,
    station,
    words,
)
from pbwidgets.boards.planet_unknown.frame import frame_for
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.offers import draw_hinted, offer_planet
from pbwidgets.boards.planet_unknown.planet import draw_planet
from pbwidgets.boards.planet_unknown.tabs import draw_tabs
from pbwidgets.boards.planet_unknown.targets import ModPlace, OnRivalBoard, Owner
from pbwidgets.boards.pointing import NotNow, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Map, Scene, Spot
from pbwidgets.drawing.stars import draw_stars

TABS = Box(8, 6, 944, 42)
LEFT = Box(8, 56, 270, 454)
TASKS = Box(284, 484, 450, 26)
TRACKS = Box(738, 56, 214, 424)
SUPPLIES = Box(738, 484, 214, 26)
# The map's window, and the part of it that the zoom buttons leave free.
WINDOW, PLANET = Box(280, 52, 455, 429), Box(317, 54, 417, 426)
WIDE_WINDOW, EVERYONE = Box(280, 52, 674, 429), Box(316, 54, 636, 426)

_ON_MAP = ("ground", "tiles", "pieces", "marks")


class PlanetUnknownBoard(Board[Position]):
    layers = ("stars", *_ON_MAP, "seats", "station", "depot", "tracks", "trackers", "lights")
    shapes = art.SHAPES
    places = ("square",)
    looks = ("event.boost",)

    def __init__(self) -> None:
        self.hand = Hand()
        self.shown = 0  # The seat whose planet has been picked for show.
        self._drawn: list[int] = []  # The seats whose planets are in the last scene.
        self._was: tuple[int | None, dict[str, spaces.Spot]] = (None, {})

    def look(self, sight: Sight[Position]) -> None:
        state, former, shown = sight.position, getattr(self, "sight", None), self.shown
        if sight.seat is not None and (sight.acting or former is None or former.seat != sight.seat):
            self.shown = sight.seat
        elif sight.seat is None and state.before and state.pool:
            self.shown = state.seat  # An open table follows whoever is placing.
        if former:
            player = former.position.players[shown]
            tracks = corporation.tracker_spots(player) if shown == self.shown else {}
            self._was = (former.position.depot(self._anchor), tracks)
        self.sight = sight
        self.hand.look(state, sight.acting)
        self._pages = spread.pages(self.hand, LEFT)
        self._scores = (hiding.without_face_down_cards(state) if self._covered else state).scores()

    @property
    def _anchor(self) -> int:
        """The seat that sits at the bottom of the station."""
        return self.sight.seat or 0

    def _owner(self, seat: int) -> Owner:
        return Owner(seat, seat == self.sight.seat)

    def _hand_of(self, seat: int) -> Hand | None:
        return self.hand if self.sight.acting and seat == self.sight.seat else None

    @property
    def _covered(self) -> bool:
        """Whether even the acting player's face-down cards stay so."""
        return self.sight.overlooked and self.sight.position.ending is None

    @property
    def _is_away(self) -> bool:
        """Whether a player who is to act has turned to another's planet."""
        return self.sight.acting and self.shown != self.sight.seat and not self.sight.everyone

    def draw(self) -> Scene:
        scene, state, hand = Scene(self.layers), self.sight.position, self.hand
        seat = self._anchor if self.sight.everyone and self.sight.acting else self.shown
        if visit := self.visiting not in (None, seat):
            seat = self.visiting or 0
            self._was = (None, {})  # Or the last move would glide again, there and on the way back.
        # Some choices need the medals, the whole tracks or the techs, which small boards leave out.
        close_up = hand.has(do.Clear) or hand.options or chips.omitted(hand, TASKS)
        everyone = self.sight.everyone and not close_up
        draw_stars(scene["stars"])
        back = self.sight.seat if self._is_away else None
        draw_tabs(scene, state, TABS, self._scores, None if everyone else seat, back)
        if self._pages and (not visit or seat == self.sight.seat):
            spread.draw_spread(scene, hand, self._pages, LEFT)
        else:
            self._draw_left(scene, seat)
        self._drawn = list(state.seats) if everyone else [seat]
        window = WIDE_WINDOW if everyone else WINDOW
        scene.map = Map(window, window, _ON_MAP)
        if everyone:
            self._draw_everyone(scene)
        else:
            self._draw_planet(scene, seat, PLANET)
            tracks = corporation.TracksPicture(state, self._owner(seat), TRACKS)
            tracks.draw(scene, self._hand_of(seat), self._was[1])
        corporation.draw_supplies(scene, state.players[seat], SUPPLIES)
        if self._hand_of(seat) and hand.tasks:
            chips.draw_tasks(scene, hand, TASKS)
        elif not everyone:
            self._draw_planet_name(scene, seat)
        return scene

    def _draw_planet(self, scene: Scene, seat: int, box: Box) -> None:
        planet = self.sight.position.players[seat].planet
        frame = frame_for(planet.board, box)
        draw_planet(scene, frame, planet)
        offer_planet(scene, frame, planet, self._owner(seat), self._hand_of(seat))
        # The table visits one's own seat for as long as it shows a hint.
        if self.visiting == seat == self.sight.seat and isinstance(self.hand.hinted, do.Place):
            draw_hinted(scene, frame, self.hand.hinted)

    def _draw_left(self, scene: Scene, seat: int) -> None:
        """From the foot up: objectives, the depot, the event, and the station in what is left."""
        state, room = self.sight.position, LEFT

        def strip(height: float, gap: float = 4) -> Box:
            nonlocal room
            room = room._replace(height=room.height - height - gap)
            return Box(room.left, room.bottom + gap, room.width, height)

        for row in reversed(cards.objective_rows(state, seat, self._covered)):
            cards.draw_objective(scene, row, strip(row.height(LEFT.width), gap=2))
        strip(0, gap=3)
        events = state.game.event_deck.size
        depot = strip(84 if events else 104)
        station.draw_depot(scene, state, self._owner(seat), depot, self._hand_of(seat))
        if events:
            card = strip(cards.event_height(state, LEFT.width))
            cards.draw_event(scene, state, card, self.sight.overlooked)
        own = self._hand_of(self._anchor)
        station.draw_station(scene, state, room, self._anchor, self._was[0], own)

    def _draw_everyone(self, scene: Scene) -> None:
        state, layer = self.sight.position, scene["pieces"]
        count = len(state.players)
        columns = 2 if count == 4 else min(count, 3)
        cells = EVERYONE.split(columns, math.ceil(count / columns), gap=8)
        for seat, (player, cell) in enumerate(zip(state.players, cells, strict=False)):
            height = min(cell.height - 42, cell.width)
            top, left = cell.y - (height + 42) / 2, cell.x - 102
            art.seat_badge(layer, seat, left + 9, top + 9)
            name = f"{state.names[seat]} · {player.planet.board.name}"
            layer.text(name, left + 22, top + 9.5, align="left", bold=True, room=182)
            self._draw_planet(scene, seat, Box(cell.left, top + 19, cell.width, height))
            steps = Box(left, top + height + 21, 204, 21)
            corporation.draw_steps(scene, player, self._owner(seat), steps, self._hand_of(seat))

    def _draw_planet_name(self, scene: Scene, seat: int) -> None:
        state = self.sight.position
        board, rules = state.players[seat].planet.board, state.game.rules
        basis = words.ours(state.game.pack.planets[board.id].basis)
        name = f"{state.names[seat]}'s planet, {board.name}{basis}"
        waiting = state.before and seat != self.sight.seat and state._blanked
        note = f"{name}, before this round's tile" if waiting else name
        scene["lights"].text(note, TASKS.x, TASKS.y, p.BODY, p.MUTED, room=TASKS.width)
        scene.spot(TASKS, tip="\n".join(rules[ability.rule].text for ability in board.abilities))

    def take_up(self, action: Action) -> None:
        if self.shown != self._anchor:
            self._show(self._anchor)
        self.hand.take_up(action)
        for number, page in enumerate(self._pages):
            if any(action == each for each, _, _ in page.cards):
                self.hand.page = number

    def _show(self, seat: int) -> None:
        self.shown, self._was = seat, (None, {})

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        state, hinted, seat = self.sight.position, self.hand.hinted, event.seat
        if hinted and not event.rule and event.text == name_of(state, hinted):
            return places.of_move(scene, self.hand, hinted)
        found = places.of_table(scene, state, event)
        if found or seat is None:
            return found
        if seat in self._drawn:
            found = places.of_seat(scene, state, event, self._owner(seat), self._drawn == [seat])
        return found or [spot for spot in scene.spots if spot.name == str(Target("seat", seat))]

    def holdings(self, position: Position, seat: int) -> Mapping[str, int]:
        player = position.players[seat]
        public = position if position.ending else hiding.without_face_down_cards(position)
        return {
            "medal": public.scores()[seat],
            "lifepod": player.lifepods,
            "meteorite": player.meteorites,
            "tech level": len(player.corporation.charter.unlocked(player)),
            "civ card": sum(h.what == "keep" and h.seat == seat for h in position.civ_log),
        }

    def in_words(self) -> Mapping[str, Sequence[str]]:
        return reading.in_words(self.sight, self.hand, self._scores, self._covered)

    def place_of(self, target: Hashable) -> Place | None:
        if isinstance(target, ModPlace):
            return Place(*target)
        if (place := super().place_of(target)) is None:
            return None
        seat = target.number if isinstance(target, OnRivalBoard) else self.sight.seat
        return Place(place.which, seat)

    def click(self, target: Hashable) -> Sequence[Action]:
        self.hand.hinted = None
        if isinstance(target, Action):
            return [target]
        if isinstance(target, ModPlace):  # Only a gap between two spaces shows it.
            return []
        assert isinstance(target, Target)
        hand, which = self.hand, target.which
        if target.kind == "seat":
            assert isinstance(which, int)
            self._show(which)
            return []
        hand.require_turn()
        if self._is_away and target.kind != "page":
            self._show(self._anchor)
            raise NotNow("That was another player's board. Here is your own again.")
        if isinstance(target, OnRivalBoard):
            raise NotNow(f"That is another player's board. Yours is number {self._anchor + 1}.")
        match target.kind:
            case "square":
                assert isinstance(which, Square)
                return self._click_square(which)
            case "track":
                return [hand.on_track(str(which))]
            case "tile":
                assert isinstance(which, Tile)
                return self._click_tile(which)
            case "task":
                assert isinstance(which, int)
                hand.pick_task(task := hand.tasks[which])
                return [task.action] if task.action else []
            case "page":
                hand.page = int(which)
            case "rotate":
                hand.rotate()
            case "flip":
                hand.flip()
            case "swap":
                others = [t for t in hand.state.tiles(self._anchor) if t != hand.tile]
                hand.pick_tile(others[0] if others else hand.tile)
        return []

    def _click_square(self, square: Square) -> Sequence[Action]:
        hand = self.hand
        if hand.driving and hand.state.player.planet.rovers & grid.bit(square):
            hand.rover = square
            return []
        if actions := hand.on_square(square):
            return actions
        raise NotNow(f"Nothing goes on the planet now. {self.hint()}")

    def _click_tile(self, tile: Tile) -> Sequence[Action]:
        hand = self.hand
        if tile.size in hand.options:
            return [do.Choose(tile.size)]
        if not hand.has(do.Place) or do.Take(tile) in hand.legal:
            return [do.Take(tile)]
        if tile == hand.tile and hand.placing:
            hand.rotate()
        elif tile != hand.tile:
            hand.pick_tile(tile)
        hand.task = next(task for task in hand.tasks if task.kind is do.Place)
        return []

    def controls(self) -> Sequence[Control]:
        hand, state = self.hand, self.sight.position
        answers = [
            do.Turn(state.station.position),
            *map(do.Choose, ("decline", *hand.worded_options())),
        ]
        controls = [move_button(state, action) for action in answers if action in hand.legal]
        if hand.tile and hand.has(do.Place):
            controls.append(Control("Rotate", Target("rotate"), "rotate-right", "r"))
            if state.game.options.flip_tiles:
                controls.append(Control("Flip", Target("flip"), "arrows-h", "f"))
            controls.append(Control("Swap", Target("swap"), "exchange", "t"))
        if do.StorePatch in hand.kinds:
            controls.append(move_button(state, do.StorePatch(), "archive"))
        if do.Done in hand.kinds:
            controls.append(move_button(state, do.Done(), "check", "e", primary=True))
        return controls

    def outcome(self, action: Action) -> str:
        pack = self.sight.position.game.pack
        if isinstance(action, do.Reveal):
            meteor = ", meteor" if action.tile.meteor else ""
            return " + ".join(action.tile.resources).capitalize() + meteor
        if isinstance(action, do.DealCiv):
            return pack.civ_cards[action.card].name
        return super().outcome(action)

    def hint(self) -> str:
        if self._is_away:
            name = self.sight.position.names[self.shown]
            return f"This is {name}'s planet. Click your own name, at the top, to come back."
        return hints.hint(self.hand, len(self._pages))

    def panel(self, seat: int) -> str:
        return cards.panel(self.sight.position, seat, self._covered)
