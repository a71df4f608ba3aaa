"""How nbval runs the notebooks."""

import re

LONG_RUN = 'RUN = {"seed": 1, "workers": -1}'
SHORT_RUN = 'RUN = {"seed": 1, "workers": 1, "progress": False}'
FEWEST_GAMES = {
    **dict.fromkeys(("simulate", "compare", "sweep", "duel", "compare_people"), 2),
    "review": 24,
    "tune": 40,
    "find_planets": 40,
    "train": 60,
}
CALL = re.compile(rf"\b({'|'.join(FEWEST_GAMES)})(\(.*?\bgames=)\d+", re.DOTALL)
# Even the shortest review of these is too slow, so it is cancelled before its first game.
SLOW_TO_REVIEW = ("escape-velocity", "planet-unknown")
CANCELLED = "\nimport threading\nCANCELLED = threading.Event()\nCANCELLED.set()"

collect_ignore = ["tests/reach"]  # It needs more browsers, and `make reach` runs it.


def pytest_collectstart(collector):
    """Notebooks store text alone, so nbval must not look for the pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_collection_modifyitems(items):
    """A long run plays as few games as it may here, so its figures cannot be compared."""
    cells = [item for item in items if hasattr(item, "cell")]
    long = {item.parent for item in cells if LONG_RUN in item.cell.source}
    for item in cells:
        if item.parent in long:
            item.cell.source = shortened(item.cell.source, item.path.parent.name)
            item.options["check"] = False


def shortened(source, game):
    def with_fewest_games(call):
        name, arguments = call.groups()
        cancel = ", cancel=CANCELLED" if name == "review" and game in SLOW_TO_REVIEW else ""
        return f"{name}{arguments}{FEWEST_GAMES[name]}{cancel}"

    return CALL.sub(with_fewest_games, source.replace(LONG_RUN, SHORT_RUN + CANCELLED))
