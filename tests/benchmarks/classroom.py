"""A class of 30 on loopback: its memory, and how soon a move is shown at the other seat.

    python -m tests.benchmarks.classroom [--learners 30] [--seconds 90]

The learners speak to the server as browsers do, but paint nothing. They all arrive at once and
open a lesson. Then they play in pairs, at tables of all four games, with a move at each table every
few seconds. The peers are an empty kernel, and the time until the mover's own board is sent.
"""

import argparse
import contextlib
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil
from jupyter_client.manager import start_new_kernel

import pbgames
from pbgames.classroom.room import Room
from pbgames.core.play.events import narrate
from tests.classroom.server import Caller, Server, until

PAUSE = 1, 5  # Seconds that a learner thinks for.
GIVE_UP_AFTER = 10


def megabytes(processes):
    """Counting shared pages once among their users, and counting them for each."""
    sizes = [process.memory_full_info() for process in processes]
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def empty_kernel():
    manager, client = start_new_kernel()
    size = megabytes([psutil.Process(manager.provisioner.pid)])[1]
    client.stop_channels()
    manager.shutdown_kernel(now=True)
    return size


def arrive(server, number):
    began = time.perf_counter()
    learner = Caller(server).join(f"Learner {number}").open()
    assert learner.shows("Your task")
    return learner, time.perf_counter() - began


def play(shared, pages, seconds):
    """For each move that the other seat is told of: the seconds until each page is sent it."""
    rng, ends, times = Random(), time.perf_counter() + seconds, []
    while time.perf_counter() < ends and (before := shared.node).to_act is not None:
        mover, other = pages[before.to_act], pages[1 - before.to_act]
        time.sleep(rng.uniform(*PAUSE))
        key, names = mover.listed_moves()
        mover.fed_at = other.fed_at = None
        began = time.perf_counter()
        mover.tell(key, pick=rng.choice(names), across=0)
        until(lambda mover=mover: mover.fed_at)
        shared.refresh()
        assert shared.node.parent is before
        if any(narrate(shared.node.events, 1 - before.to_act)):
            with contextlib.suppress(AssertionError):
                until(lambda other=other: other.fed_at, GIVE_UP_AFTER)
            times.append((mover.fed_at - began, (other.fed_at or began + GIVE_UP_AFTER) - began))
    return times


def spread(seconds):
    ms = sorted(1000 * each for each in seconds)
    p95 = ms[len(ms) * 95 // 100]
    return f"median {statistics.median(ms):.0f} ms, p95 {p95:.0f}, worst {ms[-1]:.0f}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=90)
    flags = parser.parse_args()
    peer = empty_kernel()
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home) / "class") as server,
        ThreadPoolExecutor(flags.learners) as pool,
    ):
        teacher = Caller(server)
        teacher.path = server.teachers_link
        teacher.open().press("Progress")
        arrivals = list(pool.map(lambda number: arrive(server, number), range(flags.learners)))
        waits = [wait for _, wait in arrivals]
        print(
            f"All arrive at once: the first waits {min(waits):.0f} s, the last {max(waits):.0f} s."
        )

        room, games = Room(server.folder), pbgames.games()
        pages = {page.path: page for page, _ in arrivals}
        learners, tables = room.roll.learners(), []
        for number, pair in enumerate(zip(learners[::2], learners[1::2], strict=False)):
            game = pbgames.load(games[number % len(games)], players=2)
            shared = room.match_at(room.tables.set_out(game, pair))
            tables.append((shared, [pages[f"/learner/{each.id}"] for each in pair]))
        until(lambda: all(page.shows("Table ") for _, pair in tables for page in pair), 120)
        time.sleep(5)
        played = pool.map(lambda table: play(*table, flags.seconds), tables)
        own, others = zip(*(each for table in played for each in table), strict=True)
        print(f"{len(own)} moves at {len(tables)} tables.")
        print(f"At the mover's seat: {spread(own)}.")
        ratio = statistics.median(others) / statistics.median(own)
        print(f"At the other seat: {spread(others)}. That is {ratio:.1f} times the mover's.")

        kernels = server.kernels()
        shared_once, for_each = megabytes([psutil.Process(server.process.pid), *kernels])
        print(f"Memory of the server and {len(kernels)} kernels: {shared_once:.0f} MB (PSS).")
        each = megabytes(kernels)[1] / len(kernels)
        print(
            f"As RSS {for_each:.0f} MB: {each:.0f} a kernel, {each / peer:.1f} times an empty one."
        )


if __name__ == "__main__":
    main()
