"""Whether the working tree plays just as a commit did. It is the net under a refactoring.

    python -m tests.recordings.compare [GAME ...] [--base main]

Both play whole games for every conformance setting, and the first step that differs is shown.
The commit's side is kept in `.recordings/`, so only the first comparison pays for it.
"""

import argparse
import difflib
import hashlib
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pbgames
from tests.conformance.checks import kit_of

ROOT = Path(__file__).parents[2]
RECORDER = Path(__file__).with_name("record.py")


def exported(commit):
    """A folder with the commit's files."""
    name = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    folder = ROOT / ".recordings" / name
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", name], cwd=ROOT)
        folder.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def recorded(tree, *arguments):
    paths = os.pathsep.join([str(tree), str(tree / "widgets")])
    command = [sys.executable, RECORDER, *map(str, arguments)]
    said = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": paths}, text=True)
    return said.splitlines()


def compared(base, game_id, setting):
    """How many steps were the same, and the first that was not."""
    recorder = hashlib.blake2b(RECORDER.read_bytes(), digest_size=4).hexdigest()
    kept = base / f"{game_id}-{setting}-{recorder}.txt"
    if not kept.exists():
        kept.write_text("\n".join(recorded(base, game_id, setting)))
    before, now = kept.read_text().splitlines(), recorded(ROOT, game_id, setting)
    for same, (old, new) in enumerate(itertools.zip_longest(before, now)):
        if old != new:
            seats, step = (old or new).split()[:2]
            shown = [recorded(at, game_id, setting, "--show", seats, step) for at in (base, ROOT)]
            lines = difflib.unified_diff(*shown, "before", "now", lineterm="")
            return same, "\n".join([f"{seats} seats, step {step}:", *itertools.islice(lines, 60)])
    return len(now), None


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("ids", nargs="*", default=pbgames.games(), metavar="GAME")
    parser.add_argument("--base", default="main")
    asked, status = parser.parse_args(), 0
    base = exported(asked.base)
    jobs = [(id, setting) for id in asked.ids for setting in range(len(kit_of(id).SETTINGS))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda job: compared(base, *job), jobs)
        for (game_id, setting), (same, difference) in zip(jobs, results, strict=True):
            print(f"{game_id}, setting {setting}: {difference or f'{same} steps are the same.'}")
            status = status or bool(difference)
    return status


if __name__ == "__main__":
    sys.exit(main())
