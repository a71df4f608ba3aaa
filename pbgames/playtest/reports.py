"""What an experiment returns: a report on one set of rules, a comparison, or a sweep."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec

from pbgames.bots.playing import Bots
from pbgames.core.data.files import FilePath, write_text
from pbgames.core.data.sheets import csv_of
from pbgames.core.display import screen
from pbgames.core.errors import Error, Named
from pbgames.core.matches.headers import Code
from pbgames.core.matches.match import Match
from pbgames.core.mods.in_force import Mods, listed
from pbgames.core.play.game import Game
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import series
from pbgames.playtest import records, summaries
from pbgames.playtest.measures import Column, Estimates, columns_of, curves_of, rule_column
from pbgames.playtest.records import Results
from pbgames.playtest.replaying import match_of
from pbgames.playtest.settings import from_numpy, game_of, opening_of, spelt
from pbgames.playtest.statistics import Difference, Estimate, judged, share_of

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")


class Problem(NamedTuple):
    """A game that was "unfinished", "stalled" or "failed"."""

    report: Report
    number: int
    status: str
    round: int
    reason: str

    def match(self) -> Match:
        """The game, standing at the moment when it went wrong."""
        return self.report.match(self.number)

    def __repr__(self) -> str:
        where = f"Game {self.number} of {self.report.label}"
        return f"{where}, round {self.round}, {self.status}: {self.reason}"


class Findings:
    """What all three kinds have. `reports` has one for each variant."""

    _results: Results
    _reports: list[Report]

    @property
    def games(self) -> int:
        """How many games of each variant were played."""
        return len(self._results.runs[0].rows)

    @property
    def cancelled(self) -> bool:
        """Whether the run stopped before it had played all that were asked for."""
        return bool(self._results.stopped)

    @property
    def problems(self) -> list[Problem]:
        return [
            Problem(
                report, number, row.status, row.rounds, row.trouble or report._title(row.ending)
            )
            for report in self._reports
            for number, row in enumerate(report._rows)
            if row.status != "finished"
        ]

    @property
    def summary(self) -> str:
        """The findings in plain words, with what they rest on."""
        return summaries.as_text(self._lines())

    def rows(self) -> pandas.DataFrame:
        """A row for each game, with every measure and how often each rule fired."""
        import pandas

        return pandas.DataFrame(self._table())

    def to_csv(self, path: FilePath) -> None:
        """Write `rows()` for a spreadsheet."""
        write_text(path, csv_of(self._table()))

    def save(self, path: FilePath) -> None:
        """Write a JSON file, which `open_report` reads."""
        records.write(self._results, path)

    def _table(self) -> list[dict[str, Any]]:
        return [line for report in self._reports for line in report._own_table()]

    def _lines(self) -> list[summaries.Line]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **asked: Any) -> Any:
        view = screen("report")
        return view(self)._repr_mimebundle_(**asked) if view else None


class _Curves(Named[T]):
    kind = "curve"


class Report(Findings):
    """The games of one set of rules."""

    def __init__(
        self,
        results: Results,
        at: int,
        source: Game | Code,
        bots: Bots | None,
    ) -> None:
        _check_results(results, "simulate")
        run = results.runs[at]
        self._results = msgspec.structs.replace(
            results, kind="simulation", runs=[run], base=0, axes=[], points=[]
        )
        self._peers = results.runs
        self._setting, self._rows = run.setting, run.rows
        self._source, self._bots = source, bots
        self._reports = [self]
        self.label = run.setting.label

    @functools.cached_property
    def measures(self) -> Estimates[Estimate]:
        return Estimates({name: column.estimate() for name, column in self._columns.items()})

    @functools.cached_property
    def curves(self) -> dict[str, Estimates[Estimate]]:
        """Each measure that was taken `each_round`: its estimate by round, while games lasted."""
        return _Curves(curves_of(self._setting, self._rows))

    @functools.cached_property
    def rules(self) -> Estimates[Estimate]:
        """For each rule, how many times it fires in a game."""
        return Estimates({rule: self._times(rule).estimate() for rule in self._setting.rules})

    @property
    def dead_rules(self) -> list[str]:
        """The rules that never fired. One that only forbids never does, since bots play legally."""
        fired = {rule for row in self._rows for rule in row.fired}
        fired |= {rule for row in self._rows for rule in row.overridden} - {
            *self._setting.overrides
        }
        return [rule for rule in self._setting.rules if rule not in fired]

    @property
    def ignored_actions(self) -> list[str]:
        """The kinds of action, by their first word, that were offered and that no bot ever took."""
        taken = {verb for row in self._rows for verb in row.taken}
        return sorted({verb for row in self._rows for verb in row.ignored} - taken)

    @property
    def overrides(self) -> Estimates[Estimate]:
        """For each override, the share of games in which it departed from the standard rule."""
        return Estimates(
            {
                rule: share_of([rule in row.overridden for row in self._rows])
                for rule in self._setting.overrides
            }
        )

    @functools.cached_property
    def game(self) -> Game:
        if isinstance(self._source, Game):
            return self._source
        return game_of(self._setting, self._source, "open_report")

    def frame(self) -> pandas.DataFrame:
        return self.measures.frame()

    def match(self, number: int) -> Match:
        """One of the games, counted from 0, as a match that stands at its last step."""
        is_number = isinstance(number, numbers.Real) and not isinstance(number, bool)
        if not is_number or number not in range(self.games):
            raise Error(f"There is no game {number!r}. The {self.games} games count from 0.")
        bots, names = self._bots, self._results.bots
        if bots is None:
            if any(name.startswith("[") for name in names):
                raise Error(
                    f"These games were played by {series(names)}. A report does not hold its bots, "
                    "so pass them: open_report(path, bots=...)."
                )
            bots = names[0] if len(names) == 1 else names
        setting = self._setting
        start = opening_of(self.game, setting.start, setting.names) if setting.start else None
        return match_of(self.game, bots, self._rows[int(number)], start)

    @functools.cached_property
    def _columns(self) -> dict[str, Column]:
        return columns_of(self._setting, self._rows, [r for run in self._peers for r in run.rows])

    def _times(self, rule: str) -> Column:
        return rule_column(self._setting, self._rows, rule)

    def _title(self, rule: str) -> str:
        return self._setting.rules.get(rule, rule)

    def _lines(self) -> list[summaries.Line]:
        return summaries.of_report(self)

    def _own_table(self) -> list[dict[str, Any]]:
        setting, lines = self._setting, []
        columns = {k: v for k, v in self._columns.items() if not k.startswith("ending: ")}
        fired = sorted({rule for run in self._peers for row in run.rows for rule in row.fired})
        for number, row in enumerate(self._rows):
            line = {"variant": self.label, "game": number, "seed": row.seed, "status": row.status}
            line |= {"ending": row.ending, "trouble": row.trouble}
            line |= {name: column.values[number] for name, column in columns.items()}
            for name, roles in zip(setting.names, row.roles, strict=False):
                line |= {f"{kind} of {name}": role for kind, role in roles.items()}
            line |= {f"override: {r}": row.overridden.get(r, 0) for r in setting.overrides}
            lines.append(line | {f"rule: {rule}": row.fired.get(rule, 0) for rule in fired})
        return lines


class _Paired(Findings):
    """Variants that were played on the same seeds, each compared with the base."""

    def __init__(self, results: Results, sources: Sequence[Any], bots: Bots | None) -> None:
        _check_results(results, "compare, sweep")
        self._results = results
        self._reports = [Report(results, at, source, bots) for at, source in enumerate(sources)]
        self.base = self._reports[results.base]

    @functools.cached_property
    def _differences(self) -> dict[Report, Estimates[Difference]]:
        base = self.base._columns
        tables: dict[Report, Estimates[Difference]] = {
            report: Estimates() for report in self._reports if report is not self.base
        }
        tests = [(report, name) for report in tables for name in report._columns if name in base]
        found = judged([report._columns[name].less(base[name]) for report, name in tests])
        for (report, name), difference in zip(tests, found, strict=True):
            tables[report][name] = difference
        return tables

    def _is_only_rescored(self, report: Report) -> bool:
        """Whether the scores changed, and every decision of every game stayed as it was."""
        pairs = list(zip(self.base._rows, report._rows, strict=True))
        is_alike = all(a.choices and a.choices == b.choices for a, b in pairs)
        return is_alike and any(a.scores != b.scores for a, b in pairs)

    def _altered(self, report: Report) -> int:
        pairs = zip(self.base._rows, report._rows, strict=True)
        return sum((a.trace, a.status) != (b.trace, b.status) for a, b in pairs)


class Comparison(_Paired):
    """A `base` and a `variant`, each a `Report`, and their `differences`."""

    @property
    def variant(self) -> Report:
        return self._reports[1]

    @property
    def differences(self) -> Estimates[Difference]:
        return self._differences[self.variant]

    @functools.cached_property
    def rules(self) -> Estimates[Difference]:
        """For each rule, how many more times it fires in a game of the variant."""
        ids = self.variant._setting.rules
        found = judged([self.variant._times(id).less(self.base._times(id)) for id in ids])
        return Estimates(zip(ids, found, strict=True))

    @property
    def altered(self) -> int:
        """In how many pairs the two games went differently at all."""
        return self._altered(self.variant)

    def frame(self) -> pandas.DataFrame:
        """The differences, beside each side's own mean."""
        frame = self.differences.frame()
        for at, side in enumerate((self.base, self.variant)):
            frame.insert(at, side.label, [side.measures[n].estimate for n in self.differences])
        return frame

    def _lines(self) -> list[summaries.Line]:
        return summaries.of_comparison(self)


class _Variants(Named[T]):
    kind = "variant"


class Sweep(_Paired):
    """A `Report` for each value, as `sweep[3]`; or for each combination, as `sweep[3, True]`."""

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self._results.axes)

    @property
    def reports(self) -> dict[Any, Report]:
        keys: list[Any] = [p[0] if len(p) == 1 else tuple(p) for p in self._results.points]
        return _Variants(zip(keys, self._reports, strict=True))

    @property
    def differences(self) -> dict[Any, Estimates[Difference]]:
        """Each variant less `base`: the game that was swept, if it is among them, or the first."""
        others = {key: report for key, report in self.reports.items() if report is not self.base}
        return _Variants({key: self._differences[report] for key, report in others.items()})

    def __getitem__(self, value: Any) -> Report:
        def plain(one: Any) -> Any:
            one = from_numpy(one)
            return one if isinstance(one, int) else spelt(one)

        is_several = len(self.options) > 1 and isinstance(value, tuple)
        key = tuple(map(plain, value)) if is_several else plain(value)
        return self.reports[key]

    def frame(self) -> pandas.DataFrame:
        """Every measure of every variant."""
        import pandas

        frames = {key: report.frame() for key, report in self.reports.items()}
        frame: pandas.DataFrame = pandas.concat(frames, names=[*self.options, "measure"])
        return frame

    def _lines(self) -> list[summaries.Line]:
        return summaries.of_sweep(self)


def _check_results(results: object, makers: str) -> None:
    if not isinstance(results, Results):
        raise Error(f"A report is not built by hand. It comes from {makers} or open_report.")


def open_report(
    path: FilePath,
    overrides: Mapping[str, Override] | Sequence[Mapping[str, Override]] | None = None,
    bots: Bots | None = None,
    *,
    mods: Mods = None,
) -> Any:
    """A saved report, comparison or sweep.

    Its figures need nothing more. To open its games as matches, pass any overrides (one dict, or
    one for each variant), any mods, and any bots of your own that played them.
    """
    results = records.read(path)
    runs = len(results.runs)
    overrides = {} if overrides is None else overrides
    each: Any = overrides if isinstance(overrides, list | tuple) else [overrides] * runs
    if len(each) != runs or not all(isinstance(one, Mapping) for one in each):
        raise Error(f"overrides must be a dict from rule ids to functions, or a list of {runs}.")
    sources = [Code(one, listed(mods)) for one in each]
    if results.kind == "simulation":
        return Report(results, 0, sources[0], bots)
    return (Comparison if results.kind == "comparison" else Sweep)(results, sources, bots)
