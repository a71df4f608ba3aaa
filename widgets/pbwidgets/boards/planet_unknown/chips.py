"""The row of buttons under the planet: what is pending, and what may be used.

They pick between tasks where a click on the board could serve several.
"""

from pbgames.core.words import capital
from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import Hand, Task
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer, Scene

_SIZE = p.SMALL + 1
_PADDING = 14
_GAP = 4
_SYMBOL = 30  # The width of a button that has a symbol in place of its words.


def _width(task: Task) -> float:
    return width_of(capital(task.label), _SIZE, bold=True) + _PADDING


def _fit(widths: dict[Task, float], box: Box) -> bool:
    return sum(widths.values()) + _GAP * (len(widths) - 1) <= box.width


def omitted(hand: Hand, box: Box) -> list[Task]:
    """In a crowded row, the techs are left to their badges."""
    if _fit({task: _width(task) for task in hand.tasks}, box):
        return []
    techs = [hand.task_of(tech) for tech in hand.state.player.techs]
    return [task for task in techs if task and task != hand.task]


def _widths(hand: Hand, box: Box) -> dict[Task, float]:
    """If it is still crowded, symbols stand for the longest, and last for the picked one."""
    left_out = omitted(hand, box)
    widths = {task: _width(task) for task in hand.tasks if task not in left_out}
    for task in sorted(widths, key=lambda task: (task == hand.task, -widths[task])):
        if not _fit(widths, box):
            widths[task] = _SYMBOL
    return widths


def draw_tasks(scene: Scene, hand: Hand, box: Box) -> None:
    layer, widths = scene["lights"], _widths(hand, box)
    left = box.x - (sum(widths.values()) + _GAP * (len(widths) - 1)) / 2
    for task, width in widths.items():
        chip, title = Box(left, box.top, width, box.height), capital(task.label)
        picked = task == hand.task and task.kind is not do.Use
        layer.box(chip, p.LIT if picked else p.PANEL, p.LIT, radius=13)
        if width == _SYMBOL:
            _draw_symbol(layer, task, chip.x, chip.y)
        else:
            layer.text(title, chip.x, chip.y + 0.5, _SIZE, p.INK if picked else p.TEXT, bold=True)
        rule, target = hand.state.game.rules[task.rule], Target("task", hand.tasks.index(task))
        # A resource has its lit track already.
        lit = task.kind is do.Use or not (picked or task.action)
        scene.spot(chip, target, tip=f"{title}\n{rule.title}: {rule.text}", lit=lit, title=title)
        left = chip.right + _GAP


def _draw_symbol(layer: Layer, task: Task, x: float, y: float) -> None:
    if isinstance(task.action, do.Advance):
        art.resource(layer, task.action.track, x, y, 20)
    elif task.kind in (do.UseEnergy, do.Use):
        art.resource(layer, "tech" if task.kind is do.Use else "energy", x, y, 20)
    elif task.kind is do.Boost:
        art.synergy(layer, x, y, 18)
    elif task.kind is do.Patch:
        art.patch(layer, x, y, 23)
    elif task.kind in (do.Deploy, do.Jump, do.Teleport):
        art.rover(layer, x, y, 22)
    elif task.kind in (do.Land, do.Clear, do.Collect, do.Destroy):
        is_lifepod = getattr(task.effect, "piece", "") == "lifepod"
        (art.lifepod if is_lifepod else art.meteorite)(layer, x, y, 24)
    else:
        angle = {do.Advance: -1.57, do.Regress: 1.57}.get(task.kind, 0)
        layer.stamp("arrow", x, y, 14, p.TEXT, p.INK, angle=angle)
