"""A game whose best play is known: each seat aims once, and scores for landing near 12."""

from pbgames.authoring import Position, Task, TurnGame, Turns, each_seat
from pbgames.core.judging.strategy import Strategy, Weights

BULL = 12


class Throws(Position):
    landed: list[int] = each_seat(0)


steps = Turns()
turn = steps.decision("turn", "Aim.")


@turn.action("aim {at}", choices=lambda state, seat: range(21))
def aim(state, seat, at):
    """Aim at a number."""
    state.landed[seat] = at
    state.push(Task("wobble", seat))


@steps.roll("wobble", range(3))
def wobble(state, seat, face):
    """The dart lands up to one away."""
    state.landed[seat] += face - 1


@steps.last_round
def one_round(state):
    """There is one round."""
    return True


class Aims(Weights, frozen=True):
    at: float = 7.0
    idle: float = 1.0


def aiming_at(number):
    return lambda view, actions, rng: actions[number]


def _decide(view, actions, rng, weights):
    return actions[min(max(round(weights.at), 0), 20)]


class Darts(TurnGame):
    id, title, position, steps = "darts", "Darts", Throws, steps
    bots = {"heuristic": aiming_at(7)}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = Strategy(_decide, Aims(), Aims(at=0), lambda state, seat: 0)

    def breakdown(self, state):
        return [{"near": 20 - abs(at - BULL)} for at in state.landed]
