"""What a release offers keeps working: names, arguments, options, rule ids and action text.

`python -m tests.test_surface` adds whatever is new to the frozen list. Nothing is taken out of it.
"""

import importlib
import inspect
from pathlib import Path

import pbgames

FROZEN = Path(__file__).parent / "samples/surface.txt"
MODULES = [
    *("pbgames", "pbgames.bots", "pbgames.lessons", "pbgames.playtest"),
    *(f"pbgames.{game.replace('-', '_')}" for game in pbgames.games()),
    *("pbwidgets", "pbwidgets.boards.escape_velocity", "pbwidgets.campaign", "pbwidgets.sags"),
]
# Users are handed these, and never build them.
UNBUILT = {"Match", "Node", "State", "View", "Game", "Report", "Comparison", "Sweep", "Planet"}


def offered():
    for path in MODULES:
        module = importlib.import_module(path)
        for name in module.__all__:
            yield f"{path}.{name}"
            thing = getattr(module, name)
            built = inspect.isclass(thing) and "__init__" in vars(thing) and name not in UNBUILT
            if inspect.isfunction(thing) or built:
                yield from (f"{path}.{name}({arg})" for arg in inspect.signature(thing).parameters)
    for game in map(pbgames.load, pbgames.games()):
        yield from (f"{game.id} option {name}" for name in game.options.describe())
        yield from (f"{game.id} rule {rule}" for rule in game.rules)
        yield from (f"{game.id} action {kind.form}" for kind in game.action_kinds)
        for rule, signature in game.hooks.items():
            yield f"{game.id} hook {rule}({', '.join(signature.parameters)})"


def frozen():
    return set(FROZEN.read_text("utf-8").splitlines())


def test_all_that_was_offered_still_is():
    assert frozen() - set(offered()) == set()


def test_whatever_is_new_is_meant_to_be_kept():
    assert set(offered()) - frozen() == set()


if __name__ == "__main__":
    FROZEN.write_text("\n".join(sorted(frozen() | set(offered()))) + "\n", "utf-8")
