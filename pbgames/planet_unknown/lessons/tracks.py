"""Exercises on what the tracks give."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.lessons.scenes import (
    lines,
    offered,
    step,
    table,
    turn_over,
)


def synergy(game: Box) -> Exercise:
    start = table(game, "I4-ew at D2", "I2-ce at F3", steps={"civ": 1, "water": 2, "tech": 1})
    return Exercise(
        "Synergy",
        idea="A tracker claims whatever its new space shows. A star in a circle is a synergy "
        "boost: advance any tracker a step, and claim that space too. A boost to water needs no "
        "ice. To spend one, click a lit track.",
        task="With one tile, get water and civ each one step higher.",
        start=offered(start, "I2-tb", "F5-rt"),
        goal=lambda state: step(state, "water") >= 3 and step(state, "civ") >= 2,
        until=turn_over,
        hint="Tech's next space is a boost, and so is water's. Which should you boost first?",
        moral="One boost led to another. Look a space ahead on every track before you choose.",
        missed="Spend the first boost on water: its next space gives a second boost, for civ.",
        solution=["place I2-tb at G3", "advance tech", "boost water", "boost civ"],
        mistake=["place I2-tb at G3", "advance biomass", "boost civ"],
        rules=["track.synergy", "round.effects"],
    )


def patch(game: Box) -> Exercise:
    laid = ("I4-ce at D2", "I4-tb at E3", "I2-ce at I2")
    start = table(game, *laid, steps={"civ": 1, "biomass": 2, "tech": 1})
    return Exercise(
        "Patches",
        idea="A green square on the biomass track gives a patch: one square of biomass, placed at "
        "once by the same rules as a tile. It advances nothing. No tile is that small.",
        task="Complete row 2.",
        start=offered(start, "I2-bc", "F5-ce"),
        goal=lambda state: "2" in lines(state),
        until=turn_over,
        hint="Lay the tile with biomass anywhere, advance biomass, and click the hole at H2.",
        moral="Patches mend holes, and one hole spoils both a row and a column.",
        missed="Only a patch fits H2, and the next step of biomass gives one.",
        solution=["place I2-bc at F4", "advance biomass", "patch H2"],
        mistake=["place I2-bc at F4", "advance civ", "patch F1"],
        rules=["patch.gain", "patch.place"],
    )


def meteorite(game: Box) -> Exercise:
    medals = game.pack.medals
    return Exercise(
        "Meteorites",
        idea="A tile with a meteor symbol brings a meteorite, and its row and column cannot score "
        "while it lies there. Rovers clear them. The first step of the rover track gives a "
        "rover, which starts on any square of the tile that you have just placed.",
        task="Both tiles bring a meteorite. Place one, and collect it in the same turn.",
        start=offered(table(game, "I4-ce at D2", steps={"civ": 2}), "I3-rt*", "U5-tb*"),
        goal=lambda state: state.players[0].meteorites,
        until=turn_over,
        hint="Take the tile with the rover icon, advance rover, and click the meteorite.",
        moral=f"Every {game.options.meteorites_per_set} that you collect score "
        f"{medals.meteorite_set}. The real gain is the row and column set free.",
        missed="Take the tile with the rover icon, and start the rover on the meteorite itself.",
        solution=["place I3-rt* at E4", "advance rover", "deploy E5"],
        mistake=["place I3-rt* at E4", "advance tech", "deploy E4"],
        rules=["tile.meteorite", "rover.deploy", "score.meteorites"],
    )


def drive(game: Box) -> Exercise:
    medals = game.pack.medals
    laid = ("I4-ce* at E2", "I2-tb at D2", "I2-bc at I2", "I2-rt at G3")
    start = table(game, *laid, rover="G3", steps={"civ": 2, "biomass": 2, "rover": 3})
    return Exercise(
        "Driving",
        idea="A number on the rover track is movement: steps up, down, left or right, over tiles "
        "or bare ground, shared among your rovers and lost if not used this turn. A rover collects "
        f"what it drives onto, and each lifepod scores {medals.lifepod}. Click a lit square to "
        "drive there.",
        task="Row 2 is full, but does not score. Make it score, and rescue a lifepod too.",
        start=offered(start, "V3-rt", "Z5-ce"),
        goal=lambda state: "2" in lines(state) and state.players[0].lifepods,
        until=turn_over,
        hint="Lay the rover tile clear of H3 and advance rover. Then drive by H3 to H2.",
        moral="Two steps, two medals. Fetch lifepods before you need their squares for tiles.",
        missed="You need the rover tile, and both steps: to the lifepod, then to the meteorite.",
        solution=["place V3-rt at F4", "advance rover", "move G3 H3", "move H3 H2"],
        mistake=["place V3-rt at F4", "advance rover", "move G3 H2"],
        rules=["rover.movement", "rover.move", "rover.collect", "score.lifepods"],
    )


def tech(game: Box) -> Exercise:
    start = table(game, "I4-tb at D2", "V3-tb at G3", steps={"biomass": 2, "tech": 2})
    return Exercise(
        "Techs",
        idea="Each L on the tech track unlocks one of your corporation's techs, at once and for "
        "good. Point at the badges under the tracks to read them. With L1, your tiles and patches "
        "need not touch earlier ones.",
        task="Cover a square of row 12, at the far end of the planet, in this turn.",
        start=offered(start, "I2-tb", "U5-bc"),
        goal=lambda state: (
            state.players[0].planet.covered & state.players[0].planet.board.rows[-1].squares
        ),
        until=turn_over,
        hint="The small tile gives both L1 and a patch. Unlock the tech before placing the patch.",
        moral="You choose the order of all that a tile sets off, and the order can matter.",
        missed="Take the tile with tech, and advance tech before you place the patch.",
        solution=["place I2-tb at D3", "advance tech", "patch F12"],
        mistake=["place I2-tb at D3", "advance biomass", "patch F12"],
        rules=["tech.unlock", "tech.free-placement"],
    )


def civ_card(game: Box) -> Exercise:
    start = table(
        game, "I4-ce at D2", "I2-rt at E3", rover="E3", steps={"civ": 2, "rover": 1, "tech": 1}
    )
    start.civ_decks = ((4, 6, 7), *start.civ_decks[1:])
    return Exercise(
        "Civ cards",
        idea="A numbered card on the civ track earns a civ card of that rank. Once everyone's tile "
        "is down, you look through that deck and keep one. An Immediate card acts now. An End "
        "Game card stays face down, and scores at the end.",
        task="Neither tile has a rover icon. Rescue a lifepod in this round all the same.",
        start=offered(start, "I2-bc", "U5-ew"),
        goal=lambda state: state.players[0].lifepods,
        hint="Advance civ, and wait for Blue. Keep the card that gives movement, and drive to H3.",
        moral="Cards do not come back, so the first to reach a rank has the widest choice.",
        missed="Advance civ to earn a card, and keep the one that gives rover movement.",
        solution=[
            *("place I2-bc at D3", "advance civ", "keep 4"),
            *("move E3 F3", "move F3 G3", "move G3 H3"),
        ],
        mistake=["place I2-bc at D3", "advance civ", "keep 7"],
        rules=["civ.milestone", "civ.choose"],
    )
