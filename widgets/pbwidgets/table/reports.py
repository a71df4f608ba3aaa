"""The table's read-only parts, as HTML: the log, the seats' panels and the score sheet."""

from collections.abc import Sequence
from html import escape
from typing import Any

from pbgames import Event, Game, Refusal, State
from pbgames.core.words import series
from pbwidgets import markup
from pbwidgets.boards.base import Board
from pbwidgets.table.host import HUMAN, Host

LOG_LINES = 80  # The whole log at every move would be slow. The timeline reaches the rest.


def log(host: Host) -> str:
    """Newest first. Each line opens to show its rule, with no help from the kernel."""
    match = host.match
    steps = [events for events in host.told(match.node.path()) if events]
    lines = [(event, events is steps[-1]) for events in steps for event in events]
    shown = [log_line(match.game, *line) for line in reversed(lines[-LOG_LINES:])]
    if len(lines) > LOG_LINES:
        shown.append('<p class="pb-source">Step back to read earlier lines.</p>')
    title = "<h4>Log <small>newest first; click a line for its rule</small></h4>"
    return f'{title}<div class="pb-lines-of-log">{"".join(shown)}</div>'


def log_line(game: Game, event: Event, latest: bool = False) -> str:
    badge = "" if event.seat is None else markup.seat_badge(event.seat)
    rule = game.rules.get(event.rule)  # An old save may name a rule that has since gone.
    mark = markup.rule_mark(rule) if rule else ""
    if event.override and event.rule not in game._mod_rules:
        mark = ' <b class="pb-basis" title="Here it departs from the book.">override</b>'
    return (
        f'<details class="{"pb-latest" if latest else ""}"><summary>{badge}{escape(event.text)}'
        f"{mark}</summary><p>{markup.rule_text(rule) if rule else escape(event.rule)}</p></details>"
    )


def panels(board: Board[Any], seats: Sequence[str]) -> str:
    bots = {seat: kind for seat, kind in enumerate(seats) if kind != HUMAN}

    def panel(seat: int, name: str) -> str:
        kind = bots.get(seat, "").removesuffix(" bot")
        who = f"<small>{escape(kind)} bot</small>" if kind else ""
        return (
            f"<section><h4>{markup.seat_name(seat, name)} {who}</h4>{board.panel(seat)}</section>"
        )

    names = board.sight.position.names
    return "".join(panel(seat, name) for seat, name in enumerate(names)) + board.shared_panel()


def refusal(game: Game, refused: Refusal) -> str:
    return (
        f'<div class="pb-refusal" role="alert"><b>Not allowed:</b> {escape(refused.reason)}'
        f"<p>{markup.rule_text(game.rules[refused.rule])}</p></div>"
    )


def verdict(state: State) -> str:
    result = state.result()
    winners = series(state.names[seat] for seat in result.winners)
    verb = "wins" if len(result.winners) == 1 else "win"
    ending = state.game.rules.get(result.ending)
    why = f" {escape(ending.title)}." if ending else ""
    summary = result.summary or (f"{winners} {verb}." if winners else "Nobody wins.")
    return f"<b>{escape(summary)}</b>{why}"


def score_sheet(state: State) -> str:
    """The final scores, or those of a game that stopped here."""
    over = state.to_act is None
    breakdown, scores = state.breakdown(), state.scores()
    winners = state.result().winners if over else ()
    parts = list(dict.fromkeys(part for seat in breakdown for part in seat))
    head = "".join(f"<th>{escape(part.capitalize())}</th>" for part in parts)
    rows = []
    for seat in sorted(range(len(scores)), key=lambda s: (s not in winners, -scores[s])):
        cells = "".join(f"<td>{breakdown[seat].get(part, 0)}</td>" for part in parts)
        star = " ★ winner" if seat in winners else ""
        name = markup.seat_name(seat, state.names[seat])
        rows.append(f"<tr><th>{name}{star}</th>{cells}<td><b>{scores[seat]}</b></td></tr>")
    title = "Score sheet" if over else "If it ended now"
    return (
        f'<table class="pb-sheet"><thead><tr><th>{title}</th>{head}<th>Total</th></tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table>"
    )
