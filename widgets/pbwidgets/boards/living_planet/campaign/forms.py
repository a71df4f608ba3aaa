"""The pages of the campaign book on which something is typed in."""

import datetime
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Error
from pbgames.core.data.spelling import fold
from pbgames.living_planet import Campaign
from pbgames.living_planet.campaign.ranking import LOST, MOST_PLAYERS, WON
from pbgames.living_planet.campaign.records import each_once
from pbgames.living_planet.rules.achievements import ACHIEVEMENTS
from pbwidgets.boards.living_planet.campaign.sheet import placings
from pbwidgets.desk import row, sized
from pbwidgets.table.parts import Guard, button, offer, set_visible
from pbwidgets.table.question import Ask

GOALS = [(f"{roll}: {goal}", roll) for roll, goal in ACHIEVEMENTS.items()]
_ANOTHER = "Fill the form in to save another."


def primary(widget: Any) -> Any:
    widget.button_style = "primary"
    return widget


def _table(heads: list[str], rows: list[list[object]]) -> str:
    head = "".join(f"<th>{text}</th>" for text in heads)
    body = "".join(f"<tr>{''.join(f'<td>{escape(str(c))}</td>' for c in r)}</tr>" for r in rows)
    return f'<table class="pb-sheet pb-list-table"><thead><tr>{head}</tr></thead>{body}</table>'


class CorporationsPage:
    hint = "Start a sheet for each corporation. One that has a paper sheet brings its total along."

    def __init__(self, campaign: Campaign, guard: Guard, say: Any, ask: Ask) -> None:
        self._campaign, self._say, self._ask = campaign, say, ask
        self._which = sized(w.Dropdown(), 260)
        self._which.observe(guard(self._fill), "value")
        self._name, self._player = (sized(w.Text(), 170) for _ in range(2))
        self._trophies = sized(w.IntText(), 70)
        self._list = w.HTML()
        self._saved = ""  # What was said of the save that has just emptied the form.
        save = primary(button("Save the corporation", guard(self._save), "check"))
        fields = "Corporation", self._name, "Player", self._player, "Paper Trophies", self._trophies
        self._remove = button("Remove this corporation", guard(self._delete), "trash")
        self.widget = w.VBox([row(self._which, save, self._remove), row(*fields), self._list])

    def show(self) -> None:
        heads, totals = self._campaign.corporations, self._campaign.standings()
        offer(
            self._which, [("A new corporation", ""), *((f"Amend {c.name}", c.name) for c in heads)]
        )
        set_visible(self._remove, bool(self._which.value))
        rows: list[list[object]] = [[c.name, c.player, c.created, totals[c.name]] for c in heads]
        self._list.value = _table(["Corporation", "Player", "Created", "Trophies"], rows)

    def _fill(self, _: object = None) -> None:
        heads = {c.name: (c.name, c.player, c.trophies) for c in self._campaign.corporations}
        held = heads.get(self._which.value, ("", "", 0))
        self._name.value, self._player.value, self._trophies.value = held
        self._saved = ""

    def _save(self) -> None:
        name, player, trophies = self._name.value, self._player.value, self._trophies.value
        if self._saved and not (name or player or trophies):  # The second half of a double click.
            self._say(f"{self._saved} {_ANOTHER}")
            return
        if not name.strip():
            raise Error("Give the corporation a name.")
        if self._which.value:
            self._campaign.amend(self._which.value, name=name, player=player, trophies=trophies)
        else:
            self._campaign.join(name, player, trophies=trophies)
        self._which.value = ""
        self._fill()
        self._saved = f"Saved {name}."
        self._say(self._saved)

    def _delete(self) -> None:
        def remove() -> None:
            self._campaign.leave(name)
            self._say(f"Removed {name}.")
            self._which.value = ""
            self._fill()

        if name := self._which.value:
            stays = "Its rivals keep their Trophies, and it stays in their results as a guest."
            self._ask(f"This removes the sheet of {name} for good. {stays}", "Remove it", remove)


class ResultsPage:
    hint = "Type in a game from a real table, or choose a result to correct. Ties share a rank."

    def __init__(self, campaign: Campaign, guard: Guard, say: Any, ask: Ask) -> None:
        self._campaign, self._say, self._ask = campaign, say, ask
        self._which = sized(w.Dropdown(), 260)
        self._which.observe(guard(self._fill), "value")
        self._planet = sized(w.Text(), 170)
        self._date = sized(w.DatePicker(), 140)
        self._code = sized(w.Text(placeholder="if it was a SAGS planet"), 300)
        self._about = sized(w.Text(placeholder="optional"), 500)
        self._goal = sized(w.Dropdown(options=[("none", 0), *GOALS]), 400)
        places = [(f"Rank {n}", n) for n in range(1, MOST_PLAYERS + 1)]
        ranks = [("Won", WON), ("Lost", LOST)] if campaign.solo else places
        self._seats = [
            (
                sized(w.Combobox(placeholder="corporation"), 220),
                sized(w.Dropdown(options=ranks), 90),
                w.Checkbox(description="claimed the Achievement", indent=False),
                w.Checkbox(description="guest, with no sheet here", indent=False),
            )
            for _ in range(1 if campaign.solo else MOST_PLAYERS)
        ]
        self._remove = button("Remove this result", guard(self._delete), "trash")
        self._list = w.HTML()
        save = primary(button("Save the result", guard(self._save), "check"))
        self.widget = w.VBox(
            [
                row(self._which, save, self._remove),
                row("Planet", self._planet, "Date", self._date, "Code", self._code),
                *(row(*seat[: 2 if campaign.solo else None]) for seat in self._seats),
                *([] if campaign.solo else [row("Famous Achievement", self._goal)]),
                row("Description", self._about),
                self._list,
            ]
        )
        self._fill()

    def show(self) -> None:
        campaign = self._campaign
        results, names = campaign.results[::-1], [c.name for c in campaign.corporations]
        earlier = ((f"Correct {r.number}: {r.planet}", r.number) for r in results)
        offer(self._which, [("A new result", 0), *earlier])
        set_visible(self._remove, bool(self._which.value))
        for name, *_ in self._seats:
            name.options = names
        rows: list[list[object]] = [
            [r.number, r.date, r.planet, ", ".join(placings(r, campaign.solo)), r.achiever]
            for r in results
        ]
        self._list.value = _table(["No.", "Date", "Planet", "Ranking", "Achievement"], rows)

    def _fill(self, _: object = None) -> None:
        old = {result.number: result for result in self._campaign.results}.get(self._which.value)
        self._planet.value, self._code.value = (old.planet, old.code) if old else ("", "")
        self._about.value, self._goal.value = (old.description, old.achievement) if old else ("", 0)
        self._date.value = old.date if old else datetime.date.today()
        self._guests = old.guests if old else ()
        self._saved = ""  # What was said of the save that has just emptied the form.
        ranked = list(old.ranks.items()) if old else []
        for seat, (name, rank, claimed, guest) in enumerate(self._seats):
            name.value, rank.value = ranked[seat] if seat < len(ranked) else ("", seat + 1)
            claimed.value = bool(old and name.value and name.value == old.achiever)
            guest.value = bool(old and name.value in old.guests)

    def _save(self) -> None:
        seats = [[part.value for part in seat] for seat in self._seats if fold(seat[0].value)]
        if self._saved and not (seats or self._planet.value):  # The second half of a double click.
            self._say(f"{self._saved} {_ANOTHER}")
            return
        each_once(name for name, *_ in seats)
        sheets = {fold(corporation.name) for corporation in self._campaign.corporations}
        for name, _, _, guest in seats:
            if guest and fold(name) in sheets and name not in self._guests:
                raise Error(f"{name} has a sheet here, and as a guest would gain no Trophies.")
        achievers = [name for name, _, claimed, _ in seats if claimed]
        if achievers[1:]:
            raise Error("Only the first corporation to reach the Achievement claims it.")
        if not self._planet.value.strip():
            raise Error("Give the planet a name. After a SAGS game, the Best Corporation chooses.")
        fields: dict[str, Any] = {
            "ranks": {name: rank for name, rank, _, _ in seats},
            "planet": self._planet.value,
            "date": str(self._date.value or datetime.date.today()),
            "code": self._code.value.strip(),
            "achievement": self._goal.value,
            "achiever": "".join(achievers),
            "guests": [name for name, _, _, guest in seats if guest],
            "description": self._about.value,
        }
        number, campaign = self._which.value, self._campaign
        result = campaign.correct(number, **fields) if number else campaign.enter(**fields)
        self._which.value = 0
        self._fill()
        self._saved = f"Saved {result.planet}: {', '.join(placings(result, campaign.solo))}."
        self._say(self._saved)

    def _delete(self) -> None:
        def remove() -> None:
            self._campaign.remove(number)
            self._say(f"Removed result {number}.")
            self._which.value = 0
            self._fill()

        if number := self._which.value:
            question = (
                f"This takes result {number}, {self._planet.value}, off every sheet for good."
            )
            self._ask(question, "Remove it", remove)
