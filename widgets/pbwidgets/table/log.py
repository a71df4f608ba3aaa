"""The log beside the board. Each line opens to show its rule, and points to its place."""

from collections.abc import Callable
from html import escape
from typing import Any

from pbgames import Event, Game
from pbwidgets.drawing.feed import Feed
from pbwidgets.drawing.scripts import script
from pbwidgets.table import reports
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.news import News

_EARLIER = 60  # Lines before the news. The timeline reaches the rest.


class Log(Feed):
    """`point` is told of the line under the pointer or the keyboard's focus, and then of None."""

    _esm = script("drawing/js/feed.js", "table/js/log.js")

    def __init__(self, point: Callable[[Event | None], None]) -> None:
        super().__init__(self._pointed, LOCK)
        self._point = point
        self._events: dict[str, Event] = {}
        self.add_class("pb-log")

    def show(self, game: Game, news: News) -> None:
        # Keyed by line and not by step, which would tell how long another's sealed turn was.
        events = (event for step in news.steps for event in step)
        lines = [(str(number), event) for number, event in enumerate(events)]
        old = sum(map(len, news.steps[: news.fresh]))
        earlier, fresh = lines[:old], lines[old:]
        rows = []
        if len(earlier) > _EARLIER:
            rows.append('<p class="pb-source">Earlier lines are left out.</p>')
        earlier = earlier[-_EARLIER:]
        rows += [reports.log_line(game, event, key) for key, event in earlier]
        rows.append(f'<h4 class="pb-since">{escape(news.heading)}</h4>')
        rows += [reports.log_line(game, event, key) for key, event in fresh]
        if changes := [bubble for bubble in news.bubbles if bubble.tone != "answer"]:
            told = (f'<b class="pb-{each.tone}">{escape(each.text)}</b>' for each in changes)
            rows.append(f'<p class="pb-tally">{" ".join(told)}</p>')
        self._events = dict([*earlier, *fresh])
        self.feed({"rows": rows})

    def _pointed(self, message: dict[str, Any]) -> None:
        self._point(self._events.get(message["line"]))
