"""A widget that can set out a table of its own, and keeps its work with that table's."""

import weakref
from collections.abc import Callable, Sequence

import ipywidgets as w

from pbgames import Game, Match
from pbgames.opening import open_file
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.offer import Offer
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Work, match_work
from pbwidgets.table.guarded import Guarded
from pbwidgets.table.table import Table


class Seating(Guarded):
    """`table` is the one that was last opened here, if any. Its errors count as this widget's.

    Work is kept under `place`. Without one, nothing is kept.
    """

    def __init__(self, place: str | None) -> None:
        super().__init__()
        self.table: Table | None = None
        self._seated = w.VBox()
        self._shelf = Shelf(place) if place else None
        self._offer = Offer(self._guard, self._resume)

    def _keepers(self) -> list[Keeper]:
        """Those of all the work that is on show."""
        return self.table._keepers() if self.table else []

    def _keeper_of(self, work: Callable[[], Work]) -> Keeper:
        return Keeper(self._shelf, work, self._guard(self._object))

    def _renew_offer(self) -> None:
        self._offer.look(self._shelf, self._keepers())

    def _rest(self) -> None:
        if self.table:
            self.table._rest()
        for keeper in self._keepers():
            keeper.flush()

    def _seat(
        self,
        match: Match,
        seats: Sequence[str] | None = None,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """Set out a table for `match` and call `then`. A game under way is asked about first."""

        def seat() -> None:
            table = _SeatedTable(match, seats, self)
            if self.table:
                self.table.close()
            self.table, self._seated.children = table, [table]
            then()
            table._redraw()
            self._renew_offer()

        if not self.table or not (unfinished := self.table._unfinished_work()):
            seat()
        elif self.table._keeper.is_safe():
            question = f"The table holds {unfinished.about}. Resume will bring it back."
            self._question.ask(question, "Put it aside", seat)
        else:
            question = f"The table holds {unfinished.about}, which is not saved."
            self._question.ask(question, "Discard it", seat)

    def _resume(self, kept: Kept) -> None:
        raise NotImplementedError

    def _resume_game(self, kept: Kept, like: Game, then: Callable[[], None]) -> None:
        opened = open_file(kept.path, like)

        def take_up() -> None:
            assert self.table
            self.table._guard(self.table._take_up)(opened, kept)
            then()

        match = opened if isinstance(opened, Match) else opened.game.new_match(start=opened)
        self._seat(match, None, take_up)

    def _game_work(self, match: Match) -> Work:
        return match_work(match)

    def _table_changed(self, table: Table) -> None:
        """The table is about to be drawn."""


class _SeatedTable(Table):
    """Its owner describes its game, and makes the offer to resume."""

    def __init__(self, match: Match, seats: Sequence[str] | None, owner: Seating) -> None:
        self._owner = weakref.ref(owner)  # Closing a widget closes all that it holds.
        self._owners_shelf = owner._shelf
        super().__init__(match, seats)
        self.errors = owner.errors

    def _shelf_for(self, game: Game) -> Shelf | None:
        return self._owners_shelf

    def _work_of(self, match: Match) -> Work:
        owner = self._owner()
        return owner._game_work(match) if owner else match_work(match)

    def _renew_offer(self) -> None:
        if (owner := self._owner()) and owner.table is self:
            owner._renew_offer()

    def _draw(self) -> None:
        if (owner := self._owner()) and owner.table is self:
            owner._table_changed(self)
        super()._draw()
