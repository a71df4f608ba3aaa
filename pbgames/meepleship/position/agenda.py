"""The order of a round. A file holds no agenda, since it follows from whose turn it is."""

import functools

from pbgames.authoring import Task, moments

DUE = ("meeples", "fight", "search")  # The steps that chance plays.

task = functools.cache(Task)  # There are few tasks, and finding one is quicker than making it.


@functools.cache
def from_turn(seat: int, players: int) -> tuple[Task, ...]:
    """The rest of the round, from a decision in this seat's turn."""
    turn = (Task("turn", seat), Task("penalty", seat), Task(moments.TURN_END, seat))
    if seat + 1 < players:
        return (*turn, Task("begin turn", seat + 1))
    return (*turn, Task("clock"), Task(moments.ROUND_END), Task("next round"))
