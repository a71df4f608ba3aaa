"""The tab that reviews a finished game: its costliest decisions, each beside the expert's line."""

import threading
from collections.abc import Callable
from html import escape

import ipywidgets as w

from pbgames import CHANCE, Error, Match, Node
from pbgames.bots import get_bot
from pbgames.bots.playing import decide
from pbgames.core.words import count
from pbgames.lessons import coaching
from pbgames.lessons.coaching import Coaching, Slip
from pbwidgets.boards.base import name_of
from pbwidgets.explore.comparison import Comparison
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import Host
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, button, raise_again, set_visible, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.progress import Progress

TITLE = "Review my game"
WORKERS = -1
_ABOUT = "Finds the decisions that cost most, judged by what you knew at the time."
_UNFINISHED = "Play to the end of the game first."
_FOLLOWED = 12  # Steps of the expert's line that are laid out.


class Coach(Page):
    """Its findings stay while the match is stepped through, until another review is begun."""

    def __init__(
        self,
        host: Callable[[], Host],
        guard: Guard,
        touched: Callable[[], None],
        reveal: Callable[[str], None],
    ) -> None:
        self._host, self._guard, self._touched, self._reveal = host, guard, touched, reveal
        self._match: Match | None = None
        self._end: Node | None = None  # Of the line that was reviewed.
        self._reviewed = 0  # The seat.
        self._found: Coaching | None = None
        self._opened: int | None = None
        self._working = False
        self.thread: threading.Thread | None = None
        self._go = button("Review", guard(self.start), "graduation-cap", "Begin the review")
        self._seat = w.Dropdown(tooltip="Whose decisions")
        self._about = styled(w.HTML(), "pb-help")
        self._progress = Progress(guard)
        self._list = styled(Picker(guard(lambda row, _: self._open(int(row)))), "pb-review")
        self._lines = Comparison(host, guard)
        self._bar = styled(w.HBox([self._go, self._seat, self._about]), "pb-bar")
        self.widget = w.VBox([self._bar, self._progress.widget, self._list, self._lines.widget])

    def stop(self) -> None:
        self._progress.cancel.set()

    def start(self) -> None:
        self.show()
        line, seat = self._host().match.line(), self._seat.value
        is_done = self._found and (self._end, self._reviewed) == (line[-1], seat)
        if self._working or is_done or line[-1].to_act is not None:
            return
        self._end, self._reviewed, self._found, self._opened = line[-1], seat, None, None
        self._working = True
        self._progress.begin()
        self.thread = threading.Thread(target=self._work, args=(line, seat), daemon=True)
        self.thread.start()

    def _work(self, line: list[Node], seat: int) -> None:
        cancel, advance = self._progress.cancel, self._progress.advance
        try:
            found = coaching.coach(line, seat, workers=WORKERS, cancel=cancel, progress=advance)
        except Exception as error:
            self._working = False
            self._guard(raise_again)(error)
            return
        with LOCK:
            self._working = False
            is_current = self._end is line[-1] and not found.stopped
            self._found = found if is_current else None
            if found.stopped and not cancel.is_set():
                self._guard(raise_again)(Error(f"The review stopped, since {found.stopped}"))
            self.show()
            self._reveal("pb-review")

    def show(self) -> None:
        host = self._host()
        match = host.match
        if match is not self._match:
            self._match, self._end, self._found, self._opened = match, None, None, None
            seats = host.humans or range(len(match.names))
            self._seat.options = [(match.names[seat], seat) for seat in seats]
            self._seat.index = 0
        is_over = match.line()[-1].to_act is None
        self._go.disabled = not is_over
        self._about.value = _ABOUT if is_over else _UNFINISHED
        set_visible(self._seat, len(self._seat.options) > 1)
        is_done = self._found and self._end is match.line()[-1] and len(self._seat.options) == 1
        set_visible(self._bar, not (self._working or is_done))
        self._progress.show(self._working)
        self._list.html = _table(self._found, self._opened) if self._found else ""
        set_visible(self._lines.widget, self._opened is not None)
        if self._opened is not None:
            self._lines.show()

    def _open(self, row: int) -> None:
        """Go to that decision, with the expert's move laid out as a second line."""
        if not (self._found and self._end):
            return
        host, slip = self._host(), self._found.slips[row]
        assert slip.step.parent
        host.goto(slip.step.parent)
        other = _follow(host.match, slip, self._found.bot)
        host.goto(self._end)  # So that the timeline keeps to the game that was played.
        host.goto(slip.step.parent)
        self._touched()
        self._reveal("pb-pair")
        self._lines.choose(self._end, other, steps=1)
        self._opened = row


def _follow(match: Match, slip: Slip, name: str) -> Node:
    """The bot's move, and a little of how it would go on in every seat."""
    match.play(slip.better)
    match.node.name = match.node.name or f"The {name}'s line"
    bot = get_bot(match.game, name)
    for _ in range(_FOLLOWED):
        if match.node.to_act is None:
            break
        if match.node.to_act == CHANCE:
            match.roll()
        else:
            match.play(decide(bot, match.node, match.seed))
    return match.node


def _table(found: Coaching, opened: int | None) -> str:
    bot = escape(found.bot)
    agreed = f"The {bot} bot would have played as you did at {found.decisions - found.differed}"
    summary = f"<p role='status'>{agreed} of your {count(found.decisions, 'decision')}."
    if not found.slips:
        return f"{summary} No other was found to cost anything.</p>"
    if not any(slip.cost.clear for slip in found.slips):
        summary += " No other clearly cost anything. These came nearest."
    is_team = found.slips[0].cost.share
    head = ("Round", "You played", f"The {bot} plays", "Cost", "Verdict", "Both lines")
    rows = (_row(row, slip, row == opened) for row, slip in enumerate(found.slips))
    measure = "the team's chance of winning" if is_team else "your final lead"
    method = (
        f"The cost is what it took from {measure}, with a 95% interval. The {bot} played each pair "
        f"of moves to the end {found.slips[0].cost.games} times, guessing at what you could not "
        "see, and with fresh luck."
    )
    return (
        f'{summary}</p><table class="pb-sheet pb-slips"><thead><tr>'
        f"{''.join(f'<th>{each}</th>' for each in head)}</tr></thead>"
        f'<tbody>{"".join(rows)}</tbody></table><p class="pb-source">{method}</p>'
    )


def _row(row: int, slip: Slip, is_open: bool) -> str:
    before, cost = slip.step.parent, slip.cost
    assert before and slip.step.action
    position = before.state.view(before.to_act).position
    low, mean, high = (
        cost.figure(x).removeprefix("+") for x in (cost.low, cost.estimate, cost.high)
    )
    cells = (
        escape(name_of(position, slip.step.action)),
        escape(name_of(position, slip.better)),
        f"{mean}{'%' if cost.share else ''} ({low} to {high})",
        "<b>a clear loss</b>" if cost.clear else "may be luck",
        f'<button data-pick="{row}" aria-label="Show round {before.round}">Show</button>',
    )
    chosen = ' class="pb-chosen"' if is_open else ""
    joined = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr data-pick="{row}"{chosen}><th>{before.round}</th>{joined}</tr>'
