"""What an Enforcer can do, and what chance can."""

from typing import Self

from pbgames.authoring import Action


class Move(Action, frozen=True):
    form = "move {area}"
    area: str


class Teleport(Action, frozen=True):
    form = "teleport {area}"
    area: str


class Fight(Action, frozen=True):
    """`discarding` gives up the Fight bonus to be rid of a Set-Back."""

    form = "fight[ {discarding}]"
    discarding: bool = False


class Search(Action, frozen=True):
    form = "search"


class Activate(Action, frozen=True):
    form = "activate"


class Board(Action, frozen=True):
    form = "board"


class Discard(Action, frozen=True):
    """Spend actions to be rid of a Set-Back."""

    form = "discard"


class HyperAction(Action, frozen=True):
    form = "hyper-action"


class Laser(Action, frozen=True):
    form = "laser"


class Reroll(Action, frozen=True):
    """Play Luck on the roll just seen."""

    form = "reroll"


class Keep(Action, frozen=True):
    """Accept the roll just seen, and save the Luck card."""

    form = "keep"


class End(Action, frozen=True):
    form = "end"


class Roll(Action, frozen=True):
    form = "roll {face}"
    face: int

    def canonical(self) -> Self:
        return self if self.face else type(self)(100)  # The die shows 100 as 00.


class Draw(Action, frozen=True):
    form = "draw {card}"
    card: str


KINDS = (
    *(Move, Teleport, Fight, Search, Activate, Board, Discard, HyperAction, Laser),
    *(Reroll, Keep, End, Roll, Draw),
)

# Made once, since actions are listed at every step.
FIGHT, FIGHT_DISCARDING = Fight(), Fight(discarding=True)
SEARCH, ACTIVATE, BOARD, DISCARD = Search(), Activate(), Board(), Discard()
HYPER_ACTION, LASER, KEEP, REROLL, END = HyperAction(), Laser(), Keep(), Reroll(), End()
