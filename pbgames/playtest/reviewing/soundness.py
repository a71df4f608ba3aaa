"""The first chapter: ordinary play, and whether the games can be finished at all."""

from collections import Counter
from collections.abc import Callable, Sequence

from pbgames.core.words import count, series
from pbgames.playtest.reviewing.loops import REPEATS
from pbgames.playtest.reviewing.study import Study
from pbgames.playtest.reviewing.watching import ROUND_BUDGET, Seen, Watch
from pbgames.playtest.statistics import Estimate, share_of

PILOT = 24
_BROKEN = 3  # So many of the pilot's games going wrong end the review.
_LOOPS_SHOWN = 5


def look(study: Study) -> None:
    """The first few games are searched for loops, and show whether more are worth playing."""
    seating = study.seating(study.first)
    searching = seating._replace(brief=Watch(searches=True))
    study.ordinary = pilot = study.play((searching, number) for number in range(PILOT))
    study.is_broken = sum(not seen.row.scores for seen in pilot) >= _BROKEN
    if not study.is_broken:
        study.ordinary = pilot + study.play((seating, n) for n in range(PILOT, study.games))
    if all(seen.row.scores and not seen.loop for seen in study.ordinary):
        return
    searching = searching._replace(bots=study.seating(study.second).bots)
    seconds = study.play((searching, number) for number in range(PILOT // 4))
    _loops(study, pilot, seconds)
    for status in ("stalled", "failed"):
        _troubles(study, status, seconds)


def _loops(study: Study, pilot: Sequence[Seen], seconds: Sequence[Seen]) -> None:
    """The shortest is named, since a longer one may just be that one with something between."""
    if not (found := [(seen, seen.loop) for seen in pilot if seen.loop]):
        return
    seen, loop = min(found, key=lambda pair: (len(pair[1].actions), pair[1].step))
    actions = series((f"“{action}”" for action in loop.actions), "then")
    share = _share(pilot, lambda seen: bool(seen.loop))
    text = (
        f"A seat can repeat {actions} without ending its turn, and gains {loop.gain} points in "
        f"{REPEATS} repeats. A search found such a loop in {share} of {share.games} games."
    )
    note = f"Step forward to see {actions} repeated."
    study.add(
        "loop",
        ", ".join(dict.fromkeys(action.split()[0] for action in loop.actions)),
        text,
        share,
        study.example(seen, note, step=loop.step, then=loop.actions * _LOOPS_SHOWN),
        size=1,
        second=_share(seconds, lambda seen: bool(seen.loop)),
        agrees=any(seen.loop for seen in seconds) or None,
    )


def _troubles(study: Study, status: str, seconds: Sequence[Seen]) -> None:
    def is_it(seen: Seen) -> bool:
        return seen.row.status == status

    if not (troubled := list(filter(is_it, study.ordinary))):
        return
    first, share = troubled[0], _share(study.ordinary, is_it)
    text = f"{len(troubled)} of {count(share.games, 'game')} {status}, or {share}"
    if status == "stalled":
        verbs = Counter(verb for seen in troubled for verb in seen.recent)
        often = [verb for verb, times in verbs.most_common() if 4 * times >= verbs.total()]
        kind, subject = "stall", ", ".join(often) or "stalls"
        repeating = f", with the bots repeating {series(f'“{v}”' for v in often)}" if often else ""
        text += f": a round went on for {ROUND_BUDGET:,} decisions{repeating}."
    else:
        kind, subject = "failure", "failures"
        text += f". The first, in round {first.row.rounds}: {first.row.trouble}"
    study.add(
        kind,
        subject,
        text,
        share,
        study.example(first, first.row.trouble),
        size=1,
        second=_share(seconds, is_it),
        agrees=any(map(is_it, seconds)) or None,
    )


def _share(games: Sequence[Seen], is_it: Callable[[Seen], bool]) -> Estimate:
    return share_of(list(map(is_it, games)))
