"""Exercises on Planet Industria."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pieces import amount
from pbgames.living_planet.lessons.scenes import MAP, PACK, RED, actions_over, scene

_PIPES, _OIL = PACK.pipelines, PACK.resources["oil"].price


def pipeline(game: Box) -> Exercise:
    medium, long = (amount(_PIPES.sizes[s].cost, _PIPES.paid_in) for s in ("medium", "long"))
    return Exercise(
        "Pipelines",
        idea="A Pipeline takes no action, but needs your unit in a hexagon that it lies on. It "
        "joins two Factories that differ in owner, resource and number; when either makes its "
        f"resource, both owners get 1 of it. A small or medium one costs {medium} and a long one "
        f"{long}, but your first small one in a turn is free. Click one building, then the other.",
        task="Get Oil from one of Blue's Drills in this turn: lay a Pipeline, and End turn.",
        start=scene(
            game.variant(scenario="industria"),
            *("red wind-turbine 3 b17.1", "blue oil-drill 3 b17.2", "blue oil-drill 2 b01.2"),
            units={"scientist1": "b17"},
            red={"iron": 1},
            dice=(4, 5, 2, 6),
        ),
        goal=lambda state: bool(state.pipelines and state.screens[RED]["oil"]),
        others=["done"],
        hint="The nearer Drill has the same number as your Wind Turbine. Try the one on B01.",
        moral="Blue lost nothing and was not asked, but will now share your Electricity.",
        missed="Connect your Wind Turbine to the Oil Drill 2 before the green 2 is played.",
        solution=["connect b01.2 to b17.1", "done"],
        mistake=["connect b17.1 to b17.2"],
        rules=[
            *("pipeline.lay", "pipeline.cost", "pipeline.route"),
            *("pipeline.limit", "pipeline.factories", "pipeline.share"),
        ],
    )


def refinery(game: Box) -> Exercise:
    build = ["construct oil-refinery at b17.3", "done"]
    sell = ["trade", "apply iron+1", "sell 2 oil"]
    return Exercise(
        "Refineries",
        idea="An Oil Refinery doubles the price at which you sell Oil, but works and scores only "
        "while a Pipeline joins it to an Oil Factory. A Foundry does the same for Vibrium, and a "
        "Lab for Mycelium. Joined to Iron, a Pipeline Factory lays free Pipelines; joined to "
        "Electricity, a Storage Unit makes more of it.",
        task=f"You have 2 Oil, and no Iron for a Pipeline. Hold {4 * _OIL} MC in this turn.",
        start=scene(
            game.variant(scenario="industria"),
            "red oil-drill 5 b01.2",
            units={"scientist1": "b17"},
            red={"mc": PACK.buildings["oil-refinery"].money, "oil": 2},
            dice=(2, 6, 6, 6),
        ),
        goal=lambda state: state.money(RED) >= 4 * _OIL,
        until=lambda state: actions_over(state) or not state.screens[RED]["oil"],
        luck=["draw iron+1", "draw vibrium-1"],
        hint="Build on the square nearest to your Drill, so that the free small Pipeline reaches.",
        moral="Construct, connect, then Trade. The Pipeline took neither of your actions.",
        missed="The Refinery must be connected before you sell.",
        solution=[*build, "connect b01.2 to b17.3", *sell],
        mistake=[*build, *sell],
        rules=[
            *("building.refinery", "pipeline.ends"),
            *("building.pipeline-factory", "building.storage"),
        ],
    )


def deal(game: Box) -> Exercise:
    sell = ["trade", "apply iron+1", "sell 4 oil"]
    return Exercise(
        "Deals, and the Warehouse",
        idea="On Industria you may swap money and resources: press Offer. Three more buildings "
        "need no Pipeline. A Warehouse lets you sell any amount, whatever your die. On its "
        "number, a Garage brings in a Motorized Scientist, and a Recycling Station makes an "
        "earlier die produce again for you.",
        task=f"Your die is a mere 1, and Blue has Iron to spare. Hold {4 * _OIL} MC in this turn.",
        start=scene(
            game.variant(scenario="industria"),
            units={"scientist1": "b01"},
            red={"mc": PACK.buildings["warehouse"].money, "oil": 6},
            blue={"iron": 3},
            dice=(1, 6, 6, 6),
        ),
        goal=lambda state: state.money(RED) >= 4 * _OIL,
        until=lambda state: (
            actions_over(state) or ("trade" in state.taken and state.task.step == "act")
        ),
        luck=["draw iron+1"],
        hint="A Warehouse takes 1 Iron. Blue wants a profit: offer 2 Oil for it.",
        moral="Buying the Iron would have used up your one Trade. A deal takes no action.",
        missed="Get the Iron from Blue, Construct a Warehouse, and only then Trade four Oil.",
        solution=["offer blue 2oil for 1iron", "construct warehouse at b01.1", "done", *sell],
        mistake=sell,
        rules=["deal.offer", "building.warehouse", "building.garage", "building.recycling"],
    )


def salt(game: Box) -> Exercise:
    walk = "move scientist1 to salt-lake"
    return Exercise(
        "The Salt Lake",
        idea="Three hexagons have places that work while your unit stands on them. Forgotten "
        "Spaceports give free chips and Scientists, and Crystal Mines any resource. When a salt "
        "area's number (top right) comes up it gains a token (lower left), and pays its own tokens "
        "times all those on the lake.",
        task="Move onto a salt area, and End turn. Earn at least 20 MC before the next turn.",
        start=scene(
            game.variant(scenario="industria"),
            hexagons={**MAP, "salt-lake": (-1, 0, 0)},
            dice=(2, 1, 4, 1),
            more={"salt": {"salt-lake.1": 1, "salt-lake.2": 2, "salt-lake.3": 4}},
        ),
        goal=lambda state: state.money(RED) >= 20,
        others=["done"],
        hint="The richest area pays only on a 6. Which dice are still to come?",
        moral="Three tokens, times eight on the lake. They stay, so the next 4 pays more.",
        missed="Only the area numbered 4 has its die still to come.",
        solution=[walk, f"{walk}.2", "done"],
        mistake=[walk, f"{walk}.3", "done"],
        rules=["hexagon.salt", "hexagon.forgotten", "hexagon.crystal"],
    )
