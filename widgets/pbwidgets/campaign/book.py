"""The campaign book: standings, sheets, the next game and the results, over one file."""

from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error
from pbgames.living_planet import Campaign
from pbgames.living_planet.campaign.ranking import MOST_PLAYERS
from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.pack import EXPANSIONS
from pbwidgets.campaign import standings
from pbwidgets.campaign.forms import GOALS, CorporationsPage, ResultsPage, primary
from pbwidgets.campaign.sheet import campaign_sheet, placings
from pbwidgets.desk import Desk, free_name, offer, row, sized
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.sags.editor import Boxes
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, set_visible, styled

_HINTS = {
    "Standings": "Point at a planet for its result, or at a corporation to pick out its line.",
    "Next game": "Seat the corporations. Then play here, or play at a real table and type it in.",
    "Game": "When the game is over, name the planet and count the result.",
    "Results": ResultsPage.hint,
    "Sheets": "Each corporation's own sheet, with blank sections for games played elsewhere.",
    "Corporations": CorporationsPage.hint,
}


class CampaignBook(Desk):
    """Everything about a `Campaign`, by mouse. `table` is the game in progress, if any."""

    def __init__(self, campaign: Campaign) -> None:
        if not isinstance(campaign, Campaign):
            raise Error(f"Expected a campaign, such as Campaign('ours.json'), not {campaign!r}.")
        super().__init__("Solo campaign" if campaign.solo else "Campaign", list(_HINTS))
        self.campaign, guard = campaign, self._guard
        self._canvas = Canvas(standings.LAYERS, standings.SHAPES, _ignore, _ignore, LOCK)
        self._results = ResultsPage(campaign, guard, self._say)
        self._corporations = CorporationsPage(campaign, guard, self._say)
        self._whose, self._paper = sized(w.Dropdown(), 260), w.HTML()
        self._whose.observe(guard(_ignore), "value")
        self._planet = sized(w.Text(placeholder="the scenario's name"), 220)
        self._counted = self._warned = False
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
        self.children = [*self._top, self._message, *self._pages.values(), self._trouble]
        if not campaign.corporations:
            self._tabs.value = "Corporations"
        guard(_ignore)()

    def __repr__(self) -> str:
        return f"<CampaignBook: {self.campaign.path.name}>"

    def _next_game_page(self) -> Any:
        guard, solo = self._guard, self.campaign.solo
        kinds = [("Person", HUMAN), ("Bot", "heuristic")]
        self._seats = [
            (sized(w.Dropdown(), 220), sized(w.Dropdown(options=kinds), 90))
            for _ in range(1 if solo else MOST_PLAYERS)
        ]
        printed = LivingPlanet().pack.scenarios
        fitting = [
            (s.name, id)
            for id, s in printed.items()
            if (s.endings.victory != "points" if solo else 2 in s.players)
        ]
        fitting += [] if solo else [("SAGS draft", "sags")]
        self._scenario = sized(w.Dropdown(options=fitting), 220)
        self._code = sized(w.Text(placeholder="or a SAGS code"), 300)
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

    def _play(self) -> None:
        playing = self._playing
        if self.table and not self._counted and not self._warned:
            self._warned = True
            self._say("The last game has not been counted. Press again to drop it.")
            return
        match = self.campaign.new_match(
            list(playing),
            scenario=self._code.value.strip() or self._scenario.value,
            achievement=self._goal.value or None,
            handicap=self._handicap.value,
            expansions=self._boxes.value,
            law_enforcement=self._law.value,
        )
        self._seat(match, list(playing.values()))
        self._counted = self._warned = False
        self._goal.value, self._tabs.value = 0, "Game"

    def _count(self) -> None:
        if not self.table:
            raise Error("No game has begun. Start one under Next game.")
        result = self.campaign.record(self.table.match, planet=self._planet.value.strip() or None)
        self._say(f"Result {result.number}: {', '.join(placings(result, self.campaign.solo))}.")
        self._counted, self._planet.value, self._tabs.value = True, "", "Standings"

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
        set_visible(self._message, page != "Game" or bool(self._notice))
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
            )
            if not self._handicap.value:
                briefing = briefing._replace(handicaps={})
            text = str(briefing)
        except Error as error:
            text = str(error)
        self._briefing.value = f"<b>{'<br>'.join(map(escape, text.splitlines()))}</b>"

    def _hint(self) -> str:
        return _HINTS[self._tabs.value]


def _ignore(*_: object) -> None:
    pass
