"""Exercises in getting about, among planets that move."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.orbits import Space, planets_of
from pbgames.escape_velocity.lessons.scenes import PACK, last_turn, ready, red
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.arranging import agenda_from

_HYDROGEN, _ION = PACK.drives["hydrogen"], PACK.drives["ion"]


def _arrived(state: Position) -> bool:
    """Whether Red has one colonist in space, and that one in orbit round their destination."""
    flying = [shuttle for shuttle in red(state).shuttles if shuttle.colonist]
    return len(flying) == 1 and state.body_at(flying[0].space) == flying[0].colonist


def _on_course(state: Position) -> bool:
    """Whether shuttle 1 has moved to where its next move can end at Earth."""
    space, sky = red(state).shuttles[0].space, state.game.orbits.later(state.sky, 1)
    assert space
    path = state.game.orbits.path(
        state.game.drives[red(state).drive], space, sky["earth"], planets_of(sky), 0
    )
    return state.round > 1 and bool(path)


def intercept(game: Box) -> Exercise:
    state = last_turn(game, "launch")
    state.sky = {**state.sky, "earth": Space(4, 0), "mars": Space(10, 8)}
    red(state).put(1, Shuttle(None, Space(7, 2), ("earth", "earth")))
    state.agenda = agenda_from(state, 0, "move")
    return Exercise(
        "Planets do not wait",
        idea="After all turns, every planet moves one space counter-clockwise, with the shuttles "
        f"in orbit round it. Then each shuttle flies along the links: {_HYDROGEN.move} steps with "
        f"your {_HYDROGEN.name}. On the map, your shuttle has a gold ring, and the small +1 on "
        "the blue ring is where Earth will be when you next fly.",
        task="Earth is too far for this move. Click a lit space from which your next move can "
        "reach it.",
        start=ready(state),
        goal=_on_course,
        hint=f"Aim at the blue +1, not at Earth. End within {_HYDROGEN.move} links of it.",
        moral="Earth will come round to meet you. Always aim at where a planet is going to be.",
        missed="By your next move Earth will have gone on to the blue +1, out of your reach.",
        solution=["fly 1 to 6:1"],
        mistake=["fly 1 to 7:0"],
        rules=["move.planets", "move.shuttles", "move.drive", "move.behind"],
    )


def drive(game: Box) -> Exercise:
    state = last_turn(game, "research")
    state.row = ("booster", "depot", "factory", "prospector")
    red(state).put(1, Shuttle(None, Space(7, 3), (), "mars"))
    state.sky = {**state.sky, "mars": Space(10, 2)}
    return Exercise(
        "Research",
        idea="Research takes one of the pale face-up cards (lower right) into your hand. Then you "
        "may do one more thing: draw from the deck, take the top discard, or move one space along "
        "the track of drives under the cards. A new drive applies at once to all your shuttles.",
        task=f"After this turn, Mars will be {_ION.move} steps from your shuttle (upper left of "
        "the map). Reach it in this round.",
        start=ready(state),
        goal=_arrived,
        hint=f"Take any card, click the {_ION.name}, and press End turn. Then click Mars.",
        moral="You can deliver on your next turn. Two drives are faster still, but the Solar Sail "
        "crawls beyond Mars, and the Fusion Rocket cannot fly near Earth.",
        missed=f"The {_HYDROGEN.name} has only {_HYDROGEN.move} steps. Use your option on a drive.",
        solution=["take booster", "refit ion", "done", "fly 1 to 10:3"],
        mistake=["take booster", "draw", "done", "fly 1 to 10:3"],
        rules=["research.take", "research.option", "research.drive", "move.sail", "move.fusion"],
    )


def assist(game: Box) -> Exercise:
    state = last_turn(game, "launch", waiting=["mercury", "mars", "belt"])
    red(state).drive = "ion"
    state.sky = {**state.sky, "earth": Space(4, 2), "venus": Space(2, 1), "mercury": Space(0, 0)}
    return Exercise(
        "A launch window",
        idea="Flying through a planet's space gives one more step: a gravity assist. So a trip is "
        f"short when the planets line up. Your {_ION.name} has {_ION.move} steps. Look at the "
        "middle of the map, and picture each planet one space further counter-clockwise.",
        task="Launch just one of the waiting colonists, press End turn, and fly them to their "
        "destination in this same round.",
        start=ready(state),
        goal=_arrived,
        hint="Mercury is four rings in from Earth, and Venus is about to lie between them.",
        moral="Venus gave the fourth step. Mars and the Belt pay more, but take several rounds.",
        missed="Only Mercury is in reach, by way of Venus.",
        solution=["launch 1 with mercury", "done", "fly 1 to 0:1"],
        mistake=["launch 1 with mars", "done", "done"],
        rules=["move.assist", "move.planets", "move.behind"],
    )
