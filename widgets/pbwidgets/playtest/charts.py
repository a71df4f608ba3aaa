"""A report's Bokeh charts. Like the boards, they are dark in either notebook theme."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from bokeh.layouts import column, row
from bokeh.models import ColumnDataSource, HoverTool, NumeralTickFormatter
from bokeh.models.annotations.legends import Legend
from bokeh.transform import dodge

from pbgames.playtest import Comparison, Difference, Estimate, Report, Sweep
from pbgames.playtest.reports import Findings
from pbgames.playtest.summaries import HEADLINES, TOO_FEW, label_of
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.charts import chart

# Each series has a shape of its own too, so that none is told by colour alone.
_COLOURS = (p.SEATS[1], p.GOLD, p.LIT, p.SEATS[4], p.SEATS[0], p.TEXT)
_MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "star", "hex")
_FONT: dict[str, Any] = {"text_font": {"value": p.FONT}, "text_font_size": f"{p.BODY}px"}
_MOST_BARS, _MOST_CHANGES, _LONGEST_LABEL = 20, 10, 34
_TALL = 300  # A chart of more pixels than this has a row to itself.
_TITLES = {"score from": "Points for each player, by source", "ending": "How games end"}


def charts_of(findings: Report | Comparison) -> list[Any]:
    """A chart for each group of measures, with the variants side by side."""
    reports = findings._reports
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for name in (name for report in reports for name in report.measures):
        group, _, member = name.partition(": ")
        if member and not group.startswith("score by"):
            groups[group][name] = reports[0]._title(member)
    charts = [_spread("Rounds in a game", {r.label: r._columns.get("rounds") for r in reports})]
    charts.append(
        _spread("Mean score in a game", {r.label: r._columns.get("score") for r in reports})
    )
    for group, labels in groups.items():
        series = {r.label: [r.measures.get(name) for name in labels] for r in reports}
        charts.append(
            _intervals(_TITLES.get(group, group.capitalize()), [*labels.values()], series)
        )
    return [plot for plot in charts if plot is not None]


def sweep_chart(sweep: Sweep, measure: str) -> Any:
    """One measure: a line of the chart for each value of the first option."""
    first, *second = sweep.options
    points = list(zip(sweep._results.points, sweep._reports, strict=True))
    values = list(dict.fromkeys(str(point[0]) for point, _ in points))
    series: dict[str, list[Estimate | None]] = defaultdict(lambda: [None] * len(values))
    for point, report in points:
        name = f"{second[0]}={point[1]}" if second else first
        series[name][values.index(str(point[0]))] = report.measures.get(measure)
    return _intervals(f"{label_of(sweep.base, measure)}, by {first}", values, series)


def changes_chart(comparison: Comparison) -> Any:
    """Each difference against zero. Their units differ, so each has a scale of its own."""
    differences = {n: d for n, d in comparison.differences.items() if math.isfinite(d.low)}
    names = [name for name in differences if name in HEADLINES]
    names += [name for name, d in differences.items() if d.clear and name not in names]
    shown = [differences[name] for name in names[:_MOST_CHANGES]]
    labels = _distinct([label_of(comparison.base, name) for name in names[:_MOST_CHANGES]])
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
    plot = _figure(title, 62 + 22 * len(labels), y_range=labels[::-1], x_range=(-1.1, 3.6))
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
    tall = [plot for plot in narrow if plot.height > _TALL]
    short = [plot for plot in narrow if plot.height <= _TALL]
    pairs = [short[at : at + 2] for at in range(0, len(short), 2)]
    rows = [*([plot] for plot in wide), *pairs, *([plot] for plot in tall)]
    for charts in rows:
        for plot in charts:
            plot.height = max(beside.height for beside in charts)
    fit: dict[str, Any] = {"sizing_mode": "stretch_width", "spacing": 6}
    return column([row(charts, **fit) for charts in rows], **fit)


def _intervals(
    title: str, labels: Sequence[str], series: Mapping[str, Sequence[Estimate | None]]
) -> Any:
    labels, many = _distinct(labels), len(series)
    estimates = [e for each in series.values() for e in each if e]
    share = any(estimate.share for estimate in estimates)
    height = 66 + len(labels) * (12 + 10 * many) + (26 if many > 1 else 0)
    plot = _figure(f"{title} (95% intervals)", max(height, 120), y_range=labels[::-1])
    plot.ygrid.visible = False
    if share:
        plot.x_range.start, plot.x_range.end = -0.03, 1.05
        plot.xaxis.formatter = NumeralTickFormatter(format="0%")
    key = []
    styles = zip(itertools.cycle(_COLOURS), itertools.cycle(_MARKERS))
    for at, ((name, each), (colour, marker)) in enumerate(
        zip(series.items(), styles, strict=False)
    ):
        known = [(label, e) for label, e in zip(labels, each, strict=True) if e and e.games]
        source = ColumnDataSource(
            {
                "label": [label for label, _ in known],
                "estimate": [e.estimate for _, e in known],
                "low": [e.low if math.isfinite(e.low) else e.estimate for _, e in known],
                "high": [e.high if math.isfinite(e.high) else e.estimate for _, e in known],
                "words": [f"{name}, {label}: {e}, in {e.games} games" for label, e in known],
            }
        )
        y = dodge("label", 0.7 * ((many - 1) / 2 - at) / many, range=plot.y_range)
        plot.segment("low", y, "high", y, source=source, color=colour, line_width=2)
        dots = plot.scatter("estimate", y, source=source, color=colour, marker=marker, size=8)
        key.append((name, [dots]))
    return _explained(plot, key)


def _spread(title: str, columns: Mapping[str, Any]) -> Any:
    """Histograms. The first is filled, and the second an outline over it."""
    samples = {name: column.present for name, column in columns.items() if column}
    values = [value for sample in samples.values() for value in sample]
    if not values or min(values) == max(values):
        return None
    least = math.floor(min(values))
    width = math.ceil((math.floor(max(values)) - least + 1) / _MOST_BARS)
    plot = _figure(title, 190)
    plot.xgrid.visible = False
    plot.xaxis.ticker.min_interval = 1
    plot.y_range.start = 0
    plot.yaxis.formatter = NumeralTickFormatter(format="0%")
    key = []
    for (name, sample), colour, fill in zip(samples.items(), _COLOURS, (0.6, 0), strict=False):
        bars = Counter(least + (value - least) // width * width for value in sample)
        source = ColumnDataSource(
            {
                "left": [start - 0.5 for start in bars],
                "right": [start - 0.5 + width for start in bars],
                "top": [games / len(sample) for games in bars.values()],
                "words": [
                    f"{name}: {games} games at {start:g}"
                    + (f" to {start + width - 1:g}" if width > 1 else "")
                    for start, games in bars.items()
                ],
            }
        )
        look = {"fill_alpha": fill, "line_width": 1 if fill else 2, "color": colour}
        key.append((name, [plot.quad("left", "right", "top", 0, source=source, **look)]))
    return _explained(plot, key)


def _figure(title: str, height: int, **ranges: Any) -> Any:
    plot = chart("", "", height=height, title=title, **ranges)
    plot.title.update(text_color=p.TEXT, text_font=p.FONT, text_font_size=f"{p.BODY}px")
    plot.yaxis.major_label_text_color = p.TEXT
    plot.min_border_left = 12
    return plot


def _explained(plot: Any, key: Sequence[tuple[str, list[Any]]]) -> Any:
    plot.add_tools(HoverTool(tooltips="@words", renderers=[marks[0] for _, marks in key]))
    if len(key) > 1:
        legend = Legend(items=list(key), ncols=min(len(key), 4), location="center")
        legend.update(background_fill_alpha=0, border_line_alpha=0, padding=0, margin=2, spacing=10)
        legend.update(label_text_color=p.TEXT, label_text_font_size=f"{p.SMALL}px")
        plot.add_layout(legend, "below")
    return plot


def _distinct(labels: Sequence[str]) -> list[str]:
    """Short enough for an axis, which also needs them all to differ."""
    seen: Counter[str] = Counter()
    short = []
    for label in labels:
        cut = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
        seen[cut] += 1
        short.append(cut if seen[cut] == 1 else f"{cut} ({seen[cut]})")
    return short
