"""All that the charts show at one moment, whether in a draft or in free mode."""

import dataclasses
import functools
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from pbgames import Rule
from pbgames.core.words import series
from pbgames.living_planet import Blueprint
from pbgames.living_planet.components.pack import COLOURS, LivingPlanetPack
from pbgames.living_planet.components.sags.charts import Charts
from pbgames.living_planet.components.sags.modded import mods_rule

Standing = Literal["marked", "closed", "open", "reached", "fate", "missed"]


@dataclasses.dataclass
class Look:
    blueprint: Blueprint
    charts: Charts
    rules: Mapping[str, Rule]
    focus: int = 1
    heat: bool = False
    fate: bool = False  # Whoever is to roll or to place still has a token.
    dice: tuple[int, ...] = ()
    rolling: str = ""  # The die whose value a person is to enter.
    seats: tuple[int, ...] = ()  # Who placed each marker. Free mode has none.
    acting: bool = True
    turning: bool = False  # The Fate Control token is in hand.

    @property
    def pack(self) -> LivingPlanetPack:
        return self.charts.pack

    @property
    def picks(self) -> tuple[str, ...]:
        return self.blueprint.conditions

    @functools.cached_property
    def chances(self) -> dict[str, Fraction]:
        return self.charts.chances(self.picks)

    @functools.cached_property
    def standings(self) -> dict[str, Standing]:
        charts, picks, rolled = self.charts, self.picks, len(self.dice) == len(COLOURS)
        found: dict[str, Standing] = dict.fromkeys(charts.sections, "closed")
        found.update(dict.fromkeys(charts.open(picks), "missed" if rolled else "open"))
        if rolled:
            found.update(dict.fromkeys(charts.reachable(picks, self.dice), "reached"))
            if self.fate:
                found.update(dict.fromkeys(charts.within_fate(picks, self.dice), "fate"))
        found.update(dict.fromkeys(picks, "marked"))
        return found

    def count(self, chart: int, standing: Standing) -> int:
        entries = self.pack.conditions  # A mod may have taken a marked one's square.
        return sum(s == standing and entries[n].chart == chart for n, s in self.standings.items())

    def is_lit(self, name: str) -> bool:
        wanted = ("fate",) if self.turning else ("reached", "open")
        return self.acting and not self.rolling and self.standings[name] in wanted

    def title(self, name: str) -> str:
        return self.blueprint.locations.get(name, self.pack.conditions[name].title)

    def tip(self, name: str) -> str:
        entry = self.pack.conditions[name]
        lines = [self.title(name).upper(), self.rules[entry.rule(name)].text]
        if entry.chart == 4:
            points = self.pack.points
            lines[1:] = [
                f"A stand-in location, on {self.pack.hexagons[entry.hexagon].name}, which is then "
                f"locked in the Hex Deck. {points.discovery} VP for discovering it, and "
                f"{points.location} VP for the most pieces on it at the end."
            ]
        if added := mods_rule(self.rules, name):
            lines += [added.text] * (entry.chart == 4) + [f"Not in the book. {added.source}."]
        if entry.needs:
            lines.append(f"Needs Planet {entry.needs.title()}.")
        return "\n".join(lines)

    def caption(self, name: str) -> str:
        section, standing = self.charts.sections[name], self.standings[name]
        if standing == "marked":
            return f"Marker {self.picks.index(name) + 1} is here."
        if refused := standing == "closed" and self.charts.closed(self.picks, name):
            return refused.reason
        if self.heat or standing == "open":
            chance, helped = self.chances[name], self._helped[name]
            return (
                f"A roll reaches it with chance {chance} ({float(chance):.1%}), "
                f"or {helped} ({float(helped):.1%}) with Fate Control."
            )
        if standing == "reached":
            return f"The {series(section.pairs(self.dice)[0])} dice cross here."
        if standing == "fate":
            colour, value = section.turns(self.dice)[0]
            return f"A click spends your Fate Control token, turning the {colour} die to {value}."
        return "No pair of the dice crosses here."

    @functools.cached_property
    def _helped(self) -> dict[str, Fraction]:
        return self.charts.chances(self.picks, fate=True)
