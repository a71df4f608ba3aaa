"""Lays out the board of Planet Unknown, and turns clicks on it into actions."""

import math
from collections.abc import Hashable, Sequence

from pbgames import Action
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS as TRACK_NAMES
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position import hiding
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import solo
from pbwidgets.boards.base import Board, Control, Place, Sight
from pbwidgets.boards.planet_unknown import art, cards, chips, corporation, station
from pbwidgets.boards.planet_unknown.hand import BY_ROVER, Hand
from pbwidgets.boards.planet_unknown.offers import draw_planet
from pbwidgets.boards.planet_unknown.planet import PlanetPicture
from pbwidgets.boards.planet_unknown.targets import ModPlace, OnRivalBoard
from pbwidgets.boards.pointing import NotNow, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.stars import draw_stars

TABS = Box(8, 6, 944, 42)
LEFT = Box(8, 56, 286, 454)
WHOLE = Box(8, 56, 944, 454)
PLANET = Box(302, 54, 440, 426)
TASKS = Box(302, 484, 440, 26)
TRACKS = Box(750, 56, 202, 424)
SUPPLIES = Box(750, 484, 202, 26)
EVERYONE = Box(302, 54, 650, 426)

MOST_CARDS_AT_THE_SIDE = 10

_HINTS: dict[type[Action], str] = {
    do.Place: "Pick a tile under the station. Move it over your planet, turn it as you like, and "
    "click a square with a dot.",
    do.Advance: "Click a lit track to advance it.",
    do.UseEnergy: "Energy advances a terrain that its area touches: click a lit track.",
    do.Boost: "A synergy boost advances any tracker: click a lit track.",
    do.Patch: "Click a lit square of your planet to put the patch there.",
    do.Deploy: "Click a lit square of your last tile to put the rover there.",
    do.Move: "Click a lit square to drive there, collecting on the way.",
    do.Keep: "Click the card that you want to keep. The rest go back face down.",
    do.Collect: "Click the piece that you want to collect.",
    do.Land: "Click a lit square for the meteorite to land on.",
    do.Teleport: "Click a lit square for the marked rover to teleport to.",
    do.Regress: "Click a lit track to move its tracker down.",
    do.Use: "You may still use a tech: click its lit badge, or its button under the planet.",
    do.KeepObjective: "Click the objective that you want to keep.",
    do.DiscardObjective: "Click the objective that you want to give up.",
    do.Jump: "Click the square for the marked rover to jump to.",
    do.Clear: "Click the medal at the end of a row or column.",
    do.Destroy: "Click the piece that is to be destroyed.",
}


class PlanetUnknownBoard(Board[Position]):
    layers = (
        *("stars", "seats", "station", "depot", "ground", "tiles", "pieces"),
        *("tracks", "trackers", "lights"),
    )
    shapes = art.SHAPES
    places = ("square",)
    looks = ("event.boost",)

    def __init__(self) -> None:
        self.hand = Hand()
        self.shown = 0  # The seat whose planet is on show.
        self._was: tuple[int | None, dict[str, Spot]] = (None, {})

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

    @property
    def _anchor(self) -> int:
        """The seat that sits at the bottom of the station."""
        return self.sight.seat or 0

    def _hand_of(self, seat: int) -> Hand | None:
        return self.hand if self.sight.acting and seat == self.sight.seat else None

    @property
    def _covered(self) -> bool:
        """Whether even the acting player's face-down cards stay so."""
        return self.sight.overlooked and self.sight.position.ending is None

    def draw(self) -> Scene:
        scene, state = Scene(self.layers), self.sight.position
        seat = self._anchor if self.sight.everyone and self.sight.acting else self.shown
        hand = self._hand_of(seat)
        draw_stars(scene["stars"])
        self._draw_tabs(scene)
        faces = cards.choices(state, self.hand.choosing) if self.hand.choosing else {}
        if len(faces) > MOST_CARDS_AT_THE_SIDE:
            cards.draw_choice(scene, faces, WHOLE)
            return scene
        if faces:
            cards.draw_choice(scene, faces, LEFT)
        else:
            self._draw_left(scene, seat)
        # Some choices need the medals, the whole tracks or the techs, which small boards leave out.
        close_up = self.hand.has(do.Clear) or self.hand.options or chips.omitted(self.hand, TASKS)
        if self.sight.everyone and not close_up:
            self._draw_everyone(scene)
        else:
            draw_planet(scene, PlanetPicture(state.players[seat].planet, PLANET), seat, hand)
            corporation.TracksPicture(state, seat, TRACKS).draw(scene, hand, self._was[1])
        corporation.draw_supplies(scene, state.players[seat], SUPPLIES)
        self._draw_tasks(scene, seat)
        return scene

    def _draw_left(self, scene: Scene, seat: int) -> None:
        """From the foot up: objectives, the depot, the event, and the station in what is left."""
        state, room = self.sight.position, LEFT

        def strip(height: float) -> Box:
            nonlocal room
            room = room._replace(height=room.height - height - 5)
            return Box(room.left, room.bottom + 5, room.width, height)

        rows = cards.objective_rows(state, seat)
        cards.draw_objectives(
            scene, state, seat, strip(rows * (22 if rows < 4 else 19)), self._covered
        )
        events = state.game.event_deck.size
        station.draw_depot(scene, state, seat, strip(88 if events else 104), self._hand_of(seat))
        if events:
            cards.draw_event(scene, state, strip(48), self.sight.overlooked)
        own = self._hand_of(self._anchor)
        station.draw_station(scene, state, room, self._anchor, self._was[0], own)

    def _scores(self) -> tuple[int, ...]:
        state = self.sight.position
        return (hiding.without_face_down_cards(state) if self._covered else state).scores()

    def _draw_tabs(self, scene: Scene) -> None:
        state, layer = self.sight.position, scene["seats"]
        tabs = TABS.split(max(len(state.players), 4), gap=6)
        for seat, (name, score, tab) in enumerate(
            zip(state.names, self._scores(), tabs, strict=False)
        ):
            colour, shown = p.SEATS[seat], seat == self.shown and not self.sight.everyone
            layer.box(tab, p.RAISED if shown else p.PANEL, colour if shown else None, stroke=2)
            thumbnail = Box(tab.left + 3, tab.top + 2, 38, 38)
            PlanetPicture(state.players[seat].planet, thumbnail).draw_thumbnail(layer)
            layer.stamp("disc", tab.left + 52, tab.top + 14, 14, colour)
            layer.text(str(seat + 1), tab.left + 52, tab.top + 14.5, p.SMALL - 1, p.INK, bold=True)
            layer.text(
                name, tab.left + 63, tab.top + 14.5, align="left", bold=True, room=tab.width - 96
            )
            role = "commander" if seat == state.commander else ""
            role = f"target {solo.target(state.game)}" if state.game.solo else role
            layer.text(role, tab.left + 45, tab.top + 31, p.SMALL, p.MUTED, align="left")
            art.medal(layer, score, tab.right - 18, tab.y, 26)
            tip = f"{name} has {score} medals so far, hidden cards aside. Click to see the planet."
            scene.spot(tab, Target("seat", seat), tip=tip)

    def _draw_everyone(self, scene: Scene) -> None:
        state = self.sight.position
        count = len(state.players)
        columns = 2 if count == 4 else min(count, 3)
        cells = EVERYONE.split(columns, math.ceil(count / columns), gap=8)
        for seat, (player, cell) in enumerate(zip(state.players, cells, strict=False)):
            hand, height = self._hand_of(seat), min(cell.height - 40, cell.width)
            top = cell.y - (height + 40) / 2
            label = f"{seat + 1}  {state.names[seat]}"
            scene["seats"].text(
                label, cell.x, top + 8, p.BODY, p.SEATS[seat], bold=True, room=cell.width
            )
            picture = PlanetPicture(player.planet, Box(cell.left, top + 16, cell.width, height))
            draw_planet(scene, picture, seat, hand)
            steps = Box(cell.x - 105, top + height + 19, 210, 21)
            corporation.draw_steps(scene, player, steps, hand)

    def _draw_tasks(self, scene: Scene, seat: int) -> None:
        if self._hand_of(seat) and self.hand.tasks:
            chips.draw_tasks(scene, self.hand, TASKS)
        elif not self.sight.everyone:
            self._draw_planet_name(scene, seat)

    def _draw_planet_name(self, scene: Scene, seat: int) -> None:
        state = self.sight.position
        board, rules = state.players[seat].planet.board, state.game.rules
        name = board.name + cards.ours(state.game.pack.planets[board.id].basis)
        waiting = state.before and seat != self.sight.seat and state._blanked
        note = f"{name}, before this round's tile" if waiting else name
        scene["lights"].text(note, TASKS.x, TASKS.y, p.BODY, p.MUTED, room=TASKS.width)
        scene.spot(TASKS, tip="\n".join(rules[ability.rule].text for ability in board.abilities))

    def place_of(self, target: Hashable) -> Place | None:
        if isinstance(target, ModPlace):
            return Place(*target)
        if (place := super().place_of(target)) is None:
            return None
        seat = target.number if isinstance(target, OnRivalBoard) else self.sight.seat
        return Place(place.which, seat)

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        if isinstance(target, ModPlace):  # Only a gap between two spaces shows it.
            return []
        assert isinstance(target, Target)
        hand, which = self.hand, target.which
        if target.kind == "seat":
            assert isinstance(which, int)
            self.shown, self._was = which, (self._was[0], {})
            return []
        hand.require_turn()
        if self.shown != self.sight.seat and not self.sight.everyone:
            self.shown = self._anchor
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
        driving = hand.tool is not None and hand.tool.kind in BY_ROVER
        if driving and hand.state.player.planet.rovers & grid.bit(square):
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
        if tile == hand.tile:
            hand.rotate()
        else:
            hand.pick_tile(tile)
        hand.task = next(task for task in hand.tasks if task.kind is do.Place)
        return []

    def controls(self) -> Sequence[Control]:
        hand, state = self.hand, self.sight.position
        controls = []
        if (stay := do.Turn(state.station.position)) in hand.legal:
            controls.append(Control("Leave it as it is", stay))
        if (decline := do.Choose("decline")) in hand.legal:
            controls.append(Control("Decline it", decline, "shield"))
        controls += [Control(hand.options[word], do.Choose(word)) for word in self._buttons()]
        if hand.tile:
            controls.append(Control("Rotate", Target("rotate"), "rotate-right", "r"))
            if state.game.options.flip_tiles:
                controls.append(Control("Flip", Target("flip"), "arrows-h", "f"))
            controls.append(Control("Other tile", Target("swap"), "exchange", "t"))
        if do.StorePatch() in hand.legal:
            controls.append(Control("Store the patch", do.StorePatch(), "archive"))
        if do.Done() in hand.legal:
            controls.append(Control("End turn", do.Done(), "check", "e", primary=True))
        return controls

    def _buttons(self) -> list[str]:
        """The answers to a question that have no place on the board, or that come as a pair."""
        options = self.hand.options
        words = [option for option in options if len(option) > 1 and not Spot.read(option)]
        return words if len(options) <= 2 else [w for w in words if w not in TRACK_NAMES]

    def _question_hint(self) -> str:
        buttons = self._buttons()
        rest = [option for option in self.hand.options if option not in buttons]
        if not rest:
            return "Choose with the buttons above."
        if rest[0] in TRACK_NAMES:
            where = "a lit track on the right"
        elif Spot.read(rest[0]):
            where = "a lit space of the tracks on the right"
        else:
            where = "the tech that you want, on the left"
        return f"Click {where}, or a button above." if buttons else f"Click {where}."

    def outcome(self, action: Action) -> str:
        pack = self.sight.position.game.pack
        if isinstance(action, do.Reveal):
            meteor = ", meteor" if action.tile.meteor else ""
            return " + ".join(action.tile.resources).capitalize() + meteor
        if isinstance(action, do.DealCiv):
            return pack.civ_cards[action.card].name
        return super().outcome(action)

    def hint(self) -> str:
        hand, state = self.hand, self.sight.position
        if do.Turn(0) in hand.legal:
            return "Click a slice of the ring on the left to bring its two tiles to you."
        if hand.has(do.Place) and hand.tile is None:
            return "Click a tile under the station. This is the last round."
        if hand.options:
            return self._question_hint()
        if hand.task is None and any(type(a) in state.game._in_force.offered for a in hand.legal):
            return "Choose with the buttons above."
        if hand.task is None:
            return "Nothing is left to do: end your turn." if do.Done() in hand.legal else ""
        hints = [_HINTS[hand.task.kind]]
        # The planet and the tracks each answer a click, whichever task is picked.
        if hand.tool and hand.tool != hand.task:
            hint = _HINTS[hand.tool.kind]
            hints.append(f"Or {hint[0].lower()}{hint[1:]}")
        if hand.climb and hand.climb != hand.task:
            hints.append(f"Or first {hand.climb.label}, on a lit track.")
        if hand.tool and hand.tool.kind in BY_ROVER and state.player.planet.rovers.bit_count() > 1:
            hints.append("Click another rover to move that one.")
        if any(task not in (hand.task, hand.tool, hand.climb) for task in hand.tasks):
            hints.append("The buttons under the planet choose what to do first.")
        return " ".join(hints)

    def panel(self, seat: int) -> str:
        return cards.panel(self.sight.position, seat, self._covered)
