"""What has happened since a person last decided: the story, their gains, an offer's answer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pbgames import Event, Node
from pbgames.core.words import count
from pbwidgets.boards.base import Board
from pbwidgets.drawing.canvas import Bubble
from pbwidgets.table.host import Host


class News(NamedTuple):
    """`steps` is what the screen may say of each step so far. Those from `fresh` on are news."""

    steps: list[list[Event]]
    fresh: int
    heading: str
    bubbles: list[Bubble]


def gather(host: Host, board: Board[Any]) -> News:
    path = host.match.node.path()
    steps = host.told(path)
    decided = _last_decision(host, path)
    if decided is None or decided.to_act is None:
        # A spectator has seen each step go by. A player who has yet to decide has seen none.
        return News(steps, 0 if host.humans else len(path) - 1, "Latest", [])
    seat, fresh = decided.to_act, decided.depth + 1
    whose = f"{host.match.names[seat]}'s" if len(host.humans) > 1 else "your"
    # The first step of the news is the decision itself. An offer's answer is the next.
    replies = (event for step in steps[fresh + 1 : fresh + 2] for event in step)
    occasion = sum(map(len, steps[:fresh]))
    bubbles = [Bubble(e.text, "answer", occasion) for e in replies if e.rule in board.answers]
    before, now = (_holdings(host, board, node, seat) for node in (decided, path[-1]))
    who = f"{host.match.names[seat]}: " if len(host.humans) > 1 else ""
    for sign, tone in (("+", "gain"), ("−", "loss")):  # noqa: RUF001 (a minus sign)
        changes = _more(now, before) if tone == "gain" else _more(before, now)
        if changes:
            text = who + ", ".join(sign + each for each in changes)
            bubbles.append(Bubble(text, tone, occasion))
    return News(steps, fresh, f"Since {whose} last decision", bubbles)


def _last_decision(host: Host, path: list[Node]) -> Node | None:
    seats = [host.viewer] if host.viewer in host.humans else host.humans
    return next((node for node in reversed(path[:-1]) if node.to_act in seats), None)


def _holdings(host: Host, board: Board[Any], node: Node, seat: int) -> Mapping[str, int]:
    if host.open:
        return board.holdings(node.state, seat)
    is_private = host.viewer == seat and not host.overlooked
    knower = seat if is_private else host.knower
    return board.holdings(node.state.view(knower).position, seat)


def _more(one: Mapping[str, int], other: Mapping[str, int]) -> list[str]:
    """What `one` has more of. Anything that is unknown in either is left out."""
    gaps = {thing: one[thing] - other[thing] for thing in one if thing in other}
    return [_amount(gap, thing) for thing, gap in gaps.items() if gap > 0]


def _amount(number: int, thing: str) -> str:
    return thing.replace("{}", str(number)) if "{}" in thing else count(number, thing)
