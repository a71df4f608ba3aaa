"""The kinds of Bokeh chart that results are drawn in. They are dark in either notebook theme."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from bokeh.layouts import column, row
from bokeh.models import ColumnDataSource, HoverTool, NumeralTickFormatter
from bokeh.models.annotations.legends import Legend
from bokeh.transform import dodge

from pbgames.playtest import Estimate
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.charts import chart

# Each series has a shape of its own too, so that none is told by colour alone.
_COLOURS = (p.SEATS[1], p.GOLD, p.LIT, p.SEATS[4], p.SEATS[0], p.TEXT)
_MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "star", "hex")
_ENDS = ("low", "estimate", "high")
_MOST_BARS, _LONGEST_LABEL = 20, 34
_TALL = 300  # A chart of more pixels than this has a row to itself.


def laid_out(wide: Sequence[Any], narrow: Sequence[Any]) -> Any:
    tall = [plot for plot in narrow if plot.height > _TALL]
    short = [plot for plot in narrow if plot.height <= _TALL]
    pairs = [short[at : at + 2] for at in range(0, len(short), 2)]
    rows = [*([plot] for plot in wide), *pairs, *([plot] for plot in tall)]
    for charts in rows:
        for plot in charts:
            plot.height = max(beside.height for beside in charts)
    fit: dict[str, Any] = {"sizing_mode": "stretch_width", "spacing": 6}
    return column([row(charts, **fit) for charts in rows], **fit)


def intervals(
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Estimate | None]],
    even: float | None = None,
) -> Any:
    """A line for each label. A dashed line marks what is `even`."""
    labels, many = distinct(labels), len(series)
    estimates = [e for each in series.values() for e in each if e]
    share = any(estimate.share for estimate in estimates)
    height = 66 + len(labels) * (12 + 10 * many) + (26 if many > 1 else 0)
    plot = figure(f"{title} (95% intervals)", max(height, 120), y_range=labels[::-1])
    plot.ygrid.visible = False
    if share:
        plot.x_range.start, plot.x_range.end = -0.03, 1.05
        plot.xaxis.formatter = NumeralTickFormatter(format="0%")
    if even is not None:
        plot.vspan(x=even, line_color=p.MUTED, line_dash="dashed")
    key = []
    for at, (name, each) in enumerate(series.items()):
        colour, marker = _style(at)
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
    return explained(plot, key)


def curves(title: str, series: Mapping[str, Mapping[Any, Estimate]], seats: bool = False) -> Any:
    """Estimates by round, each in a band of its interval."""
    plot = figure(f"{title} (95% intervals)", 240 + (26 if len(series) > 1 else 0))
    plot.xaxis.axis_label, plot.xaxis.ticker.min_interval = "After round", 1
    key = []
    for at, (name, curve) in enumerate(series.items()):
        colour, marker = _style(at)
        colour = p.SEATS[at] if seats else colour
        known = {int(number): e for number, e in curve.items() if math.isfinite(e.low)}
        source = ColumnDataSource(
            {
                "round": list(known),
                **{end: [getattr(e, end) for e in known.values()] for end in _ENDS},
                "words": [f"{name}, round {n}: {e}, in {e.games} games" for n, e in known.items()],
            }
        )
        if any(estimate.share for estimate in known.values()):
            plot.yaxis.formatter = NumeralTickFormatter(format="0%")
        plot.varea("round", "low", "high", source=source, color=colour, alpha=0.18)
        line = plot.line("round", "estimate", source=source, color=colour, line_width=2)
        dots = plot.scatter("round", "estimate", source=source, color=colour, marker=marker, size=7)
        key.append((name, [dots, line]))
    return explained(plot, key)


def bars(title: str, shares: Mapping[int, Estimate]) -> Any:
    plot = figure(title, 190)
    plot.xgrid.visible, plot.xaxis.ticker.min_interval, plot.y_range.start = False, 1, 0
    plot.yaxis.formatter = NumeralTickFormatter(format="0%")
    source = ColumnDataSource(
        {
            "at": list(shares),
            "share": [share.estimate for share in shares.values()],
            "words": [f"{at}: {share}" for at, share in shares.items()],
        }
    )
    drawn = plot.vbar("at", 0.9, "share", source=source, color=_COLOURS[0], fill_alpha=0.6)
    return explained(plot, [(title, [drawn])])


def spread(title: str, columns: Mapping[str, Any]) -> Any:
    """Histograms. The first is filled, and the second an outline over it."""
    samples = {name: column.present for name, column in columns.items() if column}
    values = [value for sample in samples.values() for value in sample]
    if not values or min(values) == max(values):
        return None
    if max(values) - min(values) < 2 and any(value % 1 for value in values):
        return None  # Bars are a whole number wide.
    least = math.floor(min(values))
    width = math.ceil((math.floor(max(values)) - least + 1) / _MOST_BARS)
    plot = figure(title, 190)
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
    return explained(plot, key)


def figure(title: str, height: int, **ranges: Any) -> Any:
    plot = chart("", "", height=height, title=title, **ranges)
    plot.title.update(text_color=p.TEXT, text_font=p.FONT, text_font_size=f"{p.BODY}px")
    plot.yaxis.major_label_text_color = p.TEXT
    plot.min_border_left = 12
    return plot


def explained(plot: Any, key: Sequence[tuple[str, list[Any]]]) -> Any:
    plot.add_tools(HoverTool(tooltips="@words", renderers=[marks[0] for _, marks in key]))
    if len(key) > 1:
        legend = Legend(items=list(key), ncols=min(len(key), 4), location="center")
        legend.update(background_fill_alpha=0, border_line_alpha=0, padding=0, margin=2, spacing=10)
        legend.update(label_text_color=p.TEXT, label_text_font_size=f"{p.SMALL}px")
        plot.add_layout(legend, "below")
    return plot


def _style(at: int) -> tuple[str, str]:
    return _COLOURS[at % len(_COLOURS)], _MARKERS[at % len(_MARKERS)]


def distinct(labels: Sequence[str]) -> list[str]:
    """Short enough for an axis, which also needs them all to differ."""
    seen: Counter[str] = Counter()
    short = []
    for label in labels:
        cut = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
        seen[cut] += 1
        short.append(cut if seen[cut] == 1 else f"{cut} ({seen[cut]})")
    return short
