"""Editing a position of Escape Velocity: the tools for its board."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from msgspec.structs import replace

from pbgames import CHANCE, Error
from pbgames.core.words import capital
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.position.pieces import Built, Subsidy, minus, plus, stocked, unstocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import arranging
from pbgames.escape_velocity.rules.arranging import agenda_from
from pbwidgets.boards.base import Field, Sight
from pbwidgets.boards.edits import Edits, Setting, Tool, clicked
from pbwidgets.boards.escape_velocity import forms
from pbwidgets.boards.escape_velocity.board import EscapeVelocityBoard
from pbwidgets.boards.escape_velocity.pages import Open
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Scene


class EscapeVelocityEdits(Edits[Position]):
    board: EscapeVelocityBoard
    _paged_for = ""  # The tool that the page was last opened for.

    def prepare(self, state: Position) -> Position:
        """Any step under way is kept. Only a set-up is first dealt out."""
        state, rng = state.copy(), Random(0)
        while state.phase == "setup" and state.to_act == CHANCE:
            state.apply(state.random_outcome(rng))
        return state

    def settling(self, state: Position) -> str:
        return "The rest of the set-up has been dealt at random. Change what differs on your table."

    def remarks(self) -> Sequence[str]:
        return forms.remarks(self.state)

    def tools(self) -> Sequence[Tool]:
        pack, name = self.state.game.pack, self.state.names[self.seat]
        colours = tuple((key.title(), key) for key in DESTINATIONS)
        homes = tuple(pair for pair in colours if pack.destinations[pair[1]].tickets)
        designs = tuple(sorted((card.name, key) for key, card in pack.equipment.items()))
        fleet = tuple((str(n), n) for n in range(1, pack.counts.shuttles + 1))

        def tool(
            label: str, hint: str, use: Callable[[Position, Target], None], *fields: Field
        ) -> Tool:
            return Tool(label, hint, forms.change(self.state, use), fields)

        tools = [
            tool(
                "Planet",
                "Click a space on a coloured ring to put its planet, or Ceres, there.",
                _planet,
            ),
            tool(
                "Shuttle",
                f"Click a space, or a location's name, to put {name}'s shuttle there.",
                self._shuttle,
                Field("shuttle", "Number", fleet),
            ),
            tool(
                "Cube",
                "Click a survey box, a warehouse, an orbit box or a shuttle to add a cube.",
                self._cube,
                Field("cube", "Colour", colours),
            ),
            tool(
                "Colonist",
                "Click a shuttle to put a colonist aboard.",
                self._colonist,
                Field("colonist", "For", homes),
            ),
            tool("Fill", "Click a market or a colony to fill it up to that space.", _fill),
            tool("Subsidy", "Click an empty space or a waiting colonist.", _subsidy),
            tool(
                "Build",
                f"Click a location's name to put {name}'s card in play there, or to lift it.",
                self._build,
                Field("design", "Card", designs),
            ),
            tool(
                "Remove", "Click a cube, a colonist, or a card that is not in play.", self._remove
            ),
        ]
        # A pack may have no equipment, or no colonists.
        return [each for each in tools if all(field.choices for field in each.fields)]

    def settings(self) -> Sequence[Setting]:
        return forms.settings(self.state, self.seat)

    def select(self, target: Hashable) -> bool:
        if isinstance(target, Target) and target.kind == "seat":
            self.seat = target.number - 1
            return True
        return self.board.browse(target)

    def draw(self) -> Scene:
        board, game = self.board, self.state.game
        board.look(Sight(self.state, self.seat, acting=False))
        if self.tool != self._paged_for:
            self._paged_for = self.tool
            board.open = Open("prices" if self.tool in ("Fill", "Subsidy") else "equipment")
        scene = board.draw()
        for space, area in board.system.areas.items():
            if self.tool == "Shuttle" or (self.tool == "Planet" and game.riders[space.ring]):
                title = capital(game.place_name(space, self.state.sky))
                scene.spot(
                    area,
                    board.spaces.targets[space],
                    caption=title,
                    preview="space",
                    shift=(area.x, area.y),
                    lit=True,
                    title=title,
                    on_map=True,
                )
        scene.preview("space", on_map=True).stamp("disc", 0, 0, 16, None, p.LIT, stroke=2)
        return scene

    def _shuttle(self, state: Position, target: Target) -> None:
        clicked(target, "a space of the map, or a location's name", "space", "location")
        player, number = state.players[self.seat], self.picked["shuttle"]
        space = Space.read(target.which) if target.kind == "space" else None
        surface = None if space else target.which
        player.put(number, replace(player.shuttles[number - 1], surface=surface, space=space))
        player.carried = tuple(other for other in player.carried if other != number)
        if state.agenda and state.task.step == "move":
            state.agenda = agenda_from(state, state.task.seat, "move")

    def _cube(self, state: Position, target: Target) -> None:
        kinds = ("survey", "warehouse", "orbit", "shuttle", "cargo")
        clicked(target, "a survey box, a warehouse, an orbit box or a shuttle", *kinds)
        (kind, place, _, number), cube = target, self.picked["cube"]
        player = state.players[self.seat]
        if kind == "survey":
            state.survey[place] = plus(state.survey[place], cube)
        elif kind == "warehouse":
            player.warehouses = stocked(player.warehouses, place, cube)
        elif kind == "orbit":
            player.orbits = stocked(player.orbits, place, cube)
        else:
            shuttle = player.shuttles[number - 1]
            player.put(number, replace(shuttle, cubes=plus(shuttle.cubes, cube)))

    def _colonist(self, state: Position, target: Target) -> None:
        clicked(target, "a shuttle, under the map", "shuttle", "cargo")
        player, number = state.players[self.seat], target.number
        player.put(number, replace(player.shuttles[number - 1], colonist=self.picked["colonist"]))

    def _build(self, state: Position, target: Target) -> None:
        clicked(target, "a location's name", "location")
        player, card = state.players[self.seat], Built(self.picked["design"], target.which)
        player.equipment = (minus if card in player.equipment else plus)(player.equipment, card)

    def _remove(self, state: Position, target: Target) -> None:
        (kind, place, thing, number), player = target, state.players[self.seat]
        match kind:
            case "survey" if thing:
                state.survey[place] = minus(state.survey[place], thing)
            case "warehouse" if thing:
                player.warehouses = unstocked(player.warehouses, place, thing)
            case "orbit" if thing:
                player.orbits = unstocked(player.orbits, place, thing)
            case "cargo":
                shuttle = player.shuttles[number - 1]
                player.put(number, replace(shuttle, cubes=minus(shuttle.cubes, thing)))
            case "shuttle":
                player.put(number, replace(player.shuttles[number - 1], colonist=None))
            case "market" | "colony":
                ladder = state.markets if kind == "market" else state.colonies
                ladder[place] = max(ladder[place] - 1, 0)
            case "waiting":
                arranging.set_waiting(thing, state, state.waiting[thing] - 1)
            case "hand":
                player.give_up(thing)
            case "row":
                state.row = minus(state.row, thing)
            case _:
                raise Error("Click a cube, a colonist, or a card that is not in play.")


def _planet(state: Position, target: Target) -> None:
    clicked(target, "a space on a coloured ring", "space")
    space = Space.read(target.which)
    if not state.game.riders[space.ring]:
        raise Error("Click a space on a coloured ring.")
    arranging.turn_ring_to(state, space)


def _fill(state: Position, target: Target) -> None:
    """A click on the last piece takes it off."""
    clicked(target, "a space of a market or a colony", "market", "colony")
    kind, place, _, rung = target
    filled = (state.markets if kind == "market" else state.colonies)[place]
    arranging.fill(state, kind, place, rung - 1 if filled == rung else rung)


def _subsidy(state: Position, target: Target) -> None:
    clicked(target, "an empty space, or a waiting colonist", "market", "colony", "waiting")
    kind, place, thing, rung = target
    subsidy = Subsidy("colonist", thing) if kind == "waiting" else Subsidy(kind, place, rung)
    state.subsidies = (minus if subsidy in state.subsidies else plus)(state.subsidies, subsidy)


EDITS = EscapeVelocityEdits
