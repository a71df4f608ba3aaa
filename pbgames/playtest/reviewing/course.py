"""The chapter on how a game runs: its length, comebacks, and when it is decided."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean, median_low
from typing import NamedTuple

from pbgames.core.words import series
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.meddling import ACTION
from pbgames.playtest.reviewing.records import Figure, Item
from pbgames.playtest.reviewing.study import Study, scored
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.statistics import Estimate, difference_of, mean_of, share_of

_FEW_UNFINISHED = 0.02
_LOPSIDED = 0.1  # A team that wins or loses less often than this has no contest.
_EARLY, _MOSTLY = 1 / 3, 2 / 3
_SNOWBALL = 0.05  # The least that a lead must add to the leader's wins.
_SHORT = 4  # Rounds. A shorter game has no course to speak of.
_MOST_POINTS = 60


def look(study: Study) -> None:
    games = scored(study.ordinary)
    if len(games) < 2:
        return
    # Standings are seen at decisions, so a game without any has no course to follow.
    rounds = median_low(len(seen.standings) for seen in games)
    tied = [len(seen.row.winners) != 1 for seen in games]
    has_course = not study.is_team and rounds >= _SHORT and fmean(tied) < _MOSTLY
    tests = {"unfinished": _p_more(_unfinished(games), _FEW_UNFINISHED)}
    if study.is_team:
        wins = _team_wins(games)
        tests["easy"] = _p_more(wins, 1 - _LOPSIDED)
        tests["hard"] = _p_more([1 - won for won in wins], 1 - _LOPSIDED)
    else:
        tests["ties"] = _p_more(tied, _MOSTLY)
    if has_course:
        tests["runaway"] = _p_runaway(_leads(games, rounds // 2))
        tests["early"] = evidence.p_above([-share for share in _decided(games)], -_EARLY)
    stand = evidence.clear(tests)
    _length(study, games)
    if "unfinished" in stand:
        _report_unfinished(study, games)
    if "ties" in stand:
        _report_ties(study, games)
    if not any(seen.row.steps for seen in games):
        text, never = "No player ever makes a decision.", share_of([False] * len(games))
        example = study.example(games[0], text)
        study.add("no decisions", "decisions", text, never, example, is_fault=False, agrees=True)
    if study.is_team:
        _report_team(study, games, is_fault="easy" in stand or "hard" in stand)
    elif has_course:
        _comeback_curve(study, games, rounds)
        _report_comebacks(study, games, rounds // 2, "runaway" in stand)
        _report_decided(study, games, "early" in stand)


def _p_more(values: Sequence[float], level: float) -> float:
    return evidence.p_of_share(values, level) / 2 if fmean(values) > level else 1.0


def _length(study: Study, games: Sequence[Seen]) -> None:
    def length(games: Sequence[Seen]) -> Estimate:
        return mean_of([seen.row.rounds for seen in games])

    lengths = sorted(seen.row.rounds for seen in games)
    short, long = lengths[len(lengths) // 20], lengths[-1 - len(lengths) // 20]
    most = f"from {short} to {long}" if short < long else f"just {short}"
    text = f"A game lasts {length(games)} rounds, and nine in ten last {most}."
    if lengths[0] == lengths[-1]:
        text = f"Every game ended in round {short}."
    else:
        items = [
            Item(str(rounds), Figure.of(share_of([rounds == each for each in lengths])))
            for rounds in Counter(lengths)
        ]
        about = "How many rounds a game lasts."
        study.chart("Length", about, "Share of games, by rounds", items, shape="bars")
    longest = study.example(max(games, key=lambda seen: seen.row.rounds), "The longest game.")
    study.note("length", "rounds", text, length(games), longest, length(scored(study.seconds)))


def _unfinished(games: Sequence[Seen]) -> list[bool]:
    return [seen.row.status == "unfinished" for seen in games]


def _report_unfinished(study: Study, games: Sequence[Seen]) -> None:
    found, second = share_of(_unfinished(games)), share_of(_unfinished(scored(study.seconds)))
    seen = next(seen for seen in games if seen.row.status == "unfinished")
    study.add(
        "unfinished",
        "max_rounds",
        f"{found} of games never reach an ending, and are stopped after round {seen.row.rounds}.",
        found,
        study.example(seen, "This game was stopped unfinished."),
        size=found.low,
        second=second,
        agrees=evidence.agreement(found, second, _FEW_UNFINISHED),
    )


def _report_ties(study: Study, games: Sequence[Seen]) -> None:
    def ties(games: Sequence[Seen]) -> Estimate:
        return share_of([len(seen.row.winners) != 1 for seen in games])

    found, second = ties(games), ties(scored(study.seconds))
    study.add(
        "ties",
        "winners",
        f"{found} of games have no single winner.",
        found,
        study.example(next(seen for seen in games if len(seen.row.winners) != 1), "A tie."),
        size=found.low,
        second=second,
        agrees=evidence.agreement(found, second, _MOSTLY),
    )


def _habits(games: Sequence[Seen]) -> str:
    """A team that always loses may only be doing the wrong thing."""
    taken: Counter[str] = Counter()
    for seen in games:
        for (_, subject), times in seen.taken.items():
            taken[subject.name] += times * (subject.kind == ACTION)
    ignored = {verb for seen in games for verb in seen.row.ignored}
    ignored -= {verb for seen in games for verb in seen.row.taken}
    text = "".join(f" Its commonest action is “{verb}”." for verb, _ in taken.most_common(1))
    never = series((f"“{verb}”" for verb in sorted(ignored)), "or")
    return f"{text} It never takes {never}." if never else text


def _team_wins(games: Sequence[Seen]) -> list[float]:
    return [float(bool(seen.row.winners)) for seen in games]


def _report_team(study: Study, games: Sequence[Seen], is_fault: bool) -> None:
    found, second = share_of(_team_wins(games)), share_of(_team_wins(scored(study.seconds)))
    is_easy = found.estimate > 0.5
    text = f"{'The team' if len(study.seats) > 1 else 'The player'} wins {found} of games."
    text += _habits(games) if found.estimate < _LOPSIDED else ""
    seen = next(seen for seen in games if bool(seen.row.winners) == is_easy)
    example = study.example(seen, f"One of the {'wins' if is_easy else 'losses'}.")
    if not is_fault:
        study.note("difficulty", "team wins", text, found, example, second)
        return
    level = 1 - _LOPSIDED if is_easy else _LOPSIDED
    study.add(
        "difficulty",
        "team wins",
        f"The game is too {'easy' if is_easy else 'hard'} for these bots. {text}",
        found,
        example,
        size=2 * abs(evidence.nearest(found, level) - level),
        second=second,
        agrees=evidence.agreement(found, second, level),
    )


class _Lead(NamedTuple):
    """How one game went for the seat that led after some round."""

    seen: Seen
    leader: int
    won: float
    would_win: float  # With the points that the same seats went on to score in another game.
    pulls_away: float  # What it scored afterwards, less what the others did on average.


def _leads(games: Sequence[Seen], number: int) -> list[_Lead]:
    lasting = [seen for seen in games if len(seen.standings) > number]
    leads = []
    for seen, other in zip(lasting, lasting[1:] + lasting[:1], strict=True):
        standing = seen.standings[number - 1]
        if (leader := _leader(standing)) is None:
            continue
        own, others = _later_points(seen, number), _later_points(other, number)
        grafted = [early + late for early, late in zip(standing, others, strict=True)]
        rest = fmean(points for seat, points in enumerate(own) if seat != leader)
        won, would_win = _on_top(seen.row.scores, leader), _on_top(grafted, leader)
        leads.append(_Lead(seen, leader, won, would_win, own[leader] - rest))
    return leads


def _later_points(seen: Seen, number: int) -> list[int]:
    pairs = zip(seen.standings[number - 1], seen.row.scores, strict=True)
    return [last - early for early, last in pairs]


def _leader(scores: Sequence[int]) -> int | None:
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def _on_top(scores: Sequence[int], seat: int) -> float:
    return (scores[seat] == max(scores)) / scores.count(max(scores))


def _excess(leads: Sequence[_Lead]) -> list[float]:
    return [lead.won - lead.would_win for lead in leads]


def _p_runaway(leads: Sequence[_Lead]) -> float:
    """Both must hold. A race that stops at a goal gives the first, and a good seat the second."""
    pulls_away = evidence.p_above([lead.pulls_away for lead in leads], 0)
    return max(evidence.p_above(_excess(leads), _SNOWBALL), pulls_away)


def _comeback_curve(study: Study, games: Sequence[Seen], rounds: int) -> None:
    lines: dict[str, Callable[[_Lead], float]] = {
        "As played": lambda lead: 1 - lead.won,
        "If later points owed nothing to the lead": lambda lead: 1 - lead.would_win,
    }
    items = []
    for number in range(1, rounds, 1 + rounds // _MOST_POINTS):
        leads = _leads(games, number)
        for name, value in lines.items():
            if figure := Figure.if_any(share_of(list(map(value, leads)))):
                items.append(Item(str(number), figure, name))
    about = "How often the leader after each round is overtaken by the end."
    study.chart("Comebacks", about, "The leader is overtaken", items, shape="curve")


def _report_comebacks(study: Study, games: Sequence[Seen], number: int, is_fault: bool) -> None:
    leads, seconds = _leads(games, number), _leads(scored(study.seconds), number)
    if len(leads) < 2:
        return
    won, would_win = share_of([lead.won for lead in leads]), fmean(e.would_win for e in leads)
    text = (
        f"The leader after round {number} stays on top in {won} of games. If later points "
        f"owed nothing to the lead, that would be {would_win:.0%}."
    )
    leads.sort(key=lambda lead: lead.pulls_away)
    lead = leads[len(leads) * 3 // 4] if is_fault else leads[0]
    note = f"{study.names[lead.leader]} led after round {number}."
    example = study.example(lead.seen, note)
    if not is_fault:
        again = share_of([lead.won for lead in seconds])
        study.note("comebacks", f"round {number}", text, won, example, again)
        return
    excess = difference_of(_excess(leads), share=True)
    second = difference_of(_excess(seconds), share=True)
    study.add(
        "runaway leader",
        f"round {number}",
        f"The leader runs away. {text} So the lead itself adds {evidence.said(excess)}.",
        excess,
        example,
        size=excess.low,
        second=second,
        agrees=evidence.agreement(excess, second, 0),
    )


def _decided_in(seen: Seen) -> int:
    """The round after which the winner always led. A shared win is not decided until the end."""
    number = len(seen.standings)
    while number > 1 and (_leader(seen.standings[number - 2]),) == seen.row.winners:
        number -= 1
    return number


def _decided(games: Sequence[Seen]) -> list[float]:
    return [_decided_in(seen) / len(seen.standings) for seen in games]


def _report_decided(study: Study, games: Sequence[Seen], is_fault: bool) -> None:
    found = share_of(_decided(games))
    seen = sorted(games, key=_decided_in)[len(games) // 2]
    text = (
        f"The winner takes the lead for good {found} of the way through a game, and in half of "
        f"all games by round {_decided_in(seen)}."
    )
    subject, second = f"round {_decided_in(seen)}", share_of(_decided(scored(study.seconds)))
    example = study.example(seen, f"The winner led from {subject} on.")
    if not is_fault:
        study.note("decided", subject, text, found, example, second)
        return
    study.add(
        "decided early",
        subject,
        f"Games are decided early. {text}",
        found,
        example,
        size=max(_EARLY - found.high, 0),
        second=second,
        agrees=evidence.agreement(found, second, _EARLY),
    )
