"""The campaign book: standings, sheets, the next game and the results, over one file."""

from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error, Match, Node
from pbgames.bots.roster import LADDER
from pbgames.core.mods.in_force import Mods
from pbgames.living_planet import Blueprint, Campaign
from pbgames.living_planet.campaign.ranking import MOST_PLAYERS
from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.options import EXPANSIONS
from pbwidgets.boards.living_planet.campaign import standings
from pbwidgets.boards.living_planet.campaign.forms import (
    GOALS,
    CorporationsPage,
    ResultsPage,
    primary,
)
from pbwidgets.boards.living_planet.campaign.sheet import campaign_sheet, placings
from pbwidgets.boards.living_planet.sags.editor import Boxes
from pbwidgets.desk import Desk, free_name, row, sized
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.keeping.shelf import Kept
from pbwidgets.keeping.work import Work
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, offer, set_visible, styled
from pbwidgets.table.table import Table

_CODE = "code"
_HINTS = {
    "Standings": "Point at a planet for its result, or at a corporation to pick out its line.",
    "Next game": "Seat the corporations. Then play here, or play at a real table and type it in.",
    "Game": "When the game is over, name the planet and count the result.",
    "Results": ResultsPage.hint,
    "Sheets": "Each corporation's own sheet, with blank sections for games played elsewhere.",
    "Corporations": CorporationsPage.hint,
}


class CampaignBook(Desk):
    """Everything about a `Campaign`, by mouse. `table` is the game in progress, if any.

    Each game that is played here has the `mods`.
    """

    def __init__(self, campaign: Campaign, *, mods: Mods = None) -> None:
        if not isinstance(campaign, Campaign):
            raise Error(f"Expected a campaign, such as Campaign('ours.json'), not {campaign!r}.")
        self._game = LivingPlanet._made(mods)
        title = "Solo campaign" if campaign.solo else "Campaign"
        super().__init__(title, list(_HINTS), f"campaign {campaign.path.name}")
        self.campaign, guard = campaign, self._guard
        self._canvas = Canvas(standings.LAYERS, standings.SHAPES, _ignore, _ignore, LOCK)
        self._results = ResultsPage(campaign, guard, self._say, self._question.ask)
        self._corporations = CorporationsPage(campaign, guard, self._say, self._question.ask)
        self._whose, self._paper = sized(w.Dropdown(), 260), w.HTML()
        self._whose.observe(guard(_ignore), "value")
        self._planet = sized(w.Text(placeholder="the scenario's name"), 220)
        self._counted: Node | None = None  # The ending that was last counted.
        self._tried: Node | None = None  # Where the game stood when counting it was last tried.
        count = primary(button("Count the result", guard(self._count), "trophy"))
        keep = button("Save for printing", guard(self._print), "print")
        self._pages = {
            "Standings": styled(w.Box([self._canvas.view]), "pb-frame"),
            "Next game": self._next_game_page(),
            "Game": w.VBox([row("Planet's name", self._planet, count), self._seated]),
            "Results": self._results.widget,
            "Sheets": w.VBox([row(self._whose, keep), self._paper]),
            "Corporations": self._corporations.widget,
        }
        notices = [self._question.widget, self._message]
        self.children = [*self._top, *notices, *self._pages.values(), self._trouble]
        if not campaign.corporations:
            self._tabs.value = "Corporations"
        self._begin()

    def __repr__(self) -> str:
        return f"<CampaignBook: {self.campaign.path.name}>"

    def _next_game_page(self) -> Any:
        guard, solo = self._guard, self.campaign.solo
        kinds = [("Person", HUMAN), *((f"Bot: {name}", name) for name in LADDER)]
        self._seats = [
            (sized(w.Dropdown(), 220), sized(w.Dropdown(options=kinds), 130))
            for _ in range(1 if solo else MOST_PLAYERS)
        ]
        printed = self._game.pack.scenarios
        fitting = [
            (s.name, id)
            for id, s in printed.items()
            if (s.endings.victory != "points" if solo else 2 in s.players)
        ]
        fitting += [] if solo else [("SAGS draft", "sags"), ("The SAGS code beside", _CODE)]
        self._scenario = sized(w.Dropdown(options=fitting), 220)
        self._code = sized(w.Text(placeholder="or a SAGS code"), 300)
        self._code.observe(guard(self._code_typed), "value")
        self._boxes = Boxes(EXPANSIONS)
        self._law = w.Checkbox(description="Law Enforcement", indent=False)
        self._handicap = w.Checkbox(True, description="Play with the handicap", indent=False)
        self._goal = sized(w.Dropdown(options=[("not rolled yet", 0), *GOALS]), 400)
        self._briefing = w.HTML()
        watched = self._goal, self._handicap, self._scenario, self._code
        for widget in (*watched, *(name for name, _ in self._seats)):
            widget.observe(guard(_ignore), "value")
        fame = row("Famous Achievement", self._goal, button("Roll", guard(self._roll), "random"))
        drafting = row("A SAGS draft may use", *self._boxes.widgets)
        return w.VBox(
            [
                *(row(f"Seat {n}", *seat) for n, seat in enumerate(self._seats, 1)),
                row("Scenario", self._scenario, *([] if solo else [self._code])),
                *([] if solo else [drafting, fame, row(self._handicap, self._law)]),
                self._briefing,
                row(primary(button("Play here", guard(self._play), "rocket"))),
            ]
        )

    @property
    def _playing(self) -> dict[str, str]:
        names = [name.value for name, _ in self._seats if name.value]
        self.campaign.briefing(names)  # It refuses a wrong line-up.
        return {name.value: kind.value for name, kind in self._seats if name.value}

    def _roll(self) -> None:
        self._goal.value = self.campaign.briefing(list(self._playing)).achievement

    def _code_typed(self, _: object) -> None:
        """The menu alone says what is played, so it follows a code as it is typed."""
        if self._code.value.strip():
            self._scenario.value = _CODE

    def _chosen_scenario(self) -> str:
        if self._scenario.value != _CODE:
            return str(self._scenario.value)
        return Blueprint.from_code(self._code.value.strip(), pack=self._game._contents).code

    def _play(self) -> None:
        playing = self._playing
        match = self.campaign.new_match(
            list(playing),
            scenario=self._chosen_scenario(),
            achievement=self._goal.value or None,
            handicap=self._handicap.value,
            expansions=self._boxes.value,
            law_enforcement=self._law.value,
            mods=self._game.mods,
        )

        def begin() -> None:
            assert self.table
            self.table._touched()  # Its Achievement is rolled, so it has begun.
            self._goal.value, self._tabs.value = 0, "Game"

        self._seat(match, list(playing.values()), begin)

    def _resume(self, kept: Kept) -> None:
        self._resume_game(kept, self._game, lambda: setattr(self._tabs, "value", "Game"))

    def _game_work(self, match: Match) -> Work:
        """A game that is over is still to be counted."""
        work, counted = super()._game_work(match), self._counted in match.line()
        waiting = ", not yet counted" if work.finished and not counted else ""
        return work._replace(about=work.about + waiting, finished=counted)

    def _count(self) -> None:
        if not self.table:
            raise Error(self._hint())
        self._tried = self.table.match.node
        result = self.campaign.record(self.table.match, planet=self._planet.value.strip() or None)
        self._say(f"Result {result.number}: {', '.join(placings(result, self.campaign.solo))}.")
        self._counted = self.table.match.node
        self._planet.value, self._tabs.value = "", "Standings"
        self.table._keeper.flush()

    def _table_changed(self, table: Table) -> None:
        """Why a game could not be counted may no longer hold once it has moved on."""
        if self._tried is not None and self._tried is not table.match.node:
            self._tried = None
            if self._tabs.value == "Game" and not self._callbacks_running:
                self._notice = ""
                self._redraw()

    def _print(self) -> None:
        if not self._whose.value:
            raise Error("No corporation has a sheet yet. Start one under Corporations.")
        name = free_name(self._whose.value, ".html")
        campaign_sheet(self.campaign, self._whose.value).save(name)
        self._say(f"Saved {name} beside this notebook. Open it in a browser to print it.")

    def _draw(self) -> None:
        page = self._tabs.value
        for name, widget in self._pages.items():
            set_visible(widget, name == page)
        set_visible(self._message, page != "Game" or bool(self._notice) or not self.table)
        names = [corporation.name for corporation in self.campaign.corporations]
        if page == "Standings":
            self._canvas.show(standings.draw(self.campaign))
        elif page == "Next game":
            self._show_briefing(names)
        elif page == "Results":
            self._results.show()
        elif page == "Corporations":
            self._corporations.show()
        elif page == "Sheets":
            offer(self._whose, names)
            whose = self._whose.value
            self._paper.value = campaign_sheet(self.campaign, whose).html if whose else ""

    def _show_briefing(self, names: list[str]) -> None:
        fresh = not any(menu.value for menu, _ in self._seats)
        for seat, (menu, _) in enumerate(self._seats):
            offer(menu, [("nobody", ""), *((name, name) for name in names)])
            if fresh and seat < len(names):
                menu.value = names[seat]
        try:
            briefing = self.campaign.briefing(
                list(self._playing),
                achievement=self._goal.value,
                scenario=self._code.value.strip() or self._scenario.value,
                mods=self._game.mods,
            )
            if not self._handicap.value:
                briefing = briefing._replace(handicaps={})
            text = str(briefing)
        except Error as error:
            text = str(error)
        self._briefing.value = f"<b>{'<br>'.join(map(escape, text.splitlines()))}</b>"

    def _hint(self) -> str:
        if self._tabs.value == "Game" and not self.table:
            return self._no_game("Seat the corporations under Next game.")
        return _HINTS[self._tabs.value]


def _ignore(*_: object) -> None:
    pass
