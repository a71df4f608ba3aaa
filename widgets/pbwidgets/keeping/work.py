"""What can be kept, and how it is described so that a person knows it again."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from pbgames import Match, State
from pbgames.core.words import count

Kind: TypeAlias = Literal[
    "match", "position", "planet", "variant", "tuned", "report", "review", "components"
]


class Work(NamedTuple):
    """`save` writes an ordinary file of the kit. `revision` changes whenever the work does.

    `about` is shown to whoever opens the notebook, so it must hold no secret.
    """

    kind: Kind
    about: str
    save: Callable[[Path], None]
    revision: object
    finished: bool = False


def match_work(match: Match) -> Work:
    line = match.line()
    over = line[-1].to_act is None
    stage = "finished" if over else f"round {line[-1].round}"
    named = [f"“{node.name}”" for node in line if node.name]
    parts = [*named[-1:], " v ".join(match.names), stage, count(len(line) - 1, "step")]
    about = f"{', '.join(parts)} of {match.game.title}"
    return Work("match", about, match.save, (match._tree.revision, match.chance), over)


def position_work(state: State) -> Work:
    who, game = " v ".join(state.names), state.game.title
    about = f"an edited position, {who}, round {state.round} of {game}"
    return Work("position", about, state.save, state)
