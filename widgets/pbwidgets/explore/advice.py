"""The tab that ranks the moves of the seat to act, by play-outs on a thread."""

import threading
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Action, Node, View
from pbgames.bots import bot_names
from pbgames.bots.playing import usual_bot
from pbgames.core.words import count
from pbgames.lessons.advice import Ranked, rankings
from pbwidgets.boards.base import name_of
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import Host
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, button, raise_again, set_visible, styled
from pbwidgets.table.picker import Picker

PLAYOUTS = 40
_ABOUT = "Bots play each move to the end many times, guessing at whatever this seat cannot see."
_COVERED = "The ranking would hint at this seat's secrets. Press Peek first."


class Advice(Page):
    """Its answer belongs to one step, and is dropped when the match moves."""

    def __init__(
        self, host: Callable[[], Host], guard: Guard, play: Callable[[Sequence[Action]], None]
    ) -> None:
        self._host, self._guard, self._play = host, guard, play
        self._node: Node | None = None
        self._stop = threading.Event()
        self._stop.set()
        self.thread: threading.Thread | None = None
        self._go = button("Rank the moves", guard(self._start), "balance-scale")
        self._halt = button("Stop", guard(self.stop), "stop")
        self._by = w.Dropdown(layout={"width": "170px"}, tooltip="The bot that plays each move out")
        self._progress = w.IntProgress(max=PLAYOUTS)
        self._about = styled(w.HTML(), "pb-help")
        self._list = Picker(guard(self._pick))
        bar = styled(
            w.HBox([self._go, self._halt, self._by, self._progress, self._about]), "pb-bar"
        )
        self.widget = w.VBox([bar, self._list])

    def stop(self) -> None:
        self._stop.set()

    def show(self) -> None:
        host = self._host()
        node = host.match.node
        if node is not self._node or not self._may_ask():
            self.stop()
            self._node, self._list.html = None, ""
        working, game = not self._stop.is_set(), host.match.game
        advisers = [name for name in bot_names(game) if name in (usual_bot(game), "expert")]
        options = tuple((f"by the {name} bot", name) for name in advisers)
        if options != self._by.options:
            self._by.options, self._by.value = options, advisers[0]
        set_visible(self._by, len(advisers) > 1 and not working)
        self._go.disabled = not self._may_ask()
        set_visible(self._go, not working)
        set_visible(self._halt, working)
        set_visible(self._progress, working)
        barred = _COVERED if host.covered else "Go to a decision that you may see."
        self._about.value = _ABOUT if self._may_ask() else barred

    def _may_ask(self) -> bool:
        host = self._host()
        seat = host.match.node.to_act
        deciding = seat is not None and seat >= 0 and not host.running
        return deciding and host.may_advise and not host.covered

    def _start(self) -> None:
        self.stop()
        if self._may_ask():
            self._node, self._stop = self._host().match.node, threading.Event()
            self._progress.value = 0
            view = self._node.state.view(self._node.to_act)
            given = view, self._by.value, self._stop
            self.thread = threading.Thread(target=self._work, args=given, daemon=True)
            self.thread.start()

    def _work(self, view: View[Any], bot: str, stop: threading.Event) -> None:
        trouble: Exception | None = None
        try:
            for ranking in rankings(view, PLAYOUTS, bot=bot, cancelled=stop.is_set):
                html = _table(view, ranking, bot)
                with LOCK:
                    if self._node is not self._host().match.node:
                        break
                    if not stop.is_set():
                        self._list.html = html
                        self._progress.value += 1
        except Exception as error:
            trouble = error
        stop.set()
        if trouble:
            self._guard(raise_again)(trouble)
        with LOCK:
            self.show()

    def _pick(self, text: str, _: float) -> None:
        host = self._host()
        if host.match.node is self._node:
            self._play([host.match.game.parse_action(text)])


def _table(view: View[Any], ranking: list[Ranked], bot: str) -> str:
    game = view.game
    alone = view.position.cooperative or game.options.players == 1
    rows = []
    for place, ranked in enumerate(ranking):
        verdict = "worse" if ranked.behind.low > 0 else "not clearly worse"
        move = name_of(view.position, ranked.action)
        rows.append(
            f"<tr><th>{escape(move)}</th><td>{ranked.wins}</td>"
            f"<td>{ranked.points}</td><td>{verdict if place else '<b>best found</b>'}</td>"
            f'<td><button data-pick="{escape(str(ranked.action))}">Play</button></td></tr>'
        )
    head = ("Move", "Wins", "Final score" if alone else "Final lead", "Verdict", "")
    tried, listed = len(ranking), len(view.legal_actions())
    which = f" These are its first {tried} choices of {listed}." if listed > tried else ""
    merit = "wins" if view.position.cooperative else head[2].lower()
    method = (
        f"{count(ranking[0].wins.games, 'play-out')} of each move by the {escape(bot)} bot, "
        f"on the same luck, in order of {merit}; 95% intervals in brackets.{which}"
    )
    return (
        '<table class="pb-sheet pb-ranking">'
        f"<thead><tr>{''.join(f'<th>{h}</th>' for h in head)}</tr></thead>"
        f'<tbody>{"".join(rows)}</tbody></table><p class="pb-source">{method}</p>'
    )
