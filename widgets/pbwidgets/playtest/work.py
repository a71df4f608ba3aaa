"""The work that a Playtest keeps: the variant in its controls, and each report."""

from typing import Any

from pbgames import Game
from pbgames.bots.playing import Bots
from pbgames.core.data import documents
from pbgames.core.matches import position_files
from pbgames.core.matches.headers import StoredPack
from pbgames.core.words import count
from pbgames.playtest import Comparison, Review, open_report
from pbgames.playtest.reports import Findings
from pbgames.playtest.settings import changes
from pbwidgets.keeping.shelf import Kept
from pbwidgets.keeping.work import Kind, Work


def variant_work(given: Game, variant: Game) -> Work:
    """It is kept as its first position, whose file names every option."""
    found = changes(given, variant)
    about = f"the variant with {', '.join(map(str, found)) or 'no change'}"
    kind: Kind = "tuned" if any(change.kind == "component" for change in found) else "variant"
    return Work(kind, about, variant.initial_state().save, variant, finished=not found)


def open_kept_variant(kept: Kept, game: Game) -> Game:
    """The options come back. The pack is the cell's, unless a search changed it."""
    data = documents.read(kept.path, position_files.FORMAT, position_files.VERSION)
    pack = StoredPack(data["pack"]) if kept.label.kind == "tuned" else None
    return game.variant(pack=pack, **data["options"])


def review_work(review: Review) -> Work:
    changed = ", ".join(review._reviewed.setting.changes) or "the book"
    found = count(len(review.findings), "finding") + (", cancelled" if review.cancelled else "")
    return Work("review", f"a review of {changed}: {found}", review.save, revision=None)


def report_work(report: Findings) -> Work:
    results, changed = report._results, ", ".join(report._reports[-1]._setting.changes)
    changed = f"a sweep of {', '.join(results.axes)}" if results.axes else changed
    games = count(report.games, "game") + (", cancelled" if report.cancelled else "")
    about = f"a report on {changed or 'the book'}: {games}, seed {results.seed}"
    return Work("report", about, report.save, revision=None)


def open_kept_report(kept: Kept, game: Game, base: Game | None, bots: Bots | None) -> Any:
    """With the overrides, mods and bots that the widget has, so that its games can be opened."""
    if not isinstance(open_report(kept.path), Comparison):
        return open_report(kept.path, game._own_overrides, bots, mods=game.mods)
    overrides = [base._own_overrides if base else {}, game._own_overrides]
    mods = {mod.id: mod for mod in (*(base.mods if base else ()), *game.mods)}
    return open_report(kept.path, overrides, bots, mods=list(mods.values()))
