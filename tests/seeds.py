"""Seeds for property tests: the same few in every run, or many fresh ones on request."""

import os
import secrets


def seeds(usual):
    """PBGAMES_FUZZ=500 asks for 500 fresh seeds. Each is printed, so that a failure shows it."""
    asked = int(os.environ.get("PBGAMES_FUZZ", 0))
    first = int(os.environ.get("PBGAMES_FIRST_SEED") or secrets.randbelow(10**9)) if asked else 0
    for seed in range(first, first + (asked or usual)):
        print(f"PBGAMES_FUZZ=1 PBGAMES_FIRST_SEED={seed}")
        yield seed
