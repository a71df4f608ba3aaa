"""The designer's bench: change a game's options, play the variant, and put questions to it."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, TypeAlias

import ipywidgets as w

from pbgames import Error, Game, Match, State, designs
from pbgames.bots import bot_names
from pbgames.bots.playing import Bots, seat_bots, usual_bot
from pbgames.core.arguments import whole
from pbgames.core.data.files import FilePath
from pbgames.core.designs.design import is_design
from pbgames.core.words import count
from pbgames.designs import as_game
from pbgames.playtest import (
    Duel,
    Review,
    Tuning,
    compare,
    experiments,
    open_review,
    running,
    simulate,
)
from pbgames.playtest.questions import questions_in
from pbgames.playtest.reports import Findings
from pbgames.playtest.settings import Change, book_of, changes
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.shelf import Kept
from pbwidgets.playtest import tables
from pbwidgets.playtest.base import Bench
from pbwidgets.playtest.controls import OptionControls
from pbwidgets.playtest.forms import ReviewForm, forms_for
from pbwidgets.playtest.review_view import ReviewView
from pbwidgets.playtest.tuning_view import TuningView
from pbwidgets.playtest.view import ReportView
from pbwidgets.playtest.work import (
    open_kept_report,
    open_kept_variant,
    report_work,
    review_work,
    variant_work,
)
from pbwidgets.table.closing import close_all, close_parts
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import Tabs, button, set_visible, styled
from pbwidgets.table.progress import Progress
from pbwidgets.table.table import Table

_MOST_GAMES, _MOST_CHANGES = 1_000_000, 12
_SET_UP, _GIVEN, _THE_TABLE = "the set-up", "your position", "the table's position"
_FOR_A_TEAM = ("Review", "Sweep", "Tune")

Answer: TypeAlias = Findings | Review | Tuning | Duel


class Playtest(Bench):
    """Controls for a variant of `game`, which keeps that game's pack and overrides.

    Either game may be the folder of a design.
    It is compared with `base`, or else with the book for as many players. `report` holds the last
    results, `table` the last table opened, and `errors` what any callback has raised.
    """

    def __init__(
        self,
        game: Game | FilePath,
        base: Game | FilePath | None = None,
        *,
        games: int = running.GAMES,
        bots: Bots | None = None,
        seed: int = 1,
        workers: int = -1,
        client: Any = None,
        measures: Mapping[str, Any] | None = None,
        start: State | Match | None = None,
    ) -> None:
        game, base = as_game(game), None if base is None else as_game(base)
        experiments.check_games(game, base or game)
        super().__init__(f"playtest {game.id}")
        bots = usual_bot(game) if bots is None else bots
        seat_bots(game, bots)
        questions = questions_in({"measures": measures, "start": start})
        self.report: Answer | None = None
        self._game, self._base, self._own_bots = game, base, None if isinstance(bots, str) else bots
        self._how = {"workers": workers, "client": client, "measures": measures}
        self._given_start = start.state if isinstance(start, Match) else start
        self._options = OptionControls(game, self._guard)
        self._options_box = w.VBox([self._options.widget])
        self._playable = game  # The last variant that the controls described.
        self._variant_keeper = self._keeper_of(lambda: variant_work(game, self._playable))
        self._report_keeper: Keeper | None = None
        self._on_table = styled(w.HTML(), "pb-on-table")
        self._changes = styled(w.HTML(), "pb-changes")
        self._rebase = button("Make this the base", self._guard(self._keep_as_base), "thumb-tack")
        self._unbase = button("Back to the book", self._guard(self._drop_base), "book")
        self._design = w.Text(game.name, placeholder="Name of a design", tooltip="Its folder")
        save = styled(button("Save design", self._guard(self._save_design), "save"), "pb-once")
        names: list[tuple[str, Any]] = [(name, name) for name in bot_names(game)]
        names += [] if isinstance(bots, str) else [("your own", bots)]
        self._bots = w.Dropdown(options=names, value=bots, description="Bots")
        self._games = w.IntText(whole("games", games, least=1), description="Games")
        self._seed = w.IntText(whole("seed", seed), description="Seed")
        self._play = button("Play it", self._guard(self._play_it), "play")
        self._compare = button("Compare", self._guard(self._start), "bar-chart")
        self._compare.button_style = "primary"
        self._from = w.Dropdown(
            options=[_GIVEN, _SET_UP] if start else [_SET_UP], description="From"
        )
        redraw = self._guard(lambda _: None)
        self._forms = forms_for(game, self._guard(self._ask), redraw, list(questions.at_end))
        self._tabs = Tabs(redraw)
        self._tabs.show(list(self._forms))
        self._progress = Progress(self._guard)
        self._use = button("Use these rules", self._guard(self._use_the_best), "check")
        self._results = w.VBox()
        run = [self._play, self._compare, self._games, self._bots, self._seed, self._from]
        title = styled(w.HTML(f"<b>{escape(game.title)}</b> playtest"), "pb-title")
        self.children = [
            self._shell,
            title,
            self._offer.widget,
            self._options_box,
            styled(
                w.HBox([self._changes, self._rebase, self._unbase, self._design, save]), "pb-bar"
            ),
            styled(w.HBox(run), "pb-bar", "pb-run"),
            self._question.widget,
            self._tabs.widget,
            *(form.widget for form in self._forms.values()),
            self._progress.widget,
            self._message,
            self._trouble,
            self._on_table,
            self._seated,
            w.HBox([self._use]),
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
        self._progress.cancel.set()
        super()._rest()

    def _keepers(self) -> list[Keeper]:
        return [*filter(None, [self._variant_keeper, self._report_keeper]), *super()._keepers()]

    def _resume(self, kept: Kept) -> None:
        game, bots = self._game, self._own_bots
        if kept.label.kind == "report":
            self._show(open_kept_report(kept, game, self._base, bots), kept)
        elif kept.label.kind == "review":
            own: Any = bots
            self._show(open_review(kept.path, game._own_overrides, own, mods=game.mods), kept)
        elif kept.label.kind in ("variant", "tuned"):
            self._take_up(open_kept_variant(kept, game), kept)
        else:
            self._resume_game(kept, game, lambda: None)

    def _take_up(self, variant: Game, resumed: Kept | None = None) -> None:
        """Put a variant in the controls. The one that was there can be resumed."""
        self._variant_keeper.flush()
        close_parts(self._options)
        self._options = OptionControls(variant, self._guard)
        self._options_box.children = [self._options.widget]
        self._playable = variant
        self._variant_keeper = self._keeper_of(lambda: variant_work(self._game, self._playable))
        self._variant_keeper.touch(resumed)
        self._renew_offer()

    def _use_the_best(self) -> None:
        if isinstance(self.report, Tuning):
            self._take_up(self.report.best)
            self._say("The controls above now hold these rules.")

    def _save_design(self) -> None:
        if not (name := self._design.value.strip()):
            raise Error("Type a name for the design first.")
        variant = self.variant

        def save() -> None:
            variant.save(name)
            lacking = " ".join(designs.read(name).not_kept)
            self._say(f'Saved. pbgames.open_design("{name}") opens it. {lacking}')

        if is_design(name):
            self._question.ask(f"There is already a design called {name}.", "Replace it", save)
        else:
            save()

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
        if not self._busy:
            base, variant, how = self.base, self.variant, self._how_to_play(self._games)
            if changes(base, variant):
                self._run(lambda: compare(base, variant, **how))
            else:
                self._run(lambda: simulate(variant, **how))

    def _ask(self) -> None:
        if not self._busy:
            form = self._forms[self._tabs.chosen]
            how = self._how_to_play(form.games)
            how |= {"found": self._progress.found} if isinstance(form, ReviewForm) else {}
            self._run(form.work(self.variant, how))

    def _how_to_play(self, games: Any) -> dict[str, Any]:
        if games.value is not None and not 1 <= games.value <= _MOST_GAMES:
            raise Error(f"Games must be from 1 to {_MOST_GAMES:,}, not {games.value}.")
        self._progress.begin()
        how = {"games": games.value, "bots": self._bots.value, "seed": self._seed.value}
        how |= {"cancel": self._progress.cancel, "progress": self._progress.advance}
        if self._from.value == _THE_TABLE and self.table:
            how["start"] = self.table.match.state
        elif self._from.value == _GIVEN:
            how["start"] = self._given_start
        return how | self._how

    def _run(self, work: Callable[[], Answer]) -> None:
        self._in_the_background(work, self._finished)

    def _finished(self, report: Answer) -> None:
        if not report.games:
            self._say("Cancelled before any game had finished.")
        elif report.cancelled and self.report and (keeper := self._keeper_for(report)):
            keeper.flush()
            self._renew_offer()
            done = count(report.games, "game")
            self._say(f"Cancelled after {done}. The earlier report stays; Resume shows those.")
        else:
            self._show(report)

    def _keeper_for(self, report: Answer, resumed: Kept | None = None) -> Keeper | None:
        """Of a search, the report on its best setting is kept."""
        kept = report.report if isinstance(report, Tuning) else report
        if isinstance(kept, Duel) or not kept.games:
            return None
        keeper = self._keeper_of(
            lambda: review_work(kept) if isinstance(kept, Review) else report_work(kept)
        )
        keeper.touch(resumed)
        return keeper

    def _show(self, report: Answer, resumed: Kept | None = None) -> None:
        view = _view_of(report)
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
        self._draw_questions(valid)
        self._progress.show(self._busy)
        self._message.value = self._notice
        if self.table:
            self._table_changed(self.table)

    def _draw_questions(self, valid: bool) -> None:
        has_rivals = not self._playable.initial_state().cooperative
        self._tabs.show([name for name in self._forms if has_rivals or name in _FOR_A_TEAM])
        for name, form in self._forms.items():
            set_visible(form.widget, name == self._tabs.chosen)
            form.button.disabled = self._busy or not valid
        self._forms[self._tabs.chosen].show(self._playable)
        if self.table and _THE_TABLE not in self._from.options:
            self._from.options, self._from.value = (
                (*self._from.options, _THE_TABLE),
                self._from.value,
            )
        set_visible(self._from, len(self._from.options) > 1)
        is_news = isinstance(self.report, Tuning) and changes(self._playable, self.report.best)
        set_visible(self._use, bool(is_news))


def _view_of(report: Answer) -> Any:
    if isinstance(report, Duel):
        return styled(w.HTML(tables.summary(report._lines())), "pb-summary")
    if isinstance(report, Findings):
        return ReportView(report)
    return ReviewView(report) if isinstance(report, Review) else TuningView(report)


def _listed(other: str, found: list[Change]) -> str:
    if not found:
        return f"Nothing differs from {other}."
    return f"<b>Differs from {other}:</b> {_chips(found)}"


def _chips(found: list[Change]) -> str:
    chips = [f'<span class="pb-change">{escape(str(change))}</span>' for change in found]
    more = f" and {len(chips) - _MOST_CHANGES} more" if len(chips) > _MOST_CHANGES else ""
    return " ".join(chips[:_MOST_CHANGES]) + more
