"""Trophies for a ranking, and the handicap that trophies bring."""

import numbers
from collections.abc import Iterable, Mapping, Sequence

from pbgames.authoring import Error, series

MOST_PLAYERS = 4
MC_PER_TROPHY = 3
MOST_HANDICAP = 50
WON, LOST = 1, 2  # The ranks of a solo game, in which the rival is the planet.


def trophies(ranks: Iterable[int]) -> list[int]:
    """Each player's Trophies, from their ranks. 1 is first, and tied players have the same rank.

    A player alone has rank 1 for a win and 2 for a loss.
    """
    ranks = _whole_numbers(ranks, "ranks", "[1, 1, 3]", least=1)
    earned = earned_by(ranks)
    skipping = ranks_of([-rank for rank in ranks])
    closed_up = [sorted(set(ranks)).index(rank) + 1 for rank in ranks]
    if len(ranks) > 1 and ranks not in (skipping, closed_up):
        raise Error(f"The ranks {series(ranks)} leave a place out. Is {series(skipping)} meant?")
    return earned


def earned_by(ranks: Iterable[int]) -> list[int]:
    """Only the order counts here, since a stored result may have a gap in its ranks."""
    ranks = list(ranks)
    players = len(ranks)
    if players > MOST_PLAYERS:
        raise Error(f"A game has at most {MOST_PLAYERS} players, not {players}.")
    if players == 1:
        if ranks[0] not in (WON, LOST):
            raise Error(f"A solo rank is {WON} for a win or {LOST} for a loss, not {ranks[0]}.")
        return [int(ranks[0] == WON)]
    if min(ranks) != 1 or max(ranks) > players:
        raise Error(f"Ranks for {players} run from 1 to {players}, and someone is 1, not {ranks}.")
    earned = []
    for rank in ranks:
        best, tied = players - sum(other < rank for other in ranks), ranks.count(rank)
        earned.append(sum(range(best, best - tied, -1)) // tied)
    return earned


def handicaps(trophies: Iterable[int]) -> list[int]:
    """Each player's extra starting MC, from the Trophies of everyone at the table."""
    totals = _whole_numbers(trophies, "trophies", "[8, 5, 0]", least=0)
    return [min(MOST_HANDICAP, MC_PER_TROPHY * (max(totals) - total)) for total in totals]


def ranks_of(scores: Sequence[int]) -> list[int]:
    return [1 + sum(other > score for other in scores) for score in scores]


def _whole_numbers(values: Iterable[int], name: str, example: str, least: int) -> list[int]:
    is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | set)
    listed: list[object] = list(values) if is_list else []
    found = [int(n) for n in listed if isinstance(n, numbers.Integral) and not isinstance(n, bool)]
    if not found or len(found) < len(listed) or min(found) < least:
        wanted = f"a list of whole numbers from {least}, such as {example}"
        raise Error(f"{name} must be {wanted}, not {listed or values!r}.")
    return found
