"""What a review returns: its findings, each with a game that shows it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from pbgames.bots.playing import seat_bots
from pbgames.bots.roster import get_bot
from pbgames.bots.search import search_bot
from pbgames.core.data.files import FilePath
from pbgames.core.display import screen
from pbgames.core.errors import Error, Named
from pbgames.core.matches.headers import Code
from pbgames.core.matches.match import Match
from pbgames.core.mods.in_force import Mods, listed
from pbgames.core.play.game import Bot, Game
from pbgames.core.rulebook.hooks import Override
from pbgames.core.words import count, series
from pbgames.playtest import summaries
from pbgames.playtest.replaying import match_of
from pbgames.playtest.reviewing import records
from pbgames.playtest.reviewing.evidence import said
from pbgames.playtest.reviewing.records import Entry, Example, Reviewed, Table
from pbgames.playtest.running import names_of
from pbgames.playtest.settings import game_of
from pbgames.playtest.statistics import Estimate
from pbgames.playtest.summaries import Line

if TYPE_CHECKING:
    import pandas

ENOUGH = 200  # With fewer ordinary games, only a large fault can show.
QUICK_SEARCH = "quick search"  # The second bot of a game that has none of its own.


def bot_called(game: Game, name: str | Bot) -> Bot:
    return search_bot(lines=12, horizon=6) if name == QUICK_SEARCH else get_bot(game, name)


class Replayer:
    """Plays a review's games again. `own` has any bots of the user's, by their names."""

    def __init__(self, load: Callable[[], Game], own: Mapping[str, Bot]) -> None:
        self._load, self._own = load, own

    @functools.cached_property
    def game(self) -> Game:
        return self._load()

    def match(self, example: Example) -> Match:
        game = self.game.variant(**example.options) if example.options else self.game
        for name in example.bots:
            if name.startswith("[") and name not in self._own:
                raise Error(
                    f"This game was played by {name}. A review does not hold its bots, so pass "
                    "them: open_review(path, bots=[...])."
                )
        bots = seat_bots(game, [self._own.get(n) or bot_called(game, n) for n in example.bots])
        seated = example.meddling.seated(game, bots) if example.meddling else bots
        match = match_of(game, seated, example.row)
        # So that a table waits at this moment, and no bot plays on from it.
        match.seats = ("human",) * len(bots)
        if example.step is not None:
            match.goto(match.node.path()[: example.step + 1][-1])
        shown = match.node
        for action in example.then:
            match.play(action)
        match.goto(shown)
        shown.note = example.note
        return match


class Finding:
    """One thing that a review found. `size` runs from 0 to 1.

    `second` is the same figure with the second bot, and `agrees` is None if that cannot tell.
    """

    def __init__(self, entry: Entry, second_bot: str, replayer: Replayer) -> None:
        self.kind, self.subject, self.text = entry.kind, entry.subject, entry.text
        self.size, self.agrees = entry.size, entry.agrees
        self.estimate: Estimate = entry.figure.read()
        self.second: Estimate | None = entry.second.read() if entry.second else None
        self._entry, self._second_bot, self._replayer = entry, second_bot, replayer

    def match(self) -> Match:
        """A game that shows it, standing at the telling moment, with a note on what to see."""
        return self._replayer.match(self._entry.example)

    @property
    def _opinion(self) -> str:
        if self.kind in ("skill", "luck", "careless play"):
            return "More than one bot shows this." if self.agrees else "That rests on one bot."
        who, figure = f"The {self._second_bot} bot", ""
        if self.second and self.second.low != self.second.high:
            figure = "" if self.kind == "unused component" else f", at {said(self.second)}"
        if self.second is None and self.agrees is None:
            return "No second bot has checked this."
        if self.agrees is None:
            return f"{who} has too few games to say{figure}."
        return f"{who} {'agrees' if self.agrees else 'differs'}{figure}."

    def __repr__(self) -> str:
        return f"{self.text} {self._opinion}"


class _Tables(Named[Any]):
    kind = "table"


class Review:
    """`findings` are what is wrong, the worst first. `notes` are traits that may well be meant."""

    def __init__(self, reviewed: Reviewed, replayer: Replayer) -> None:
        if not isinstance(reviewed, Reviewed):
            raise Error("A review is not built by hand. It comes from review or open_review.")
        self._reviewed, self._replayer = reviewed, replayer
        found = [Finding(entry, reviewed.bots[1], replayer) for entry in reviewed.entries]
        faults = [finding for finding in found if finding._entry.is_fault]
        self.findings = sorted(faults, key=lambda finding: -round(finding.size, 6))
        self.notes = [finding for finding in found if not finding._entry.is_fault]

    @property
    def game(self) -> Game:
        return self._replayer.game

    @property
    def games(self) -> int:
        """How many ordinary games were played."""
        return self._reviewed.games

    @property
    def cancelled(self) -> bool:
        return bool(self._reviewed.stopped)

    @property
    def summary(self) -> str:
        return summaries.as_text(
            [
                *self._opening(),
                *(Line("finding", repr(finding)) for finding in self.findings),
                *([Line("text", "Also worth knowing:")] if self.notes else []),
                *(Line("finding", repr(note)) for note in self.notes),
                *self._closing(),
            ]
        )

    @functools.cached_property
    def tables(self) -> dict[str, pandas.DataFrame]:
        """All that was measured, as a data frame for each chart, by its title."""
        return _Tables({table.title: _frame(table) for table in self._reviewed.tables})

    def frame(self) -> pandas.DataFrame:
        """A row for each finding."""
        import pandas

        fields = ("kind", "subject", "size", "agrees", "text")
        return pandas.DataFrame(
            {name: getattr(finding, name) for name in fields} | _numbers(finding.estimate)
            for finding in self.findings
        )

    def save(self, path: FilePath) -> None:
        """Write a JSON file, which `open_review` reads."""
        records.write(self._reviewed, path)

    def to_html(self, path: FilePath) -> None:
        """Write a page that needs no Python and no internet."""
        if not (export := screen("review_html")):
            raise Error("The page needs pbwidgets, which is not installed.")
        export(self, path)

    def _opening(self) -> list[Line]:
        setting, faults = self._reviewed.setting, len(self.findings)
        changes = summaries.some(setting.changes) or "no rule changed"
        players = count(len(setting.names), "player")
        verdict = f"{faults} findings, the worst first:"
        none = "No fault was found."
        if self.games < ENOUGH:
            none = f"No fault showed in {count(self.games, 'game')}, which is few."
        none = "It was cut short, and had found no fault so far." if self.cancelled else none
        verdict = {0: none, 1: "One finding:"}.get(faults, verdict)
        return [
            Line("title", f"A review of {setting.title} for {players}, with {changes}."),
            Line("text", verdict),
        ]

    def _closing(self) -> list[Line]:
        reviewed = self._reviewed
        warnings = list(reviewed.warnings)
        if reviewed.left_out:
            why = reviewed.stopped or "too many games went wrong to measure anything else"
            warnings.append(f"It did not look into {series(reviewed.left_out, 'or')}, since {why}.")
        parts = reviewed.setting.stand_in_parts
        basis = (
            f"From {count(reviewed.games, 'ordinary game')} and {reviewed.played} in all, by "
            f"{reviewed.bots[0]} bots, with seed {reviewed.seed}. Intervals are 95%. The findings "
            "allow for all the tests made: luck raises a false alarm in at most 5% of reviews."
        )
        basis += f" It rests on stand-ins: the pack's {series(parts)}." if parts else ""
        return [*(Line("warning", text) for text in warnings), Line("basis", basis)]

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **asked: Any) -> Any:
        view = screen("review")
        return view(self)._repr_mimebundle_(**asked) if view else None


def _numbers(estimate: Estimate) -> dict[str, Any]:
    return {name: getattr(estimate, name) for name in ("estimate", "low", "high", "games")}


def _frame(table: Table) -> pandas.DataFrame:
    import pandas

    return pandas.DataFrame(
        [
            ({"series": item.series} if item.series else {})
            | (_numbers(item.figure.read()) if item.figure else {})
            | item.counts
            for item in table.items
        ],
        index=[item.label for item in table.items],
    )


def open_review(
    path: FilePath,
    overrides: Mapping[str, Override] | None = None,
    bots: Bot | list[Bot] | None = None,
    *,
    mods: Mods = None,
) -> Review:
    """A saved review. To open its games, pass any overrides, bots of your own, and mods."""
    reviewed = records.read(path)
    if not isinstance(overrides, Mapping | None):
        raise Error("overrides must be a dict from rule ids to functions.")
    given = bots if isinstance(bots, list | tuple) else [bots]
    own = [bot for bot in given if callable(bot)]
    code = Code(overrides or {}, listed(mods))
    load = functools.partial(game_of, reviewed.setting, code, "open_review")
    return Review(reviewed, Replayer(load, dict(zip(names_of(own), own, strict=True))))
