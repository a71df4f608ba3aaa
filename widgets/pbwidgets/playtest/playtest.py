"""The designer's bench: change a game's options, play the variant, and compare it with the book."""

import threading
import time
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, Game
from pbgames.bots import bot_names
from pbgames.bots.playing import Bots, seat_bots
from pbgames.playtest import Comparison, Report, compare, experiments, simulate
from pbgames.playtest.settings import Change, book_of, changes
from pbwidgets.playtest.base import Bench
from pbwidgets.playtest.controls import OptionControls
from pbwidgets.playtest.view import ReportView
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import button, set_visible, styled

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
        games: int = experiments.GAMES,
        bots: Bots = "heuristic",
        seed: int = 1,
        workers: int = -1,
        client: Any = None,
    ) -> None:
        super().__init__()
        experiments.check_games(game, game if base is None else base)
        seat_bots(game, bots)
        self.report: Report | Comparison | None = None
        self._base, self._title = base, game.title
        self._how = {"workers": workers, "client": client}
        self._cancel = threading.Event()
        self._options = OptionControls(game, self._guard)
        self._changes = styled(w.HTML(), "pb-changes")
        self._rebase = button("Make this the base", self._guard(self._keep_as_base), "thumb-tack")
        self._unbase = button("Back to the book", self._guard(self._drop_base), "book")
        names: list[tuple[str, Any]] = [(name, name) for name in bot_names(game)]
        names += [] if isinstance(bots, str) else [("your own", bots)]
        self._bots = w.Dropdown(options=names, value=bots, description="Bots")
        games = min(experiments.whole("games", games, least=1), _MOST_GAMES)
        self._games = w.BoundedIntText(games, min=1, max=_MOST_GAMES, description="Games")
        self._seed = w.IntText(experiments.whole("seed", seed), description="Seed")
        self._play = button("Play it", self._guard(self._play_it), "play")
        self._compare = button("Compare", self._guard(self._start), "bar-chart")
        self._compare.button_style = "primary"
        self._bar, self._done = w.IntProgress(), w.HTML()
        stop = button("Cancel", self._guard(lambda: self._cancel.set()), "stop")
        self._progress = styled(w.HBox([self._bar, self._done, stop]), "pb-bar")
        self._results = w.VBox()
        run = [self._play, self._compare, self._games, self._bots, self._seed]
        self.children = [
            self._style,
            styled(w.HTML(f"<b>{escape(game.title)}</b> playtest"), "pb-title"),
            self._options.widget,
            styled(w.HBox([self._changes, self._rebase, self._unbase]), "pb-bar"),
            styled(w.HBox(run), "pb-bar", "pb-run"),
            self._progress,
            self._message,
            self._trouble,
            self._seated,
            self._results,
        ]
        self._draw()

    @property
    def variant(self) -> Game:
        """The game that the controls describe."""
        return self._options.variant()

    @property
    def base(self) -> Game:
        return self._base or book_of(self.variant)

    def close(self) -> None:
        if hasattr(self, "_cancel"):
            self._cancel.set()
        super().close()

    def __repr__(self) -> str:
        return f"<Playtest: {self._title}>"

    def _keep_as_base(self) -> None:
        self._base = self.variant

    def _drop_base(self) -> None:
        self._base = None

    def _play_it(self) -> None:
        self._seat(self.variant.new_match())
        set_visible(self._seated, True)

    def _start(self) -> None:
        if self._busy:
            return
        base, variant, self._cancel = self.base, self.variant, threading.Event()
        how: Any = {"games": self._games.value, "bots": self._bots.value, "seed": self._seed.value}
        how |= {**self._how, "cancel": self._cancel, "progress": self._advance}
        self._bar.value, self._bar.max, self._done.value = 0, self._games.value, "Starting…"
        differs = bool(changes(base, variant))
        self._in_the_background(
            lambda: compare(base, variant, **how) if differs else simulate(variant, **how),
            self._show,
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

    def _show(self, report: Report | Comparison) -> None:
        if not report.games:
            self._say("Cancelled before any game had finished.")
            return
        view = ReportView(report)
        view.errors = self.errors
        for former in self._results.children:
            former.close()
        self.report, self._results.children = report, [view]
        set_visible(self._seated, False)

    def _draw(self) -> None:
        found: list[Change] = []
        try:
            variant, base = self.variant, self.base
        except Error as error:
            valid = False
            self._changes.value = f'<b class="pb-invalid">Not playable:</b> {escape(str(error))}'
        else:
            valid, found = True, changes(base, variant)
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


def _listed(other: str, found: list[Change]) -> str:
    if not found:
        return f"Nothing differs from {other}."
    chips = [f'<span class="pb-change">{escape(str(change))}</span>' for change in found]
    more = f" and {len(chips) - _MOST_CHANGES} more" * (len(chips) > _MOST_CHANGES)
    return f"<b>Differs from {other}:</b> {' '.join(chips[:_MOST_CHANGES])}{more}"
