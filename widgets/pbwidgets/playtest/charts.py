"""A report's Bokeh charts."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bokeh.models import ColumnDataSource

from pbgames.core.words import capital
from pbgames.playtest import Comparison, Difference, Estimate, Report, Sweep
from pbgames.playtest.reports import Findings
from pbgames.playtest.summaries import TOO_FEW, headlines, label_of
from pbwidgets.drawing import palette as p
from pbwidgets.playtest import plots

_FONT: dict[str, Any] = {"text_font": {"value": p.FONT}, "text_font_size": f"{p.BODY}px"}
_MOST_CHANGES = 10
_TITLES = {"score from": "Points for each player, by source", "ending": "How games end"}


def charts_of(findings: Report | Comparison) -> list[Any]:
    """A chart for each group of measures, with the variants side by side."""
    reports = findings._reports
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for name in (name for report in reports for name in report.measures):
        group, _, member = name.partition(": ")
        if member and not group.startswith("score by"):
            groups[group][name] = reports[0]._title(member)
    setting = reports[0]._setting
    charts = [chart for name in setting.curves for chart in _curves(reports, name)]
    charts += [_own(reports, name) for name in setting.measures]
    for name, title in (("rounds", "Rounds in a game"), ("score", "Mean score in a game")):
        charts.append(plots.spread(title, {r.label: r._columns.get(name) for r in reports}))
    for group, labels in groups.items():
        series = {r.label: [r.measures.get(name) for name in labels] for r in reports}
        charts.append(
            plots.intervals(_TITLES.get(group, capital(group)), [*labels.values()], series)
        )
    return [plot for plot in charts if plot is not None]


def _own(reports: Sequence[Report], name: str) -> Any:
    """A user's measure: how it is spread, or else just its mean."""
    columns = {r.label: r._columns[name] for r in reports if name in r._columns}
    if not columns:
        return None
    is_share = any(column.share for column in columns.values())
    spread = None if is_share else plots.spread(f"{capital(name)} in a game", columns)
    means = {label: [column.estimate()] for label, column in columns.items()}
    return spread or plots.intervals(capital(name), [name], means)


def _curves(reports: Sequence[Report], name: str) -> list[Any]:
    """A curve for each variant. One variant has a curve for each seat instead, if there are any."""
    series = {report.label: report.curves[name] for report in reports if name in report.curves}
    if len(reports) == 1:
        stem, curves = f"{name} by seat: ", reports[0].curves
        seats = {key.removeprefix(stem): curves[key] for key in curves if key.startswith(stem)}
        if seats:
            return [plots.curves(f"{capital(name)}, by round", seats, seats=True)]
    return [plots.curves(f"{capital(name)}, by round", series)] if series else []


def sweep_chart(sweep: Sweep, measure: str) -> Any:
    """One measure: a line of the chart for each value of the first option."""
    first, *others = sweep.options
    if measure in sweep.base._setting.curves:
        return next(iter(_curves(sweep._reports, measure)), plots.figure(measure, 120))
    points = list(zip(sweep._results.points, sweep._reports, strict=True))
    values = list(dict.fromkeys(str(point[0]) for point, _ in points))
    series: dict[str, list[Estimate | None]] = defaultdict(lambda: [None] * len(values))
    for point, report in points:
        name = (
            ", ".join(f"{n}={value}" for n, value in zip(others, point[1:], strict=True)) or first
        )
        series[name][values.index(str(point[0]))] = report.measures.get(measure)
    return plots.intervals(f"{label_of(sweep.base, measure)}, by {first}", values, series)


def changes_chart(comparison: Comparison) -> Any:
    """Each difference against zero. Their units differ, so each has a scale of its own."""
    differences = {n: d for n, d in comparison.differences.items() if math.isfinite(d.low)}
    names = [name for name in differences if name in headlines(comparison.base)]
    names += [name for name, d in differences.items() if d.clear and name not in names]
    shown = [differences[name] for name in names[:_MOST_CHANGES]]
    labels = plots.distinct([label_of(comparison.base, name) for name in names[:_MOST_CHANGES]])
    scales = [max(abs(d.low), abs(d.high)) or 1 for d in shown]
    source = ColumnDataSource(
        {
            "label": labels,
            **{
                end: [getattr(d, end) / scale for d, scale in zip(shown, scales, strict=True)]
                for end in ("low", "estimate", "high")
            },
            "words": [_verdict(d) for d in shown],
            "colour": [p.GOLD if d.clear else p.MUTED for d in shown],
            "fill": [p.GOLD if d.clear else p.SPACE for d in shown],
        }
    )
    title = "Variant less base, with 95% intervals, each on its own scale"
    plot = plots.figure(title, 62 + 22 * len(labels), y_range=labels[::-1], x_range=(-1.1, 3.6))
    plot.xaxis.ticker = [-0.75, 0, 0.75]
    plot.xaxis.major_label_overrides = {-0.75: "less", 0: "no change", 0.75: "more"}
    plot.grid.visible = False
    plot.vspan(x=0, line_color=p.LINE, line_width=2)
    plot.segment("low", "label", "high", "label", source=source, color="colour", line_width=2)
    plot.scatter("estimate", "label", source=source, size=9, color="colour", fill_color="fill")
    plot.text(
        1.15, "label", "words", source=source, color="colour", text_baseline="middle", **_FONT
    )
    return plot


def _verdict(difference: Difference) -> str:
    if difference.clear:
        return str(difference)
    return f"{difference}, {TOO_FEW if difference.too_few else 'not clear'}"


def page(findings: Findings, measure: str) -> Any:
    """The charts that a report shows, laid out. `measure` is the one that a sweep shows."""
    wide = [sweep_chart(findings, measure)] if isinstance(findings, Sweep) else []
    narrow = charts_of(findings) if isinstance(findings, Report | Comparison) else []
    if isinstance(findings, Comparison):
        rounds = findings.differences.get("rounds")
        wide = [changes_chart(findings)] if rounds and rounds.games > 1 else []
    return plots.laid_out(wide, narrow)
