"""Exercises on where a tile goes."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.lessons.scenes import lines, offered, step, table, tile_down, turn_over


def first_tile(game: Box) -> Exercise:
    return Exercise(
        "Your first tile",
        idea="Each round you take one of the two tiles that face you, and lay it on your planet. "
        "The first must touch the planet's edge. A tile has two resource icons, and each moves "
        "that tracker a step up your corporation's tracks, on the right. Click a tile under the "
        "station, then a square with a dot, then a lit track. Point at anything to read about it.",
        task="Place your first tile, so that your civ and biomass trackers both advance.",
        start=offered(table(game), "I2-rt", "I4-bc"),
        goal=lambda state: step(state, "civ") and step(state, "biomass"),
        until=turn_over,
        hint="Match the icons on the tiles with those at the foot of the tracks: the long tile.",
        moral="One tile, two steps, in the order that you like. That is a whole turn.",
        missed="That tile has rover and tech. The other has civ and biomass.",
        solution=["place I4-bc at D2", "advance civ"],
        mistake=["place I4-bc at G6"],
        rules=["tile.take", "placement.edge", "track.advance"],
    )


def rows(game: Box) -> Exercise:
    laid = ("I3-tb at E2 turned 90", "I4-ce at E3", "I2-ce at I2")
    steps = {"civ": 2, "water": 1, "tech": 1}
    return Exercise(
        "Rows and columns",
        idea="The most medals wins. At the end, each row and column with no gap scores the medal "
        "beside it. Every tile after the first must share a side with an earlier one, and may "
        "not overlap it or hang off the planet. Terrains need not match. Turn the tile in hand "
        "with Rotate (R), and turn it over with Flip (F).",
        task="Complete rows 1 and 2 with one tile.",
        start=offered(table(game, *laid, steps=steps), "I2-tb", "S4-bc"),
        goal=lambda state: lines(state) >= {"1", "2"},
        until=tile_down,
        hint="The gap is the large tile's mirror image: pick that tile, and press Flip.",
        moral="Both medals have turned solid gold. The long lines in the middle pay most.",
        missed="A gap is left. The large tile fits it exactly, once it is flipped.",
        solution=["place S4-bc at H2 flipped"],
        mistake=["place I2-tb at F1 turned 270"],
        rules=["score.planet", "placement.adjacent", "placement.overlap", "tile.orientation"],
    )


def water(game: Box) -> Exercise:
    start = table(game, "I4-bc at F2", steps={"civ": 1, "water": 1, "biomass": 1})
    return Exercise(
        "Water needs ice",
        idea="Tracks score too: each is worth the highest medal that its tracker has reached. "
        "Water pays best, but a tile's water advances only if one of its water squares covers "
        "ice, the pale squares with a snowflake.",
        task="Advance water to its first medal.",
        start=offered(start, "I3-wr", "F5-ce"),
        goal=lambda state: step(state, "water") >= 2,
        until=turn_over,
        hint="Lay a blue square of the small tile on F3 or I3. Then click the water track.",
        moral="One water square on ice is enough, and more give no more. Keep ice for water.",
        missed="No water square lay on ice. The tile's other terrain does not count.",
        solution=["place I3-wr at F4 turned 180", "advance water"],
        mistake=["place I3-wr at G3 turned 270", "deploy F3"],
        rules=["water.ice", "score.tracks"],
    )


def energy(game: Box) -> Exercise:
    start = table(game, "I4-ce at D2", "I2-tb at H2 turned 270", steps={"civ": 1, "biomass": 1})
    pods = start.players[0].planet.lifepods
    return Exercise(
        "Energy",
        idea="Energy, the yellow terrain, has no track. It advances any one terrain that touches "
        "its area: all the energy squares joined to it, old ones included. Mind the lifepods: "
        "you may build over one, or over a rover, but that destroys it.",
        task="Neither tile has tech. Advance tech anyway, and spare the lifepod at H3.",
        start=offered(start, "I2-ce", "U5-ew"),
        goal=lambda state: step(state, "tech") and state.players[0].planet.lifepods == pods,
        until=lambda state: turn_over(state) or state.players[0].planet.lifepods != pods,
        hint="The energy at F2 and G2 touches tech. Join yours to it, then click the tech track.",
        moral="A long energy area reaches many terrains, and so gives a choice every time.",
        missed="Join your energy to F2 or G2, keep off the lifepods, and spend it on tech.",
        solution=["place I2-ce at G4 turned 180", "energy tech"],
        mistake=["place I2-ce at D3", "energy tech"],
        rules=["energy.area", "placement.destroy"],
    )
