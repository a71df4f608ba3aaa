"""A learner's page: their lessons, their table, a game against a bot, and the rules."""

from html import escape

import ipywidgets as w

import pbgames
from pbgames import Error, Game
from pbgames.classroom.roll import Learner
from pbgames.classroom.room import Room
from pbgames.classroom.tables import Listed
from pbwidgets.classroom.lessons import LessonsTab
from pbwidgets.classroom.live import LivePage, Slot
from pbwidgets.classroom.practice import PracticeTab
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.learn.rulebook import Rulebook
from pbwidgets.table.parts import Quiet, Tabs, offer, styled

LESSONS, TABLE, PRACTICE, RULES = "Lessons", "Your table", "Play a bot", "Rules"


class LearnerPage(LivePage):
    def __init__(self, room: Room, learner: int) -> None:
        super().__init__(room)
        self._learner = learner
        self._last_game: Game | None = None
        self._name = styled(w.HTML(), "pb-title")
        self._tabs = Tabs(self._guard(lambda _: room.roll.move(learner, tab=self._tabs.chosen)))
        self._lessons = LessonsTab(room, learner, self._guard)
        self._practice = PracticeTab(room, learner, self._guard, self._question.ask)
        self._table, self._rules = Slot(), Slot()
        self._quiet = Quiet()
        self._games = w.Dropdown(
            tooltip="The game whose rules are shown", layout={"width": "200px"}
        )
        self._quiet.observe(self._games, self._guard(self._look_up))
        self._about_table = styled(w.HTML(), "pb-class-tools")
        self._bar = styled(w.HBox(), "pb-class-bar")
        self._body = w.VBox()
        notices = (self._question.widget, self._message, self._trouble)
        self.children = [self._shell, self._bar, *notices, self._body]
        self._begin()

    def _tables_here(self) -> list[SharedTable | None]:
        return [self._table.held, self._practice.table]

    def _draw(self) -> None:
        learner = self._room.roll.learner(self._learner)
        if not learner or learner.is_removed:
            self.children = [
                self._shell,
                w.HTML('<p class="pb-empty">You have left the class.</p>'),
            ]
            return
        seated = self._room.tables.seating(learner.id)
        if seated and seated.id != learner.place.table:
            learner = self._room.roll.move(learner.id, tab=TABLE, table=seated.id)
        self._name.value = f"<b>{escape(learner.name)}</b>"
        self._tabs.chosen = learner.place.tab
        self._tabs.show([LESSONS, *[TABLE] * bool(seated), PRACTICE, RULES])
        try:
            self._keep_seat(seated)
            self._show_tab(learner)
        except Error as error:
            self._object(str(error))
        self._message.value = self._notice

    def _keep_seat(self, seated: Listed | None) -> None:
        if not seated:
            if self._table.held:
                self._say("The teacher has closed your table, or given your seat to another.")
            self._table.clear()
            return

        def sit() -> SharedTable:
            return SharedTable(self._room.match_at(seated.id), self._learner)

        self._table.fill((seated.id, seated.seats.index(self._learner)), sit).catch_up()
        self._about_table.value = f"Table {seated.id}: {escape(seated.title)}"

    def _show_tab(self, learner: Learner) -> None:
        chosen, parts = self._tabs.chosen, [self._name, self._tabs.widget]
        if chosen == LESSONS:
            self._bar.children = [*parts, self._lessons.bar]
            self._body.children = [self._lessons.widget]
            self._lessons.show(learner.place)
            self._last_game = self._lessons.game
        elif chosen == TABLE:
            self._bar.children = [*parts, self._about_table]
            self._body.children = [self._table.widget]
            self._last_game = self._table.held.match.game
        elif chosen == PRACTICE:
            self._bar.children = [*parts, self._practice.bar]
            self._body.children = [self._practice.widget]
            self._practice.show(self._last_game)
            table = self._practice.table
            self._last_game = table.match.game if table else self._last_game
        else:
            self._bar.children, self._body.children = [*parts, self._games], [self._rules.widget]
            game = self._last_game = self._last_game or self._likely_game(learner)
            with self._quiet:
                titles = self._room.shelves.games.items()
                offer(self._games, [(title, each) for each, title in titles], game.id)
            self._rules.fill(game, lambda: Rulebook(game))

    def _look_up(self, game_id: str) -> None:
        self._last_game = pbgames.load(game_id)

    def _likely_game(self, learner: Learner) -> Game:
        """After a reload on the page of rules."""
        if self._table.held:
            game: Game = self._table.held.match.game
            return game
        self._lessons.show(learner.place)
        return self._lessons.game or pbgames.load(pbgames.games()[0])
