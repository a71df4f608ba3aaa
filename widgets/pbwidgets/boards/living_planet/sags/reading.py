"""The charts in words."""

from pbgames.core.words import count, series
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.sags.charts import ROW_DICE
from pbgames.living_planet.components.sags.modded import mods_rule
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet.sags import words
from pbwidgets.boards.living_planet.sags.look import Look, Standing


def planet(look: Look) -> dict[str, str]:
    """The scenario so far, by heading."""
    pack, made = look.pack, look.blueprint
    supply = made.scenario.supply
    market = [pack.conditions[pick] for pick in words.marked(made, pack, "supply")]
    economy = [e.title for e in market if e.chart == 1 and not e.frame and not e.needs]
    extra = ["Pipelines"] if supply.pipelines else []
    zones = [look.title(pick) for pick in words.marked(made, pack, "landing_zone")]
    laws = ["Law Enforcement"] if made.law_enforcement else []
    added = [n for n in look.picks if pack.conditions[n].chart < 3 and mods_rule(look.rules, n)]
    return {
        "Each player": words.assets(made.scenario, pack),
        "Bank and pool": ", ".join([f"{pack.bank.total(supply)} MC", *economy, *extra]),
        "Landing Zone": "".join(zones).removesuffix(" Landing Zone") or "As usual",
        "Special rules": "; ".join([*made.titles(3), *map(look.title, added), *laws]) or "None",
        "Special Locations": ", ".join(made.titles(4)) or "None",
        "Ending": words.ending(made, pack),
    }


def drafter(state: Position, look: Look, seat: int) -> list[str]:
    assert state.draft
    own = [look.title(pick) for pick, by in zip(look.picks, look.seats, strict=True) if by == seat]
    token = "spent" if seat in state.draft.spent else "held"
    return [f"Fate Control token: {token}.", f"Markers: {'; '.join(own) or 'none'}."]


def in_words(state: Position, look: Look) -> dict[str, list[str]]:
    dice = [
        f"{colour} {value} ({'row' if colour in ROW_DICE else 'column'})"
        for colour, value in zip(COLOURS, look.dice, strict=False)
    ]
    left = {n: count(look.charts.markers_left(look.picks, n), "marker") for n in look.pack.charts}
    charts = [f"Chart {n}, {chart.title}: {left[n]} left." for n, chart in look.pack.charts.items()]
    parts = {
        "The draft": [f"Dice: {series(dice) or 'not rolled'}.", *charts],
        "The players": [
            " ".join([f"{state.names[s]}.", *drafter(state, look, s)]) for s in state.seats
        ],
        "In reach": _sections(look, "reached"),
        "In reach by Fate Control": _sections(look, "fate"),
        "The planet so far": [
            *(f"{heading}: {text}." for heading, text in planet(look).items()),
            *look.blueprint.conflicts(),
        ],
    }
    return {heading: lines for heading, lines in parts.items() if lines}


def _sections(look: Look, standing: Standing) -> list[str]:
    lines = []
    for name in (name for name, found in look.standings.items() if found == standing):
        rule = " ".join(look.tip(name).splitlines()[1:])
        turns = look.charts.sections[name].turns(look.dice) if standing == "fate" else []
        how = "".join(f" Turn {colour} to {value}." for colour, value in turns[:1])
        chart = look.pack.conditions[name].chart
        lines.append(f"{look.title(name)}, on chart {chart}. {rule}{how}")
    return lines
