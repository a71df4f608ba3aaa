"""A review's findings, charts and tables, for the notebook and for a page that stands alone."""

from collections import defaultdict
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from pbgames.core.data.files import FilePath, write_text
from pbgames.playtest import Estimate, Finding, Review
from pbgames.playtest.reviewing.records import Table
from pbwidgets.playtest import plots, tables
from pbwidgets.style import CSS

NOTES = "Also worth knowing"
_PAGE = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))
_SIGNS = {True: "✓", False: "✗", None: "?"}


def card(finding: Finding, rank: int | None = None) -> str:
    """A note has no rank, and no size."""
    size = ""
    if rank is not None:
        size = (
            f'<meter value="{finding.size:.2f}" aria-label="Size"></meter>'
            f"<small>size {finding.size:.2f}</small>"
        )
    title = f"{'' if rank is None else f'{rank}. '}{finding.kind.capitalize()}"
    return (
        f'<div class="pb-verdict"><div class="pb-kind"><b>{escape(title)}</b>{size}</div>'
        f"<div><p>{escape(finding.text)}</p>"
        f'<p class="pb-help">{_SIGNS[finding.agrees]} {escape(finding._opinion)}</p></div></div>'
    )


def charts(review: Review) -> Any:
    drawn = [_chart(table) for table in review._reviewed.tables]
    return plots.laid_out([], [plot for plot in drawn if plot is not None])


def _chart(table: Table) -> Any:
    series: dict[str, dict[str, Estimate]] = defaultdict(dict)
    for item in table.items:
        if item.figure:
            series[item.series or table.unit][item.label] = item.figure.read()
    if not series:
        return None
    title = f"{table.title}: {table.unit[:1].lower()}{table.unit[1:]}"
    if table.shape == "curve":
        return plots.curves(title, series)
    if table.shape == "bars":
        return plots.bars(title, {int(label): share for label, share in series[table.unit].items()})
    labels = list(dict.fromkeys(item.label for item in table.items if item.figure))
    lines = {name: [own.get(label) for label in labels] for name, own in series.items()}
    return plots.intervals(title, labels, lines, table.even)


def sheets(review: Review) -> str:
    return "".join(map(_sheet, review._reviewed.tables))


def _sheet(table: Table) -> str:
    """A row for each label, and a column for each series and each count."""
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for item in table.items:
        row = cells[f"{item.label}\n{item.counts.get('Rule', '')}"]
        if table.unit:
            row[item.series or table.unit] = tables.cell(
                item.figure.read() if item.figure else None
            )
        row |= {name: f"<td>{escape(str(value))}</td>" for name, value in item.counts.items()}
    series = [item.series or table.unit for item in table.items if table.unit]
    heads = list(dict.fromkeys([*series, *(name for row in cells.values() for name in row)]))
    rows = [
        (escape(key.rpartition("\n")[0]), [row.get(name, "<td></td>") for name in heads])
        for key, row in cells.items()
    ]
    heading = f"<h4>{escape(table.title)} <small>{escape(table.about)}</small></h4>"
    return heading + tables.sheet(["", *heads], rows)


def export(review: Review, path: FilePath) -> None:
    from bokeh.embed import components
    from bokeh.resources import Resources

    script, chart = components(charts(review))
    notes = "".join(map(card, review.notes))
    page = _PAGE.substitute(
        title=escape(review._opening()[0].text),
        css=CSS,
        opening=tables.summary(review._opening()),
        findings="".join(card(finding, at) for at, finding in enumerate(review.findings, 1)),
        notes=f"<h4>{NOTES}</h4>{notes}" if notes else "",
        closing=tables.summary(review._closing()),
        chart=chart,
        sheets=sheets(review),
        scripts=Resources("inline", components=["bokeh"]).render_js() + script,
    )
    write_text(path, page)
