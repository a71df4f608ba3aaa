"""A position or a match as a still picture: what it shows as a cell's last line."""

from html import escape
from typing import Any

from pbgames import Match, State, View
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight, seat_to_act
from pbwidgets.drawing.scene import STAGE
from pbwidgets.drawing.svg import svg

_LOG_LINES = 5


def html_of(thing: Match | State | View[Any]) -> str:
    """A position shows everything, a view what its seat knows, and a match what is public."""
    lines = [repr(thing).strip("<>")]
    if isinstance(thing, Match):
        lines += [event.text for event in thing.events_for(None)[-_LOG_LINES:]]
        thing = thing.state.view(None)
    if isinstance(thing, View):
        sight = Sight(thing.position, thing.seat, acting=False)
    else:
        sight = Sight(thing, seat_to_act(thing.to_act), acting=False)
    heading, *log = map(escape, lines)
    story = "".join(f"<div>{line}</div>" for line in log)
    # Two dollar signs in a log line are money, not a formula.
    box = '<div class="tex2jax_ignore mathjax_ignore" style="max-width: 760px">'
    return f"{box}<b>{heading}</b>{picture(sight)}{story}</div>"


def picture(sight: Sight[Any]) -> str:
    board = board_for(sight.position.game)
    board.look(sight)
    return svg(board.draw(), board.shapes, STAGE, "100%")
