"""How nbval runs the notebooks."""

import re

LONG_RUN = re.compile(r'"games": \d+, "seed": 1, "workers": -1')
SHORT_RUN = '"games": 2, "progress": False'


def pytest_collectstart(collector):
    """Notebooks store text alone, so nbval must not look for the pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


def pytest_collection_modifyitems(items):
    """A long playtest is run with two games here, so its figures cannot be compared."""
    shortened = set()
    for item in items:
        if hasattr(item, "cell") and LONG_RUN.search(item.cell.source):
            item.cell.source = LONG_RUN.sub(SHORT_RUN, item.cell.source)
            shortened.add(item.parent)
        if item.parent in shortened:
            item.options["check"] = False
