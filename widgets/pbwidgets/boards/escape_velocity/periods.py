"""The board's periods beside those of the real solar system."""

import math

from pbgames import Game, State
from pbgames.escape_velocity import Planner
from pbwidgets.boards.escape_velocity import art
from pbwidgets.drawing import palette as p


class PeriodChart:
    """Shows itself as bars in a notebook, with no kernel needed, and as a table in plain text."""

    def __init__(self, source: Game | State) -> None:
        self.periods = Planner(source).periods()

    def __repr__(self) -> str:
        head = f"{'in rounds':10}{'year':>6}{'real':>7}{'error':>7}{'alignment':>11}{'real':>7}"
        rows = [
            f"{body.title():10}{board:6}{real:7.2f}{board / real - 1:+7.0%}"
            + (f"{synodic:11.2f}{true:7.2f}" if math.isfinite(synodic + true) else "")
            for body, board, real, synodic, true in self.periods
        ]
        return "\n".join([head, *rows])

    def _repr_html_(self) -> str:
        longest = max((n for row in self.periods for n in row[1:] if math.isfinite(n)), default=1)

        def bars(body: str, board: float, real: float) -> str:
            if not math.isfinite(board + real):
                return ""
            error = round(100 * (board / real - 1))
            return "".join(
                f'<div><span style="display:inline-block;height:9px;margin-right:6px;'
                f'width:{220 * value / longest:.0f}px;background:{fill}"></span>{label}</div>'
                for value, fill, label in (
                    (board, art.colour_of(body), f"board {board:.1f} ({error:+}%)"),
                    (real, p.LINE, f"real {real:.1f}"),
                )
            )

        rows = [("", "<b>Year, in rounds</b>", "<b>Between alignments with Earth</b>")]
        rows += [
            (f"<b>{body.title()}</b>", bars(body, board, real), bars(body, synodic, true))
            for body, board, real, synodic, true in self.periods
        ]
        lines = "".join(
            f'<div style="padding:4px 0"><span style="display:inline-block;width:70px;'
            f'vertical-align:top">{name}</span><div style="display:inline-block;width:350px">'
            f'{year}</div><div style="display:inline-block">{alignment}</div></div>'
            for name, year, alignment in rows
        )
        look = f"background:{p.SPACE};color:{p.TEXT};padding:12px 16px;font-size:12px"
        return f'<div style="{look};max-width:928px">{lines}</div>'
