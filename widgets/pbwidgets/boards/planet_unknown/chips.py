"""The row of buttons under the planet: what is pending, and what may be used.

They pick between tasks where a click on the board could serve several.
"""

from pbgames.planet_unknown.position import actions as do
from pbwidgets.boards.planet_unknown.hand import Hand, Task
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Scene

_SIZE = p.SMALL + 1
_PADDING = 20
_GAP = 5
_TIGHTEST = 0.8


def _label(task: Task) -> str:
    return task.label[0].upper() + task.label[1:]


def _width(task: Task) -> float:
    return width_of(_label(task), _SIZE, bold=True) + _PADDING


def _squeeze(tasks: list[Task], box: Box) -> float:
    return min(1.0, (box.width - _GAP * len(tasks)) / sum(map(_width, tasks)))


def omitted(hand: Hand, box: Box) -> list[Task]:
    """In a row too crowded to read, the techs are left to their badges."""
    if not hand.tasks or _squeeze(hand.tasks, box) >= _TIGHTEST:
        return []
    techs = [hand.task_of(tech) for tech in hand.state.player.techs]
    return [task for task in techs if task and task != hand.task]


def draw_tasks(scene: Scene, hand: Hand, box: Box) -> None:
    layer, left_out = scene["lights"], omitted(hand, box)
    tasks = [task for task in hand.tasks if task not in left_out]
    squeeze = _squeeze(tasks, box)
    left = box.x - (sum(map(_width, tasks)) * squeeze + _GAP * (len(tasks) - 1)) / 2
    for task in tasks:
        chip = Box(left, box.top, _width(task) * squeeze, box.height)
        picked = task == hand.task and task.kind is not do.Use
        layer.box(chip, p.LIT if picked else p.PANEL, p.LIT, radius=13)
        size, colour = _SIZE * max(squeeze, 0.75), p.INK if picked else p.TEXT
        layer.text(_label(task), chip.x, chip.y + 0.5, size, colour, bold=True, room=chip.width - 4)
        rule, target = hand.state.game.rules[task.rule], Target("task", hand.tasks.index(task))
        scene.spot(chip, target, tip=f"{rule.title}: {rule.text}", lit=task.kind is do.Use)
        left = chip.right + _GAP
