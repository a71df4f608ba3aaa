"""The options of Meepleship from Mars."""

import dataclasses

from pbgames.authoring import Options, option

_SWITCH = (False, True)


@dataclasses.dataclass(frozen=True, kw_only=True)
class MeepleshipOptions(Options):
    players: int = option(2, range(1, 5), "How many play.", "setup.enforcers")
    actions_per_turn: int = option(3, range(1, 10), "Actions in one turn.", "turn.actions")
    solo_turns: bool = option(
        False, _SWITCH, "A lone Enforcer takes ordinary turns, not unlimited ones.", "solo.actions"
    )
    invasion_clock: bool = option(
        False, _SWITCH, "Not in the book: Mars gains a Meeple every round.", "invasion.clock"
    )
    fight_bonus: int = option(
        10, (0, 10, 20, 30, 40, 50), "Added to every Fight roll.", "fight.destroyed"
    )
    tech_to_board: int = option(10, range(31), "Tech needed to Board a Saucer.", "board.tech")
    earth_limit: int = option(
        12, range(1, 61), "The aliens win when waves bring this many to Earth.", "end.aliens"
    )
    max_rounds: int = option(
        100, range(1, 1001), "Stop an unfinished game after this round.", "end.cap"
    )
