"""A match with ten times the history should cost about ten times as much to save and open.

python -m tests.benchmarks.history
"""

import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

import pbgames
from pbwidgets import Table
from tests.conformance.checks import random_action

USUAL = 300  # Steps: a game of two or three bots.


def long_match(game_id, steps):
    """One line for as long as a game lasts, then further lines from steps taken at random."""
    match, rng = pbgames.load(game_id).new_match(1), Random(1)
    nodes = [match.root]
    while len(nodes) <= steps:
        if match.node.to_act is None:
            match.goto(rng.choice(nodes))
            continue
        known = len(match.node.children)
        match.play(random_action(match.state, rng))
        nodes += match.node.parent.children[known:]
    return match


def cpu(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def costs(game_id, steps, path):
    match = long_match(game_id, steps)
    saving = cpu(lambda: match.save(path))
    tracemalloc.start()
    match = pbgames.open_match(path)
    memory = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    table = Table(match, ["human"] * 2, autosave=False)
    table.wait()  # For its check of the saved steps.
    stops = match.root.walk()[:: steps // 30]
    scrubbing = cpu(lambda: [table._guard(table._host.goto)(node) for node in stops]) / len(stops)
    return saving, path.stat().st_size / 1e6, memory, scrubbing * 1000


def opening(usual, long):
    """The machine's speed drifts, so the two are timed in turn, for about as long each."""
    times, ratios = [], []
    for _ in range(7):
        ten = sum(cpu(lambda: pbgames.open_match(usual)) for _ in range(10))
        times.append(cpu(lambda: pbgames.open_match(long)))
        ratios.append(10 * times[-1] / ten)
    spread = f"{statistics.median(ratios):.1f}x, {min(ratios):.1f}-{max(ratios):.1f}"
    return f"{statistics.median(times):.3g} ({spread})"


def main():
    print("| Game | Open, s | Save, s | File, MB | Memory, MB | One scrub, ms |")
    with tempfile.TemporaryDirectory() as folder:
        for game_id in pbgames.games():
            paths = {steps: Path(folder) / str(steps) for steps in (USUAL, 10 * USUAL)}
            usual, long = (costs(game_id, steps, path) for steps, path in paths.items())
            cells = (f"{b:.3g} ({b / a:.1f}x)" for a, b in zip(usual, long, strict=True))
            row = (pbgames.load(game_id).title, opening(*paths.values()), *cells)
            print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
