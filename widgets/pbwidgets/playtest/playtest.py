"""The designer's bench: change a game's options, play the variant, and compare it with the book."""

import threading
import time
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, Game
from pbgames.bots import bot_names
from pbgames.bots.playing import Bots, seat_bots, usual_bot
from pbgames.core.arguments import whole
from pbgames.core.words import count
from pbgames.playtest import Comparison, Report, compare, experiments, running, simulate
from pbgames.playtest.settings import Change, book_of, changes
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.shelf import Kept
from pbwidgets.playtest.base import Bench
from pbwidgets.playtest.controls import OptionControls
from pbwidgets.playtest.view import ReportView
from pbwidgets.playtest.work import kept_options, open_kept_report, report_work, variant_work
from pbwidgets.table.closing import close_all, close_parts
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, set_visible, styled
from pbwidgets.table.table import Table

_MOST_GAMES, _MOST_CHANGES = 1_000_000, 12
_TICK = 0.2  # Seconds between updates of the progress bar.


class Playtest(Bench):
    """Controls for a variant of `game`, which keeps that game's pack and overrides.

    It is compared with `base`, or else with the book for as many players. `report` holds the last
    results, `table` the last table opened, and `errors` what any callback has raised.
    """

    def __init__(
        self,
        game: Game,
        base: Game | None = None,
        *,
        games: int = running.GAMES,
        bots: Bots | None = None,
        seed: int = 1,
        workers: int = -1,
        client: Any = None,
    ) -> None:
        experiments.check_games(game, game if base is None else base)
        super().__init__(f"playtest {game.id}")
        bots = usual_bot(game) if bots is None else bots
        seat_bots(game, bots)
        self.report: Report | Comparison | None = None
        self._game, self._base, self._own_bots = game, base, None if isinstance(bots, str) else bots
        self._how = {"workers": workers, "client": client}
        self._cancel = threading.Event()
        self._options = OptionControls(game, self._guard)
        self._options_box = w.VBox([self._options.widget])
        self._playable = game  # The last variant that the controls described.
        self._variant_keeper = self._keeper_of(lambda: variant_work(game, self._playable))
        self._report_keeper: Keeper | None = None
        self._on_table = styled(w.HTML(), "pb-on-table")
        self._changes = styled(w.HTML(), "pb-changes")
        self._rebase = button("Make this the base", self._guard(self._keep_as_base), "thumb-tack")
        self._unbase = button("Back to the book", self._guard(self._drop_base), "book")
        names: list[tuple[str, Any]] = [(name, name) for name in bot_names(game)]
        names += [] if isinstance(bots, str) else [("your own", bots)]
        self._bots = w.Dropdown(options=names, value=bots, description="Bots")
        self._games = w.IntText(whole("games", games, least=1), description="Games")
        self._seed = w.IntText(whole("seed", seed), description="Seed")
        self._play = button("Play it", self._guard(self._play_it), "play")
        self._compare = button("Compare", self._guard(self._start), "bar-chart")
        self._compare.button_style = "primary"
        self._bar, self._done = w.IntProgress(), w.HTML()
        stop = button("Cancel", self._guard(lambda: self._cancel.set()), "stop")
        self._progress = styled(w.HBox([self._bar, self._done, stop]), "pb-bar")
        self._results = w.VBox()
        run = [self._play, self._compare, self._games, self._bots, self._seed]
        title = styled(w.HTML(f"<b>{escape(game.title)}</b> playtest"), "pb-title")
        self.children = [
            self._style,
            title,
            self._offer.widget,
            self._options_box,
            styled(w.HBox([self._changes, self._rebase, self._unbase]), "pb-bar"),
            styled(w.HBox(run), "pb-bar", "pb-run"),
            self._question.widget,
            self._progress,
            self._message,
            self._trouble,
            self._on_table,
            self._seated,
            self._results,
        ]
        self._renew_offer()
        self._begin()

    @property
    def variant(self) -> Game:
        """The game that the controls describe."""
        return self._options.variant()

    @property
    def base(self) -> Game:
        return self._base or book_of(self.variant)

    def __repr__(self) -> str:
        return f"<Playtest: {self._game.title}>"

    def _rest(self) -> None:
        self._cancel.set()
        super()._rest()

    def _keepers(self) -> list[Keeper]:
        return [*filter(None, [self._variant_keeper, self._report_keeper]), *super()._keepers()]

    def _resume(self, kept: Kept) -> None:
        if kept.label.kind == "report":
            self._show(open_kept_report(kept, self._game, self._base, self._own_bots), kept)
        elif kept.label.kind == "variant":
            self._resume_variant(kept)
        else:
            self._resume_game(kept, self._game, lambda: None)

    def _resume_variant(self, kept: Kept) -> None:
        """The options come back. The pack and the overrides are the cell's."""
        variant = self._game.variant(**kept_options(kept))
        self._variant_keeper.flush()
        close_parts(self._options)
        self._options = OptionControls(variant, self._guard)
        self._options_box.children = [self._options.widget]
        self._playable = variant
        self._variant_keeper = self._keeper_of(lambda: variant_work(self._game, self._playable))
        self._variant_keeper.touch(kept)
        self._renew_offer()

    def _keep_as_base(self) -> None:
        self._base = self.variant

    def _drop_base(self) -> None:
        self._base = None

    def _play_it(self) -> None:
        match, bots = self.variant.new_match(), self._bots.value
        seats = [HUMAN] + [bots] * (len(match.names) - 1)
        self._seat(match, seats if isinstance(bots, str) else None)

    def _table_changed(self, table: Table) -> None:
        """The controls may have been changed since the game began, so say what it is."""
        game = table.match.game
        if game.id != self._game.id:
            self._on_table.value = f"<b>This table plays {escape(game.title)}.</b>"
            return
        found = changes(book_of(game), game)
        plays = _chips(found) if found else "the book's rules"
        stale = changes(self._playable, game)
        news = " That is not the variant above: Play it sets that out." if stale else ""
        self._on_table.value = f"<b>This table plays:</b> {plays}.<b>{news}</b>"

    def _start(self) -> None:
        if self._busy:
            return
        if not 1 <= self._games.value <= _MOST_GAMES:
            raise Error(f"Games must be from 1 to {_MOST_GAMES:,}, not {self._games.value}.")
        base, variant, self._cancel = self.base, self.variant, threading.Event()
        how: Any = {"games": self._games.value, "bots": self._bots.value, "seed": self._seed.value}
        how |= {**self._how, "cancel": self._cancel, "progress": self._advance}
        self._bar.value, self._bar.max, self._done.value = 0, self._games.value, "Starting…"
        differs = bool(changes(base, variant))
        self._in_the_background(
            lambda: compare(base, variant, **how) if differs else simulate(variant, **how),
            self._finished,
        )

    def _advance(self, done: int, games: int) -> None:
        now = time.monotonic()
        if done == 1:  # Timed from here, since starting the workers says nothing of their pace.
            self._began = self._ticked = now
        elif now - self._ticked >= _TICK:
            left = (now - self._began) / (done - 1) * (games - done)
            about = f"{left:.0f} s" if left < 120 else f"{left / 60:.0f} min"
            with LOCK:
                self._ticked, self._bar.value = now, done
                self._done.value = f"{done} of {games}; about {about} left"

    def _finished(self, report: Report | Comparison) -> None:
        if not report.games:
            self._say("Cancelled before any game had finished.")
        elif report.cancelled and self.report:
            self._keeper_for(report).flush()
            self._renew_offer()
            done = count(report.games, "game")
            self._say(f"Cancelled after {done}. The earlier report stays; Resume shows those.")
        else:
            self._show(report)

    def _keeper_for(self, report: Report | Comparison, resumed: Kept | None = None) -> Keeper:
        keeper = self._keeper_of(lambda: report_work(report))
        keeper.touch(resumed)
        return keeper

    def _show(self, report: Report | Comparison, resumed: Kept | None = None) -> None:
        view = ReportView(report)
        view.errors = self.errors
        close_all(*self._results.children)
        self.report, self._results.children = report, [view]
        self._report_keeper = self._keeper_for(report, resumed)
        self._renew_offer()

    def _draw(self) -> None:
        found: list[Change] = []
        try:
            variant, base = self.variant, self.base
        except Error as error:
            valid = False
            self._changes.value = f'<b class="pb-invalid">Not playable:</b> {escape(str(error))}'
        else:
            valid, found = True, changes(base, variant)
            if changes(self._playable, variant):
                self._playable = variant
                self._variant_keeper.touch()
            self._changes.value = _listed("the book", changes(book_of(variant), variant))
            if self._base:
                self._changes.value += f"<br>{_listed('the base', found)}"
        self._options.show({change.name for change in found})
        self._play.disabled, self._compare.disabled = not valid, self._busy or not valid
        against = f"the {'base' if self._base else 'book'}"
        tip = f"Compare with {against}" if found else "Nothing differs, so this measures the game"
        self._compare.tooltip = tip
        set_visible(self._rebase, bool(found))
        set_visible(self._unbase, self._base is not None)
        set_visible(self._progress, self._busy)
        if self._busy and self._cancel.is_set():
            self._done.value = "Stopping, and keeping what has finished…"
        self._message.value = self._notice
        if self.table:
            self._table_changed(self.table)


def _listed(other: str, found: list[Change]) -> str:
    if not found:
        return f"Nothing differs from {other}."
    return f"<b>Differs from {other}:</b> {_chips(found)}"


def _chips(found: list[Change]) -> str:
    chips = [f'<span class="pb-change">{escape(str(change))}</span>' for change in found]
    more = f" and {len(chips) - _MOST_CHANGES} more" if len(chips) > _MOST_CHANGES else ""
    return " ".join(chips[:_MOST_CHANGES]) + more
