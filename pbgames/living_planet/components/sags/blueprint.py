"""A SAGS planet on paper: its markers, and whom it is for."""

import dataclasses
import functools
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Error, Record, count, known, require, series
from pbgames.core.arguments import whole
from pbgames.core.data.files import FilePath
from pbgames.core.data.records import checked
from pbgames.core.data.spelling import tidied
from pbgames.core.errors import within
from pbgames.core.matches.headers import mods_named
from pbgames.core.mods.in_force import Mods
from pbgames.core.rulebook.packs import PackSource
from pbgames.living_planet.components import documents
from pbgames.living_planet.components.pack import COLOURS, FACES, LivingPlanetPack
from pbgames.living_planet.components.sags import codes, conditions
from pbgames.living_planet.components.sags.charts import Charts
from pbgames.living_planet.components.sags.modded import Contents
from pbgames.living_planet.components.scenario import Players, Scenario
from pbgames.living_planet.options import EXPANSIONS, read_expansions, spelt

FORMAT = "pbgames scenario"
VERSION = 1
UNNAMED = "SAGS planet"
_Name = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]


class _Fields(Record, frozen=True, kw_only=True):
    name: _Name = UNNAMED
    players: Players
    expansions: tuple[str, ...] = EXPANSIONS
    law_enforcement: bool = False
    conditions: tuple[str, ...]
    chooser: Literal[0, 1, 2, 3] | None = None
    locations: dict[str, _Name] = msgspec.field(default_factory=dict)


class _File(_Fields, frozen=True, kw_only=True):
    mods: tuple[str, ...] | msgspec.UnsetType = msgspec.UNSET


@dataclasses.dataclass(init=False, repr=False, frozen=True)
class Blueprint:
    """The `conditions` marked, in order. What the book forbids is an error, and so is a fourth
    marker on a chart; there may be fewer.

    `chooser` is the seat that marked the Landing Zone. `locations` gives your own names to the
    Special Locations of chart 4. A game that is played on it has its `pack` and its `mods`.
    """

    name: str
    players: int
    expansions: tuple[str, ...]
    law_enforcement: bool
    conditions: tuple[str, ...]
    chooser: int | None
    locations: dict[str, str]
    if TYPE_CHECKING:  # Not fields.
        _charts: Charts
        _contents: Contents

    def __init__(
        self,
        conditions: Sequence[str] = (),
        players: int = 2,
        expansions: Collection[str] = EXPANSIONS,
        *,
        law_enforcement: bool = False,
        chooser: int | None = None,
        name: str = UNNAMED,
        locations: Mapping[str, str] | None = None,
        pack: PackSource | Contents = None,
        mods: Mods = None,
    ) -> None:
        players = whole("players", players)
        if players not in get_args(Players):
            raise Error(f"players must be {series(get_args(Players), 'or')}, not {players!r}.")
        contents, owned = Contents.of(pack, mods), read_expansions(expansions)
        components = contents.pack
        fields = {"conditions": conditions, "players": players, "name": name, "chooser": chooser}
        fields |= {"law_enforcement": law_enforcement, "locations": locations or {}}
        data, entries = checked(tidied(fields), _Fields), components.conditions
        picks = tuple(spelt("condition", each, entries) for each in data.conditions)
        charts = Charts(components, players, owned)
        for index, pick in enumerate(picks):
            if refused := charts.closed(picks[:index], pick):
                raise Error(f"{entries[pick].title}: {refused.reason}")
        if data.chooser is not None and data.chooser >= players:
            raise Error(f"chooser must be a seat from 0 to {players - 1}, not {chooser}.")
        marked = [pick for pick in picks if entries[pick].chart == 4]
        named = {spelt("marked location", p, marked): own for p, own in data.locations.items()}
        data = replace(data, conditions=picks, expansions=owned, locations=named)
        vars(self).update(msgspec.structs.asdict(data), _charts=charts, _contents=contents)

    @property
    def _pack(self) -> LivingPlanetPack:
        return self._charts.pack

    @classmethod
    def generate(
        cls,
        players: int = 2,
        expansions: Collection[str] = EXPANSIONS,
        *,
        seed: int | None = None,
        law_enforcement: bool = False,
        pack: PackSource | Contents = None,
        mods: Mods = None,
    ) -> Self:
        """A whole draft, in which each roll marks any one of the sections that it reaches."""
        seed = None if seed is None else whole("The seed", seed)
        blank = cls((), players, expansions, law_enforcement=law_enforcement, pack=pack, mods=mods)
        rng, charts, chooser = Random(seed), blank._charts, None
        picks: tuple[str, ...] = ()
        first = rng.randrange(players)
        while charts.open(picks):
            if reached := charts.reachable(picks, rng.choices(FACES, k=len(COLOURS))):
                pick = rng.choice(reached)
                if "landing_zone" in charts.pack.conditions[pick].sets:
                    chooser = (first + len(picks)) % players
                picks += (pick,)
        return blank.changed(conditions=picks, chooser=chooser)

    @classmethod
    def from_code(cls, code: str, *, pack: PackSource | Contents = None, mods: Mods = None) -> Self:
        coded = codes.decode(code)
        with within(f"The code {code}"):
            contents = Contents.of(pack, mods)
            picks = tuple(_meant(pick, contents) for pick in coded.conditions)
            return cls(**coded._replace(conditions=picks)._asdict(), pack=contents)

    @classmethod
    def open(cls, path: FilePath, *, pack: PackSource | Contents = None, mods: Mods = None) -> Self:
        fields = msgspec.structs.asdict(documents.read(path, FORMAT, VERSION, _File))
        with within(str(path)):
            contents = Contents.of(pack, mods)
            mods_named(fields.pop("mods") or (), contents.mods)
            return cls(**fields, pack=contents)

    def save(self, path: FilePath) -> None:
        mods = tuple(mod.id for mod in self._contents.mods) or msgspec.UNSET
        documents.write(path, FORMAT, VERSION, _File(**dataclasses.asdict(self), mods=mods))

    def changed(self, **changes: Any) -> Self:
        """Another blueprint, with some of the constructor's arguments changed."""
        fields = dataclasses.asdict(self)
        known("field", changes, fields)
        kept = changes.get("conditions", self.conditions)
        fields["locations"] = {pick: own for pick, own in self.locations.items() if pick in kept}
        return type(self)(**{**fields, **changes}, pack=self._contents)

    @functools.cached_property
    def scenario(self) -> Scenario:
        return conditions.build_scenario(
            self._pack,
            self.conditions,
            self.players,
            self.expansions,
            seats=[] if self.chooser is None else [self.chooser] * len(self.conditions),
            law=self.law_enforcement,
            name=self.name,
        )

    @property
    def code(self) -> str:
        """All that bears on play. Empty if a condition is a pack's own."""
        added = set(self.conditions).difference(codes.CONDITIONS)
        if not added.isdisjoint(self._contents.own_pack.conditions):
            return ""
        chooser = self.scenario.landing_zone.chooser
        coded = codes.Coded(self.conditions, self.players, self.law_enforcement, chooser)
        return codes.encode(coded)

    def titles(self, chart: int | None = None) -> tuple[str, ...]:
        """The conditions by name, chart by chart."""
        entries = self._pack.conditions
        return tuple(
            self.locations.get(pick, entries[pick].title)
            for pick in sorted(self.conditions, key=lambda pick: entries[pick].chart)
            if chart in (None, entries[pick].chart)
        )

    def conflicts(self) -> list[str]:
        """How conditions that pull apart will play."""
        return conditions.conflicts(self._pack, self.conditions, self.players)

    def chances(self, *, fate: bool = False) -> dict[str, Fraction]:
        """Each section's chance of being reachable on the next roll."""
        return self._charts.chances(self.conditions, bool(fate))

    def __str__(self) -> str:
        charts = (f"Chart {n}: {'; '.join(self.titles(n)) or '-'}" for n in self._pack.charts)
        head = f"{self.name}, for {count(self.players, 'player')}. {self.code}"
        return "\n".join([head, *charts, *(f"Note: {note}" for note in self.conflicts())])

    def __repr__(self) -> str:
        return f"<Blueprint: {count(len(self.conditions), 'marker')}, {self.code or self.name}>"


def _meant(pick: str, contents: Contents) -> str:
    """The condition that a part of a code stands for."""
    if pick in codes.CONDITIONS:
        return pick
    added = (name for name in contents.pack.conditions if name not in contents.own_pack.conditions)
    found = [name for name in added if codes.tag(name) == pick]
    require(found, "It has a mod's condition. A code holds no rules, so give that mod: mods=[...].")
    require(not found[1:], f"It cannot tell {series(found)} apart. Rename one of them.")
    return found[0]


def blueprint_of(
    scenario: Scenario, players: int, expansions: Collection[str], contents: Contents
) -> Blueprint | None:
    """The blueprint that makes exactly this scenario, but for any handicap, if there is one."""
    try:
        made = Blueprint(
            scenario.conditions,
            players,
            expansions,
            law_enforcement=scenario.special_rules.law_enforcement,
            chooser=scenario.landing_zone.chooser,
            name=scenario.name,
            pack=contents,
        )
    except Error:
        return None
    level = replace(scenario, assets=replace(scenario.assets, handicaps=()))
    return made if made.scenario == level else None
