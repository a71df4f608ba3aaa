"""The table's read-only parts, as HTML: the log, the seats' panels and the score sheet."""

from html import escape
from typing import Any

from pbgames import Event, Game, Match, Refusal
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
    shown = [_log_line(match.game, *line) for line in reversed(lines[-LOG_LINES:])]
    if len(lines) > LOG_LINES:
        shown.append('<p class="pb-source">Step back to read earlier lines.</p>')
    title = "<h4>Log <small>newest first; click a line for its rule</small></h4>"
    return f'{title}<div class="pb-lines-of-log">{"".join(shown)}</div>'


def _log_line(game: Game, event: Event, latest: bool) -> str:
    badge = "" if event.seat is None else markup.seat_badge(event.seat)
    rule = game.rules.get(event.rule)  # An old save may name a rule that has since gone.
    mark = markup.basis_mark(rule.basis) if rule else ""
    return (
        f'<details class="{"pb-latest" if latest else ""}"><summary>{badge}{escape(event.text)}'
        f"{mark}</summary><p>{markup.rule_text(rule) if rule else escape(event.rule)}</p></details>"
    )


def panels(match: Match, board: Board[Any]) -> str:
    def panel(seat: int, name: str) -> str:
        who = (
            "" if match.seats[seat] == HUMAN else f"<small>{escape(match.seats[seat])} bot</small>"
        )
        return (
            f"<section><h4>{markup.seat_name(seat, name)} {who}</h4>{board.panel(seat)}</section>"
        )

    return "".join(panel(seat, name) for seat, name in enumerate(match.names))


def refusal(game: Game, refused: Refusal) -> str:
    return (
        f'<div class="pb-refusal" role="alert"><b>Not allowed:</b> {escape(refused.reason)}'
        f"<p>{markup.rule_text(game.rules[refused.rule])}</p></div>"
    )


def verdict(match: Match) -> str:
    result = match.state.result()
    winners = series(match.names[seat] for seat in result.winners)
    verb = "wins" if len(result.winners) == 1 else "win"
    ending = match.game.rules.get(result.ending)
    why = f" {escape(ending.title)}." if ending else ""
    summary = result.summary or (f"{winners} {verb}." if winners else "Nobody wins.")
    return f"<b>{escape(summary)}</b>{why}"


def score_sheet(match: Match) -> str:
    result = match.state.result()
    parts = list(dict.fromkeys(part for seat in result.breakdown for part in seat))
    head = "".join(f"<th>{escape(part.capitalize())}</th>" for part in parts)
    rows = []
    for seat in sorted(
        range(len(match.names)), key=lambda s: (s not in result.winners, -result.scores[s])
    ):
        cells = "".join(f"<td>{result.breakdown[seat].get(part, 0)}</td>" for part in parts)
        star = " ★ winner" if seat in result.winners else ""
        name = markup.seat_name(seat, match.names[seat])
        rows.append(f"<tr><th>{name}{star}</th>{cells}<td><b>{result.scores[seat]}</b></td></tr>")
    return (
        f'<table class="pb-sheet"><thead><tr><th>Score sheet</th>{head}<th>Total</th></tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table>"
    )
