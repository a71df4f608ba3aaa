"""The work that a Playtest keeps: the variant in its controls, and each report."""

from typing import Any

from pbgames import Game
from pbgames.bots.playing import Bots
from pbgames.core.data import documents
from pbgames.core.matches import position_files
from pbgames.core.words import count
from pbgames.playtest import Comparison, Report, open_report
from pbgames.playtest.settings import changes
from pbwidgets.keeping.shelf import Kept
from pbwidgets.keeping.work import Work


def variant_work(given: Game, variant: Game) -> Work:
    """It is kept as its first position, whose file names every option."""
    found = changes(given, variant)
    about = f"the variant with {', '.join(map(str, found)) or 'no change'}"
    return Work("variant", about, variant.initial_state().save, variant, finished=not found)


def kept_options(kept: Kept) -> Any:
    return documents.read(kept.path, position_files.FORMAT, position_files.VERSION)["options"]


def report_work(report: Report | Comparison) -> Work:
    results, changed = report._results, ", ".join(report._reports[-1]._setting.changes)
    games = count(report.games, "game") + (", cancelled" if report.cancelled else "")
    about = f"a report on {changed or 'the book'}: {games}, seed {results.seed}"
    return Work("report", about, report.save, revision=None)


def open_kept_report(kept: Kept, game: Game, base: Game | None, bots: Bots | None) -> Any:
    """With the overrides, mods and bots that the widget has, so that its games can be opened."""
    if isinstance(open_report(kept.path), Report):
        return open_report(kept.path, game._own_overrides, bots, mods=game.mods)
    overrides = [base._own_overrides if base else {}, game._own_overrides]
    mods = {mod.id: mod for mod in (*(base.mods if base else ()), *game.mods)}
    return open_report(kept.path, overrides, bots, mods=list(mods.values()))
