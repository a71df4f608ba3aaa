"""The table's read-only parts, as HTML: a line of the log, the seats' panels, the score sheet."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from pbgames import Event, Game, Refusal, State
from pbgames.core.words import series
from pbwidgets import markup
from pbwidgets.boards.base import Board
from pbwidgets.table.host import HUMAN


def log_line(game: Game, event: Event, key: str = "") -> str:
    badge = "" if event.seat is None else markup.seat_badge(event.seat)
    rule = game.rules.get(event.rule)  # An old save may name a rule that has since gone.
    mark = markup.rule_mark(rule) if rule else ""
    if event.override and event.rule not in game._mod_rules:
        mark = ' <b class="pb-basis" title="Here it departs from the book.">override</b>'
    return (
        f'<details data-line="{key}"><summary>{badge}{escape(event.text)}'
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


def narrow_score_sheet(state: State) -> str:
    """The final scores with a column for each seat, to stand beside the board."""
    breakdown, winners = state.breakdown(), state.result().winners
    seats = range(len(breakdown))

    def row(title: str, cells: Iterable[object]) -> str:
        return f"<tr><th>{title}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    named = (
        f'<th aria-label="{escape(state.names[seat])}">{markup.seat_badge(seat)}</th>'
        for seat in seats
    )
    parts = dict.fromkeys(part for seat in breakdown for part in seat)
    rows = [row(escape(p.capitalize()), (seat.get(p, 0) for seat in breakdown)) for p in parts]
    rows.append(row("<b>Total</b>", (f"<b>{score}</b>" for score in state.scores())))
    if winners:
        rows.append(row("Winner", ("★" if seat in winners else "" for seat in seats)))
    return (
        f'<table class="pb-sheet"><thead><tr><th>Score sheet</th>{"".join(named)}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def in_words(board: Board[Any]) -> str:
    sections = (
        f"<section><h4>{escape(heading)}</h4>"
        f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul></section>"
        for heading, lines in board.in_words().items()
        if lines
    )
    return f'<div class="pb-words">{"".join(sections)}</div>'
