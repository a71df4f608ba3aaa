"""A game on one page, to keep beside the real table."""

from html import escape

from pbgames import Error, Game
from pbgames.lessons import courses
from pbwidgets.printout import Printout

_COLUMNS = "columns: 2; column-gap: 20px; font-size: 11.5px; line-height: 1.3"


class Reference(Printout):
    """Its numbers are those of `game`, so a variant gets its own page."""

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise Error(f"A reference needs a game, such as pbgames.load(...) gives, not {game!r}.")
        topics = "".join(
            f'<div style="break-inside: avoid"><div class="pb-part">{escape(heading)}</div>'
            f"{''.join(map(_line, lines))}</div>"
            for heading, lines in courses.reference(game)
        )
        foot = (
            "Unofficial, from pbgames. † marks a stand-in or a ruling of ours: where your own copy "
            "of the game differs, it is right."
            if "†" in topics
            else "Unofficial, from pbgames. Where your rulebook differs, it is right."
        )
        if not game.package:  # A designer's own game has no other rulebook.
            foot = "From pbgames."
        head = f'<div class="pb-head">{escape(game.title)}</div>'
        body = f'{head}<div style="{_COLUMNS}">{topics}</div><small>{foot}</small>'
        super().__init__(f"{game.title} on one page", body)


def _line(text: str) -> str:
    term, colon, rest = map(escape, text.partition(": "))
    line = f"<b>{term}:</b> {rest}" if colon else term
    return f'<div style="margin: 3px 0">{line}</div>'
