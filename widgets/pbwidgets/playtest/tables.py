"""A report's summary and tables, as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from pbgames.playtest import Comparison, Difference, Estimate
from pbgames.playtest.reports import Findings
from pbgames.playtest.summaries import TOO_FEW, Line, label_of
from pbwidgets import markup

_WARNING = "<b>Warning:</b> "


def summary(lines: Iterable[Line]) -> str:
    return "".join(
        f'<p class="pb-{kind}-line">{_WARNING if kind == "warning" else ""}{escape(text)}</p>'
        for kind, text in lines
    )


def measures(findings: Findings) -> str:
    reports = findings._reports
    rows = []
    for name in dict.fromkeys(name for report in reports for name in report.measures):
        cells = [cell(report.measures.get(name)) for report in reports]
        if isinstance(findings, Comparison):
            cells.append(cell(findings.differences.get(name)))
        rows.append(
            (f'<span title="{escape(name)}">{escape(label_of(reports[0], name))}</span>', cells)
        )
    return _table(findings, "Mean (95% interval)", rows)


def rules(findings: Findings) -> str:
    """The rules that fired, most changed or most often first; then those that never did."""
    reports, first = findings._reports, findings._reports[0]
    dead = [rule for rule in first.dead_rules if all(rule in r.dead_rules for r in reports)]
    live = [rule for rule in first.rules if rule not in dead]
    live.sort(key=lambda rule: -first.rules[rule].estimate)
    changes = findings.rules if isinstance(findings, Comparison) else {}
    live.sort(key=lambda rule: not (rule in changes and changes[rule].clear))

    def named(rule: str) -> str:
        ours = markup.basis_mark("stand-in") if rule in first._setting.stand_in_rules else ""
        return f'{escape(first._title(rule))} <code class="pb-source">{escape(rule)}</code>{ours}'

    rows = [
        (
            named(rule),
            [cell(report.rules.get(rule)) for report in reports]
            + ([cell(changes.get(rule))] if changes else []),
        )
        for rule in live
    ]
    never = (
        f"<h4>Never fired <small>A rule that only forbids, or that belongs to another set-up, "
        f"is here too.</small></h4><p>{'; '.join(map(named, dead))}</p>"
    )
    return _table(findings, "Times a rule fires in a game", rows) + (never if dead else "")


def cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "<td></td>"
    figure, bracket, interval = str(estimate).partition(" (")
    if isinstance(estimate, Difference) and estimate.clear:
        figure = f"<b>{'▲' if estimate.estimate > 0 else '▼'} {figure}</b>"
    doubt = f" {TOO_FEW}" if isinstance(estimate, Difference) and estimate.too_few else ""
    return f"<td>{figure} <small>{bracket.strip()}{interval}{doubt}</small></td>"


def _table(findings: Findings, corner: str, rows: Iterable[tuple[str, Sequence[str]]]) -> str:
    heads = [corner, *(report.label for report in findings._reports)]
    if isinstance(findings, Comparison):
        heads.append("difference (▲▼ if clear)")
    return sheet(heads, rows)


def sheet(heads: Sequence[str], rows: Iterable[tuple[str, Sequence[str]]]) -> str:
    """The heads are text. Each row has its name and its cells as HTML."""
    head = "".join(f"<th>{escape(text)}</th>" for text in heads)
    body = "".join(f"<tr><th>{name}</th>{''.join(cells)}</tr>" for name, cells in rows)
    return f'<table class="pb-sheet"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
