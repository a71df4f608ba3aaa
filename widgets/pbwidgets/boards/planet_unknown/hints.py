"""How to make, on the board, the decision that is due."""

from pbgames import Action
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.base import hint_of, name_of
from pbwidgets.boards.planet_unknown.hand import Hand, Task

_BUTTONS = "Choose with the buttons above."
_HINTS: dict[type[Action], str] = {
    do.Turn: "Click a slice of the ring on the left to bring its tiles to you.",
    do.Place: "Turn the tile in hand as you like, and click a lit square of your planet.",
    do.Advance: "Click a lit track to advance it.",
    do.UseEnergy: "Click a lit track: energy advances a terrain that its area touches.",
    do.Boost: "Click a lit track to spend your synergy boost on it.",
    do.Patch: "Click a lit square to put the patch there.",
    do.Deploy: "Click a lit square of your last tile to put the rover there.",
    do.Move: "Click a lit square to drive there, collecting on the way.",
    do.Keep: "Click the card that you want to keep, on the left.",
    do.Collect: "Click the lit piece that you want to collect.",
    do.Land: "Click a lit square for the meteorite to land on.",
    do.Teleport: "Click a lit square for the marked rover to teleport to.",
    do.Regress: "Click a lit track to move its tracker down.",
    do.Use: "Click a tech's button under the planet to use it.",
    do.KeepObjective: "Click the objective that you want to keep, on the left.",
    do.DiscardObjective: "Click the objective that you want to give up, on the left.",
    do.Jump: "Click a lit square for the marked rover to jump to.",
    do.Clear: "Click the medal at the end of a row or column to clear it.",
    do.Destroy: "Click the lit piece that is to be destroyed.",
}


def hint(hand: Hand, pages: int) -> str:
    """The way to do the picked task, and as many other ways on as there is room for."""
    return hint_of(_ways(hand, pages))


def _ways(hand: Hand, pages: int) -> list[str]:
    task, kinds = hand.task, hand.kinds
    if task is None:
        if do.Turn in kinds:
            return [_HINTS[do.Turn]]
        if hand.legal.keys() == {do.Done()}:
            return [f"Nothing is left to do: press {name_of(hand.state, do.Done())}."]
        return [_BUTTONS if kinds else ""]
    ways = [_answering(hand) if hand.options else _doing(hand, task)]
    if pages > 1:
        ways.append(f"There are {pages} pages of them.")
    if task.kind is do.Place and any(tile != hand.tile for tile in hand.ways):
        ways.append("Or pick the other tile, under the station.")
    # The planet and the tracks each answer a click, whichever task is picked.
    if hand.tool and hand.tool != task:
        way = _doing(hand, hand.tool)
        ways.append(f"Or {way[0].lower()}{way[1:]}")
    if hand.climb and hand.climb != task:
        ways.append(f"Or first {hand.climb.label}, on a lit track.")
    if hand.other_rovers():
        ways.append("Click another rover to move that one.")
    rest = [each for each in hand.tasks if each not in (task, hand.tool, hand.climb)]
    if rest := [each for each in rest if not each.action]:
        what = "teleport" if rest[0].kind is do.Teleport else rest[0].label
        ways.append(f"To {what}, click its button under the planet.")
    if do.Use in kinds and task.kind is not do.Use:
        ways.append("A tech is ready to use.")
    if do.Done in kinds:
        ways.append(f"Or press {name_of(hand.state, do.Done())}.")
    return ways


def _doing(hand: Hand, task: Task) -> str:
    if task.kind is do.Place and hand.tile is None:
        return "Click a tile under the station to take its resources."
    if task.kind is do.Place and hand.placing and not hand.placements():
        return "The tile in hand fits nowhere this way round. Turn it until a square is lit."
    if task.kind is do.Patch and do.Patch not in hand.kinds:
        return "Press Store the patch: it fits nowhere now."
    return _HINTS[task.kind]


def _answering(hand: Hand) -> str:
    buttons = hand.worded_options()
    rest = [option for option in hand.options if option not in buttons]
    if not rest:
        return _BUTTONS
    if rest[0] in TRACKS:
        where = "a lit track on the right"
    elif Spot.read(rest[0]):
        where = "a lit space of the tracks on the right"
    else:
        where = "the tech that you want, on the left"
    return f"Click {where}, or a button above." if buttons else f"Click {where}."
