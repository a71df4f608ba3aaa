"""Whose decision it is, what is asked, and the buttons that go with it."""

import enum
from html import escape
from operator import attrgetter
from typing import Any

from pbgames import CHANCE
from pbwidgets import markup
from pbwidgets.boards.base import Board, Control
from pbwidgets.table import reports
from pbwidgets.table.host import Host


class Command(enum.Enum):
    """The targets of the table's own buttons."""

    UNDO = enum.auto()
    RUN = enum.auto()
    STOP = enum.auto()
    ROLL = enum.auto()
    TAKE_SCREEN = enum.auto()
    PEEK = enum.auto()
    READ = enum.auto()
    PUT_AWAY = enum.auto()
    HINT = enum.auto()
    FOLLOW_HINT = enum.auto()
    NEXT = enum.auto()
    NEXT_LESSON = enum.auto()
    MOVES = enum.auto()
    REVIEW = enum.auto()


STEPPED_BACK = "You stepped back: a move starts a new line. "


def describe(host: Host, board: Board[Any]) -> tuple[str, str, list[Control]]:
    """The prompt as HTML, a hint as text, and the buttons."""
    match = host.match
    seat, state = match.node.to_act, match.state
    # It is always there, so that no other button moves into its place between two clicks.
    undo = [Control("Undo", Command.UNDO, "undo", "u", enabled=bool(host.last_decision()))]
    if seat is None:
        return reports.verdict(state), "", undo
    who = "<b>Chance</b>" if seat == CHANCE else markup.seat_name(seat, match.names[seat])
    if host.running:
        busy = "is thinking…" if seat in host.bots else "is to act. Replaying…"
        return f"{who} {busy}", "", [Control("Cancel", Command.STOP, "pause")]
    if host.look and host.reading:
        done = Control("Put it away", Command.PUT_AWAY, "eye-slash", primary=True)
        return escape(host.look.text), "Put it away before the others look back.", [done]
    if host.look:
        show = Control("Show it", Command.READ, "eye", primary=True)
        return escape(host.look.cover or ""), "Everyone else, look away.", [show, *undo]
    asked = board.sight.position.prompt  # The whole position's might tell of a secret.
    if seat == CHANCE:
        roll = Control("At random", Command.ROLL, "random", primary=True)
        if board.offers_luck:
            return escape(asked), board.hint(), [roll, *undo]
        odds = [Control(f"{board.outcome(a)} ({p:.0%})", a) for a, p in state.chance_outcomes()]
        hint = "Choose the outcome, or leave it to luck."
        return escape(asked), hint, [roll, *undo, *odds]
    if seat in host.bots:
        hint = "A bot plays this seat. Let it go on from here, or step to a decision of your own."
        return (
            f"{who} is to act.",
            hint,
            [Control("Play on", Command.RUN, "play", primary=True), *undo],
        )
    if host.hand_over is not None:
        ready = Control("I have the screen", Command.TAKE_SCREEN, "eye", primary=True)
        hint = "What comes next is secret. Everyone else, look away."
        return f"Pass the screen to {who}", hint, [ready, *undo]
    controls = [*board.controls(), Control("Moves", Command.MOVES, "list", "m"), *undo]
    if host.shared and not state.private_decision and host.hides_something:
        label, icon = ("Peek", "eye") if host.overlooked else ("Cover", "eye-slash")
        controls.insert(0, Control(label, Command.PEEK, icon))
    hint = board.hint()
    if match.node.onward and match.node.parent:
        hint = STEPPED_BACK + hint
    if host.must_cover(state, attrgetter("prompt")):
        asked = "Press Peek to read what is asked."
    return f"{who} {escape(asked)}", hint, controls
