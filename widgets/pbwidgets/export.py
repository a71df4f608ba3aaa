"""A match as one HTML file, for someone with no Python and no internet."""

import base64
import dataclasses
import gzip
import json
from collections import defaultdict
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from pbgames import Error, Event, Match, Node
from pbgames.core.data.files import FilePath, write_text
from pbgames.core.play.events import narrate
from pbwidgets import markup
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Sight, seat_to_act
from pbwidgets.drawing.scene import STAGE
from pbwidgets.drawing.svg import elements, framed, still_layers
from pbwidgets.style import CSS
from pbwidgets.table import reports

_PAGE = Template(Path(__file__).with_suffix(".html").read_text("utf-8"))


def export_html(
    match: Match, path: FilePath, *, seat: int | None = None, secrets: bool = False
) -> None:
    """Write the current line, with a slider and the log.

    The file holds only what a spectator may know, or `seat`; with `secrets=True`, everything.
    """
    if not isinstance(match, Match):
        raise Error(f"Expected a match, such as table.match, not {match!r}.")
    game, line = match.game, match.line()
    game.check_seat(seat)
    # Most of a picture is the same as the last, so each piece is stored once and numbered.
    pieces: dict[str, int] = defaultdict(lambda: len(pieces))
    layers: dict[tuple[int, ...], int] = defaultdict(lambda: len(layers))
    board, steps = board_for(game), []
    several = board.has_seat_boards and game.options.players > 1

    def picture(sight: Sight[Any]) -> list[int]:
        board.look(sight)
        drawn = (elements(layer, board.shapes) for layer in still_layers(board.draw()))
        return [layers[tuple(pieces[piece] for piece in layer)] for layer in drawn]

    for node, told in zip(line, _logs(line, seat, secrets), strict=True):
        state = node.state
        position = state if secrets else state.view(seat).position
        # A spectator looks over the shoulder of whoever is to act, and sees no more for that.
        follows = seat is None and (secrets or several)
        eyes = seat_to_act(node.to_act) if follows else seat
        sight = Sight(position, eyes, False, overlooked=follows and not secrets)
        steps.append(
            {
                "all": picture(dataclasses.replace(sight, everyone=True)) if several else None,
                "layers": picture(sight),
                "panels": pieces[reports.panels(board, match.seats)],
                "round": node.round,
                "head": _heading(match, node),
                "log": [reports.log_line(game, event) for event in told],
            }
        )
    data = json.dumps({"pieces": list(pieces), "layers": list(layers), "steps": steps})
    whose = "a spectator" if seat is None else match.names[seat]
    page = _PAGE.substitute(
        title=escape(f"{game.title}: {' v '.join(match.names)}"),
        about=escape("with every secret shown" if secrets else f"as {whose} saw it"),
        css=CSS,
        board=framed("", STAGE, "100%"),
        last=len(line) - 1,
        data=base64.b64encode(gzip.compress(data.encode(), 6, mtime=0)).decode(),
    )
    write_text(path, page)


def _logs(line: list[Node], seat: int | None, secrets: bool) -> list[list[Event]]:
    events = [event for node in line for event in node.events]
    told = iter(events if secrets else narrate(events, seat))
    return [[event for _ in node.events if (event := next(told))] for node in line]


def _heading(match: Match, node: Node) -> str:
    if node.to_act is None:
        head = f"{reports.verdict(node.state)}{reports.score_sheet(node.state)}"
    elif (seat := seat_to_act(node.to_act)) is None:
        head = "Chance is to act."
    else:
        head = f"{markup.seat_name(seat, match.names[seat])} is to act."
    if node.name or node.note:
        head += f" <b>{escape(str(node.name))}</b> <i>{escape(str(node.note))}</i>"
    return head
