"""An experiment's findings in plain words."""

from __future__ import annotations

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pbgames.core.words import capital, count, series
from pbgames.playtest.settings import Change
from pbgames.playtest.statistics import ALPHA, FEW_GAMES, Difference, Estimate, share_of

if TYPE_CHECKING:
    from pbgames.playtest.reports import Comparison, Findings, Report, Sweep

HEADLINES = ("team wins", "rounds", "score", "margin", "lead changes")
TOO_FEW = "too few games to be sure"
_HARDLY_EVER = 0.1
_MOST_LISTED = 6
_WIDTH = 96


class Line(NamedTuple):
    kind: Literal["title", "text", "finding", "warning", "basis"]
    text: str


def as_text(lines: Sequence[Line]) -> str:
    starts = {"finding": "- ", "warning": "Warning: "}
    return "\n".join(
        textwrap.fill(
            starts.get(kind, "") + text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False
        )
        for kind, text in lines
    )


def worded(report: Report, name: str) -> str:
    """A measure's name as a phrase."""
    group, _, member = name.partition(": ")
    if group == "ending":
        own = member in report._setting.rules
        return f"games ending by “{report._title(member)}”" if own else f"games that {member}"
    if group == "rule":
        return f"games in which “{report._title(member)}” comes up"
    if group == "wins by turn order":
        return f"wins for whoever goes {member}"
    if member and " by " in group:
        return f"{group.rpartition(' by ')[0]} for {member}"
    return f"{group} {member}".strip()


def label_of(report: Report, name: str) -> str:
    return capital(worded(report, name))


def headlines(report: Report) -> tuple[str, ...]:
    """The measures that are always spoken of: a user's own, and then ours."""
    return *report._setting.measures, *HEADLINES


def of_report(report: Report) -> list[Line]:
    setting, measures = report._setting, report.measures
    rules = f"with {some(setting.changes)}" if setting.changes else "with no rule changed"
    lines = [Line("title", f"{setting.title}, {rules}.")]
    shown = [name for name in measures if name in headlines(report) or name.startswith("ending")]
    lines += [Line("finding", f"{label_of(report, n)}: {measures[n]}.") for n in shown]
    lines += [Line("finding", _course(name, report.curves[name])) for name in _curves(report)]
    lines += [Line("text", text) for text in _fairness(report)]
    if report.games and (dead := report.dead_rules):
        text = f"{len(dead)} of {len(setting.rules)} rules never fired; see dead_rules."
        lines.append(Line("text", text))
    return lines + _closing(report)


def of_comparison(comparison: Comparison) -> list[Line]:
    base, variant, differences = comparison.base, comparison.variant, comparison.differences
    changed = some(variant._setting.changes) or "the same rules on both sides"
    lines = [Line("title", f"{base._setting.title}: {changed}.")]
    clear = _clear(differences)
    if clear:
        lines.append(Line("text", f"Clear differences, allowing for {_tests(comparison)}:"))
    for name in clear[: _MOST_LISTED + 2]:
        lines.append(Line("finding", _moved(comparison, name)))
    if more := clear[_MOST_LISTED + 2 :]:
        lines.append(Line("finding", f"Also {some([worded(base, name) for name in more])}."))
    if unsure := _unsure(differences):
        text = f"There are {TOO_FEW} of these changes, allowing for {_tests(comparison)}:"
        lines.append(Line("text", text))
    for name in unsure[:_MOST_LISTED]:
        lines.append(Line("finding", f"{label_of(base, name)}: {differences[name]}."))
    if more := unsure[_MOST_LISTED:]:
        lines.append(Line("finding", f"Also {some([worded(base, name) for name in more])}."))
    others = [n for n in headlines(base) if n in differences and n not in clear + unsure]
    unclear = [f"{name}, {differences[name]}" for name in others]
    if not clear and not unsure and comparison.games:
        text = f"There is no clear difference, allowing for {_tests(comparison)}."
        lines.append(Line("text", text + (" The changes seen were:" if unclear else "")))
        lines += [Line("finding", f"{capital(text.replace(',', ':', 1))}.") for text in unclear]
    elif unclear:
        lines.append(Line("text", f"There is no clear difference in {'; '.join(unclear)}."))
    return lines + list(_rarity(comparison, [variant])) + _closing(comparison)


def of_sweep(sweep: Sweep) -> list[Line]:
    base = sweep.base
    lines = [
        Line("title", f"{base._setting.title}: a sweep of {series(sweep.options)}."),
        Line("text", f"Against {base.label}, allowing for {_tests(sweep)}:"),
    ]
    alike = []
    for report, differences in sweep._differences.items():
        clear = _clear(differences)
        found = [f"{worded(base, n)} {differences[n]}" for n in clear or _unsure(differences)]
        doubt = "" if clear else f"{TOO_FEW} of "
        more = f"; and {len(found) - 3} more" if len(found) > 3 else ""
        if found:
            lines.append(Line("finding", f"{report.label}: {doubt}{'; '.join(found[:3])}{more}."))
        else:
            alike.append(report.label)
    if alike and sweep.games:
        lines.append(Line("finding", f"{'; '.join(alike)}: no clear difference."))
    return lines + list(_rarity(sweep, list(sweep._differences))) + _closing(sweep)


def _curves(report: Report) -> list[str]:
    return [name for name in report._setting.curves if name in report.curves]


def _course(name: str, curve: Mapping[Any, Estimate]) -> str:
    """From the first round to the last that half of the games reached."""
    first = min(curve)
    last = max(number for number in curve if 2 * curve[number].games >= curve[first].games)
    ends = [f"{curve[number]} after round {number}" for number in dict.fromkeys([first, last])]
    return f"{capital(name)}: {series(ends)}."


def _moved(comparison: Comparison, name: str) -> str:
    before, after = comparison.base.measures[name], comparison.variant.measures[name]
    difference = comparison.differences[name]
    way = "up" if difference.estimate > 0 else "down"
    moved = f"from {before.figure(before.estimate)} to {before.figure(after.estimate)}"
    return f"{label_of(comparison.base, name)}: {way} {moved}, a change of {difference}."


def _clear(differences: dict[str, Difference]) -> list[str]:
    return _by_interest([name for name, difference in differences.items() if difference.clear])


def _unsure(differences: dict[str, Difference]) -> list[str]:
    """The changes that are not clear for want of games, and are worth naming.

    A long run has some measure of only a few games, such as a rare role's, which proves nothing.
    """
    longest = max((difference.games for difference in differences.values()), default=0)
    unsure = {name: change for name, change in differences.items() if change.too_few}
    striking = [
        name
        for name, change in unsure.items()
        if name in HEADLINES or (change.games == longest and (change.low > 0 or change.high < 0))
    ]
    if not striking and longest < FEW_GAMES:
        return _by_interest(list(unsure))
    return _by_interest(striking)


def _by_interest(names: list[str]) -> list[str]:
    """The headlines first, then how games end, then the rest."""

    def interest(name: str) -> tuple[bool, bool]:
        is_headline = name in HEADLINES or (":" not in name and name != "decisions")
        return not is_headline, not name.startswith(("ending", "wins"))

    return sorted(names, key=interest)


def _tests(paired: Comparison | Sweep) -> str:
    return f"testing {count(sum(map(len, paired._differences.values())), 'measure')} at once"


def _fairness(report: Report) -> Iterator[str]:
    """Who wins more or less than an even share, with intervals widened for the number tested."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name in report.measures:
        if name.startswith("wins by "):
            groups[name.removeprefix("wins by ").partition(": ")[0]].append(name)
    if not groups:
        return
    players = len(report._setting.names)
    even = fmean(bool(row.winners) for row in report._rows if row.scores) / players
    alpha = ALPHA / sum(map(len, groups.values()))
    for kind, names in groups.items():
        odd = []
        for name in sorted(names, key=lambda name: -report.measures[name].estimate):
            wide = share_of(report._columns[name].present, alpha)
            if not wide.low <= even <= wide.high:
                odd.append(f"{name.partition(': ')[2]} {report.measures[name]}")
        if odd:
            yield f"Wins by {kind} that are clearly off an even {even:.0%}: {series(odd)}."
        elif max(report.measures[name].games for name in names) < FEW_GAMES:
            yield f"There are {TOO_FEW} of any difference in wins by {kind}."
        else:
            yield f"There is no clear difference in wins by {kind}."


def _advice(report: Report) -> str:
    """Where the heuristic never wins a team game, nothing shows that another bot could."""
    keenest, bots = report._setting.keenest_bot, report._results.bots
    is_beyond_them = "heuristic" in bots and not any(row.winners for row in report._rows)
    return f': try bots="{keenest}"' if keenest and not (keenest in bots or is_beyond_them) else ""


def _rarity(paired: Comparison | Sweep, variants: Sequence[Report]) -> Iterator[Line]:
    for report in variants:
        altered = paired._altered(report)
        change = "The change" if len(variants) == 1 else report.label
        advice = _advice(report)
        if paired._is_only_rescored(report):
            yield Line(
                "warning",
                f"{change} altered the scores but not one decision, so these figures only rescore "
                "the old play. There may be nothing to adapt, or the bots may be blind to "
                f"it{advice}.",
            )
        elif report._setting.changes and altered < _HARDLY_EVER * paired.games:
            yield Line(
                "warning",
                f"{change} hardly ever came up: it altered {altered} of {paired.games} games. "
                f"The rule may be rare, or the bots blind to it{advice}.",
            )


def _closing(findings: Findings) -> list[Line]:
    results, reports, games = findings._results, findings._reports, findings.games
    warnings = [text for report in reports for text in _troubles(report, len(reports) > 1)]
    if results.stopped:
        warnings.append(f"Only {games} of {results.asked} were played, since {results.stopped}.")
    if 0 < games < FEW_GAMES:
        warnings.append(f"With {count(games, 'game')}, only a large effect can show.")
    each = {1: count(games, "game"), 2: count(games, "pair") + " of games"}
    played = each.get(len(reports), f"{count(games, 'game')} of each variant")
    players = series(sorted({len(report._setting.names) for report in reports}), "or")
    names, noun = results.bots, "player" if players == "1" else "players"
    bots = f"{names[0]} bots" if len(set(names)) == 1 else f"the bots {series(names)}"
    basis = f"From {played} for {players} {noun}, by {bots}, with seed {results.seed}."
    if start := reports[0]._setting.start:
        basis += f" Each began from the given position, in round {start.get('round', 1)}."
    basis += " Intervals are 95%."
    warned = (Line("warning", text) for text in warnings)
    return [*_ignored(reports), *warned, Line("basis", basis + ours(reports))]


def _ignored(reports: Sequence[Report]) -> Iterator[Line]:
    """What the bots never do, the figures cannot speak for."""
    by_actions: dict[str, list[str]] = defaultdict(list)
    for report in reports:
        if ignored := report.ignored_actions:
            by_actions[series(f"“{verb}”" for verb in ignored)].append(report.label)
    for actions, labels in by_actions.items():
        where = "" if len(labels) == len(reports) else f" in {some(labels)}"
        yield Line("text", f"Offered but never taken{where}: {actions}.")


def _troubles(report: Report, named: bool) -> Iterator[str]:
    of = f"{report.games} games" + (f" of {report.label}" if named else "")
    for status, number in Counter(problem.status for problem in report.problems).items():
        first = next(problem for problem in report.problems if problem.status == status)
        if status == "unfinished":
            yield (
                f"{number} of {of} reached the cap on rounds unfinished, and count as they stood. "
                f"The first is game {first.number}."
            )
        else:
            yield (
                f"{number} of {of} {status}, and count only under how games end. The first is "
                f"game {first.number}, in round {first.round}: {first.reason}"
            )
    if slips := [(number, row.slip) for number, row in enumerate(report._rows) if row.slip]:
        yield (
            f"In {len(slips)} of {of} a measure failed, and lacks that game. The first is game "
            f"{slips[0][0]}: {slips[0][1]}"
        )
    for rule, fired in report.overrides.items():
        # An override can act without firing, as a price that nobody pays does. Where it is the
        # only change between paired games, they say better how much it did.
        alone = named and report._setting.changes == (str(Change("override", rule, None, True)),)
        if not alone and fired.estimate < _HARDLY_EVER:
            number = round(fired.estimate * fired.games)
            yield f"The override of {rule} hardly ever came up: it fired in {number} of {of}."
    if unseen := [rule for rule in report._setting.mod_rules if rule in report.dead_rules]:
        yield f"In {of}, the log never showed {some(unseen)}."


def ours(reports: Sequence[Report]) -> str:
    parts = dict.fromkeys(part for report in reports for part in report._setting.stand_in_parts)
    rules = dict.fromkeys(
        rule
        for report in reports
        for rule in report._setting.stand_in_rules
        if any(rule in row.fired for row in report._rows)
    )
    used = [f"the pack's {series(parts)}"] if parts else []
    used += [f"the {'rule' if len(rules) == 1 else 'rules'} {some(list(rules))}"] if rules else []
    return f" It rests on stand-ins: {'; '.join(used)}." if used else " No stand-in was used."


def some(items: Sequence[str]) -> str:
    more = [f"{len(items) - _MOST_LISTED} more"] if len(items) > _MOST_LISTED else []
    return series([*items[:_MOST_LISTED], *more])
