"""Exercises on the other players: the station, the objectives, and who wins."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.lessons.scenes import (
    lay,
    lines,
    offered,
    table,
    tile_down,
)
from pbgames.planet_unknown.rules.scoring import contest

_MEGACITY = 9
_FULL = """
    #####Bb##### ###WwCcEe### ##RwwtTc~e## #rrRbBtwWCc# #.tTbcCw.Ee# WwEeeWrRtTbB
    wWrRCwrbBtcC #Ee.cwWbCcE# #ewWwRrT.te# ##TtBbrRwW## ###WwcCEe### #####Tt#####
"""


def station(game: Box) -> Exercise:
    return Exercise(
        "The commander",
        idea="The tiles lie in a turning station with six depots. Each round begins with the "
        "commander turning it as they like, which settles everyone's two tiles. Then all play at "
        "once, and the role passes to the left. Click a slice of the ring to bring it to you.",
        task="You are the commander. Complete row 2 in this round.",
        start=table(game, "I2-bc at D2 turned 270", steps={"civ": 1, "biomass": 1}),
        goal=lambda state: "2" in lines(state),
        until=lambda state: state.phase != "station" and tile_down(state),
        hint="Four squares in a line are missing. Find the long straight tile on the outer ring.",
        moral="As commander, look too at what your choice hands to the others.",
        missed="Only the straight tile of four squares fills F2 to I2.",
        solution=["station 3", "place I4-tb at F2"],
        mistake=["station 0", "place I3-ce at G2 turned 90"],
        rules=["round.commander", "round.station", "round.together"],
    )


def objective(game: Box) -> Exercise:
    medals = game.pack.medals
    laid = ("I4-ce at D2", "I2-tb at C3 turned 270", "I4-bc at B4")
    start = table(game, *laid, steps={"civ": 1, "biomass": 2, "tech": 1})
    lay(start, 1, ["U5-ce at F2", "I2-bc at G1", "I3-tb at G4"])
    start.players[1].tracks.update(civ=2, biomass=2, tech=1)
    start.objectives = (_MEGACITY, 19, 26)
    return Exercise(
        "Objectives",
        idea="An objective lies between each pair of neighbours; two players share three. At the "
        f"end the better planet gets {medals.objective_win} medals, or each gets "
        f"{medals.objective_tie} in a tie. They are at the bottom left: point at one to read it. "
        "Click Blue's name to see that planet, and your own to come back.",
        task="The first objective is for the largest civ area. Take the lead from Blue.",
        start=offered(start, "I2-ce", "Z5-tb"),
        goal=lambda state: contest(state, 0, _MEGACITY, [1]) == medals.objective_win,
        until=tile_down,
        hint="Blue's area has 4 squares. You have two areas of 2, and E3 lies between them.",
        moral=f"Five squares to four, and {medals.objective_win} medals change hands if it lasts.",
        missed="Only your largest area counts. A civ square at E3 joins your two into one.",
        solution=["place I2-ce at E3 turned 270"],
        mistake=["place I2-ce at D5"],
        rules=["score.objectives", "objective.largest-area"],
    )


def last_round(game: Box) -> Exercise:
    start = table(game, steps={"civ": 11, "water": 13, "biomass": 4, "rover": 8, "tech": 5})
    red, blue = start.players
    red.planet = Planet.from_rows(_FULL.split())
    # One more gap, in a row and a column that have one already.
    blue.planet = Planet.from_rows(_FULL.replace("#.tTb", "#.t.b").split())
    blue.tracks = {**red.tracks, "biomass": 5, "tech": 6}
    blue.lifepods, start.round = 1, 27
    return Exercise(
        "The last round",
        idea="If either tile fits, you must place one. If neither does, you take one just for its "
        "two resources: water then needs no ice, and energy repeats the other resource. That "
        "round is the last, as is one that empties a depot. A tie goes to the planet with fewer "
        "uncovered squares, then with fewer meteorites.",
        task="Neither tile fits, and Blue is 3 medals ahead. Win the game.",
        start=offered(start, "I2-ew", "Z5-tb", "T4-ce", "I4-ce"),
        goal=lambda state: state.to_act is None and state.result().winners == (0,),
        hint="Count what each tile's two steps would add. Blue has one more gap than you.",
        moral="Two steps of water drew level, and your planet has fewer gaps. Now for a game.",
        missed="Tech and biomass add 2 medals. Water twice adds 3, and you would win the tie.",
        solution=["take I2-ew"],
        mistake=["take Z5-tb", "advance tech"],
        rules=["tile.no-fit", "end.no-fit", "end.depot", "score.tie"],
    )
