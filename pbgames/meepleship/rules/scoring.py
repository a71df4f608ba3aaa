"""Points, and the hero."""

from pbgames.authoring import NUMBER, Result, hook, series
from pbgames.meepleship.position.state import Position


@hook("score.tech", NUMBER)
def tech(state: Position, seat: int) -> int:
    return state.enforcers[seat].tech


@hook("score.cards", NUMBER)
def cards(state: Position, seat: int) -> int:
    return sum(state.game.points[card] for card in state.enforcers[seat].cards)


@hook("score.set-backs", NUMBER)
def set_backs(state: Position, seat: int) -> int:
    return state.enforcers[seat].set_backs * state.game.points["set-back"]


PARTS = {"tech": tech, "cards": cards, "set-backs": set_backs}
ENDINGS = {
    "end.team": "Earth is clear. The timers go off, and the Meepleship is no more!",
    "end.aliens": "Earth falls to the Meeples. Everyone loses.",
    "end.cap": "The game has run too long, and is stopped unfinished.",
}


def breakdown(state: Position) -> list[dict[str, int]]:
    return [{name: part(state, seat) for name, part in PARTS.items()} for seat in state.seats]


def result(state: Position) -> Result:
    """The winners are the heroes of a team victory. Any other ending has none."""
    assert state.ending is not None
    scores, won = state.scores(), state.ending == "end.team"
    heroes = tuple(seat for seat, score in enumerate(scores) if won and score == max(scores))
    return Result(scores, heroes, state.breakdown(), state.ending, state.ending != "end.cap")


def narrate(state: Position) -> None:
    final = state.result()
    if final.ending in ENDINGS:  # A mod's ending has told itself.
        state.tell(final.ending, ENDINGS[final.ending])
    if not final.winners:
        return
    for seat, parts in enumerate(final.breakdown):
        for name, points in parts.items():
            if points and name in PARTS:
                state.tell(PARTS[name].rule, f"scores {points} for {name}.", seat)
    heroes = series(state.names[seat] for seat in final.winners)
    if final.ending not in ENDINGS:
        state.tell(final.ending, f"The game is won by {heroes}.")
    elif len(final.winners) == 1:
        state.tell("score.hero", f"{heroes} is the hero, with {max(final.scores)}.")
    else:
        state.tell("score.tie", f"{heroes} are the heroes, with {max(final.scores)} each.")
