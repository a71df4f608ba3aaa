"""The base game's first exercises: points, the dice, and the actions."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.lessons import scenes
from pbgames.living_planet.lessons.scenes import PACK, RED, actions_over, scene

_FACTORY, _SHIELD = PACK.buildings["oil-drill"], PACK.buildings["shock-absorber"]


def points(game: Box) -> Exercise:
    return Exercise(
        "Money and buildings",
        idea=f"You are Red, at the top right. After {game.setup.turns} turns, every "
        f"{PACK.points.money_per_point} MC of money is 1 Victory Point (VP), each building of "
        "yours scores, and resources score nothing. A turn gives you "
        f"{game.options.actions_per_turn} different actions. Subvention, under the map, pays the "
        "value of your die. To Construct, click an empty square beside your Scientist, and point "
        "at the list to read each building's VP.",
        task="It is the last turn, and Blue has 8 VP. Take your actions, press End turn, and win.",
        start=scene(
            game,
            units={"scientist1": "b17"},
            red={"mc": 21, "vibrium": 1},
            blue={"mc": 25},
            dice=(4, 5, 5, 6),
            more={"round": game.setup.turns, "order": scenes.RED_LAST},
        ),
        goal=scenes.wins,
        hint=f"A Subvention brings you to 25 MC. A Factory is {_FACTORY.points} VP, but a building "
        f"that also takes your Vibrium is {_SHIELD.points}.",
        moral="The Vibrium was worth nothing behind your screen, and a point in a building.",
        missed="You need 9 VP: take the Subvention, and turn the Vibrium into a building.",
        solution=["subvention", "construct shock-absorber at b17.3", "done", "done"],
        mistake=["subvention", "construct oil-drill 4 at b17.2", "done", "done"],
        rules=[
            *("end.turns", "score.money", "score.buildings"),
            *("action.count", "action.different", "action.subvention"),
        ],
    )


def cards(game: Box) -> Exercise:
    return Exercise(
        "Choose your die",
        idea="Nobody rolls. Each turn, everyone secretly picks a Planet card, which sets the die "
        "of their colour; a colour without a player draws one. Each of the four dice then makes "
        "every Factory with that number in white produce, whoever owns it. A played card stays out "
        "until you have used all six.",
        task="Click a card under the map, so that you are sure to produce Oil in this turn.",
        start=scene(
            game,
            *("red oil-drill 2 b01.2", "red oil-drill 4 b17.2", "red wind-turbine 6 b17.1"),
            phase="cards",
            more={"hands": [[1, 2, 3, 5, 6], *[[1, 3, 4, 5, 6]] * 3]},
        ),
        goal=lambda state: state.screens[RED]["oil"] > 0,
        until=lambda state: state.phase == "actions",
        luck=["roll green 5", "roll yellow 6"],
        others=["card 6", "order red blue green yellow"],
        hint="Point at your buildings. The Oil Drills show 2 and 4, and your 4 is spent.",
        moral="A high card makes your actions strong, but a low one may feed your Factories.",
        missed="Your die showed the number of neither Oil Drill.",
        solution=["card 2"],
        mistake=["card 6"],
        rules=["turn.cards", "turn.reveal", "turn.neutral", "production.factory"],
    )


def order(game: Box) -> Exercise:
    return Exercise(
        "The Leader orders the dice",
        idea="One player is the Leader, and puts the dice in order. Each die is then played out "
        "before the next: Production for everyone, Actions for its owner, Cataclysm. Click the "
        "dice at the top left, first to last. The list below them says what each will do.",
        task="You lead. Construct a Force Field in this turn: it takes money and 1 Electricity.",
        start=scene(
            game,
            "red wind-turbine 2 b17.1",
            units={"scientist1": "b17"},
            red={"mc": PACK.buildings["force-field"].money},
            dice=(6, 5, 2, 5),
            phase="order",
            more={"leader": RED},
        ),
        goal=lambda state: scenes.controls(state, "force-field"),
        until=lambda state: RED in state.order[: state.resolved],
        others=["done"],
        hint="The green 2 sets off your Wind Turbine. Put it before your own die.",
        moral="Going first is not always best: let the other dice fill your stores.",
        missed="Your actions came and went. Have the Electricity first, then Construct.",
        solution=["order green red blue yellow", "construct force-field at b17.3"],
        mistake=["order red green blue yellow", "construct force-field at b17.3"],
        rules=["turn.leader", "turn.order", "turn.dice"],
    )


def move(game: Box) -> Exercise:
    return Exercise(
        "Move, and take control",
        idea="A Move gives as many steps as your die shows, shared among your units. A step goes "
        "to the next hexagon, or into a building on the same one. A Scientist walks at most one "
        "hexagon; a Motorized Scientist has no limit. A building is yours while your chip or "
        "your unit is on it. Click a unit, then each lit place in turn.",
        task="Nobody controls the Mycelium Farm on B01. Take it over in this turn.",
        start=scene(
            game,
            "nobody mycelium-farm 4 b01.1",
            units={"scientist1": "b18", "motorized1": "b18"},
            dice=(3, 5, 5, 6),
        ),
        goal=lambda state: scenes.controls(state, "mycelium-farm"),
        until=actions_over,
        hint="B01 is two hexagons away, and entering is a third step. Send the vehicle.",
        moral="It is yours for as long as the unit stays. A chip would set the unit free.",
        missed="The Motorized Scientist needs all three steps, and you may Move only once.",
        solution=[f"move motorized1 to {place}" for place in ("b17", "b01", "b01.1")],
        mistake=["move scientist1 to b17", "move scientist1 to b01"],
        rules=["move.points", "move.step", "move.scientist", "building.control"],
    )


def explore(game: Box) -> Exercise:
    return Exercise(
        "Explore",
        idea="Explore draws as many hexagons as your die shows. You may place one beside your "
        "unit, which steps onto it. It must touch at least two hexagons, desert to desert and "
        "mountain to mountain. Click Explore, pick a hexagon under the map, turn it with R, and "
        "click a gap.",
        task="The planet has no Iron yet. Add a hexagon with an Iron square.",
        start=scene(game, dice=(3, 5, 5, 6)),
        goal=lambda state: any(tile.entry.shows("iron") for tile in state.planet.tiles.values()),
        until=lambda state: actions_over(state) or bool(state.hex_deck.bottom),
        luck=["draw b05", "draw b10", "draw b03"],
        hint="Point at the drawn hexagons to read them. B10 has no desert edge, so try B03.",
        moral="Look at a hexagon's cataclysms too, before you settle on it.",
        missed="Of the two hexagons with Iron, only B03 fits.",
        solution=["explore with scientist1", "place b03 at -1,0"],
        mistake=["explore with scientist1", "place b10 at 1,-1"],
        rules=["explore.draw", "explore.gap", "explore.landscape"],
    )


def construct(game: Box) -> Exercise:
    return Exercise(
        "Build a Factory",
        idea=f"An Oil Drill costs {_FACTORY.money} MC. A Factory needs a square that shows its "
        "resource, in a hexagon where you have a unit. You choose its number, up to the value of "
        "your die, and it comes with one of your chips. Click the square, the Factory, then the "
        "number.",
        task="Build a Factory that still produces in this turn. Then press End turn.",
        start=scene(
            game, units={"scientist1": "b17"}, red={"mc": _FACTORY.money}, dice=(4, 5, 3, 6)
        ),
        goal=lambda state: any(
            state.screens[RED][state.buildings[site].entry.resource]
            for site in state.controlled(RED, "factory")
        ),
        others=["done"],
        hint="Your own 4 has already produced. Which dice are still to come, at the top left?",
        moral="The green 3 paid you at once. Cards that others have yet to play tell you more.",
        missed="No later die showed your Factory's number.",
        solution=["construct oil-drill 3 at b17.2", "done", "done"],
        mistake=["construct oil-drill 4 at b17.2", "done", "done"],
        rules=["construct.square", "construct.tile", "construct.cost", "construct.enter"],
    )


def trade(game: Box) -> Exercise:
    market = PACK.market
    return Exercise(
        "Trade, and the crash",
        idea="A Trade draws as many market cards as your die shows, and you must apply one. Then "
        f"sell up to that many of one resource, or buy up to {market.most_bought}. A price that "
        f"would pass {market.highest} crashes, and everyone must sell all they hold of it for "
        "next to nothing. Click Trade, a card, then a lot.",
        task=f"Turn your 3 Oil into {3 * market.highest} MC.",
        start=scene(
            game, red={"oil": 3}, dice=(3, 5, 5, 6), more={"prices.oil": market.highest - 2}
        ),
        goal=lambda state: state.money(RED) >= 3 * market.highest,
        until=lambda state: actions_over(state) or not state.screens[RED]["oil"],
        luck=["draw oil+3", "draw iron-1", "draw oil+2"],
        hint=f"Oil stands at {market.highest - 2}. The biggest rise is too big.",
        moral="The whole lot sold at the top, and only then did the price fall.",
        missed=f"Raise Oil to exactly {market.highest}, then sell all three together.",
        solution=["trade", "apply oil+2", "sell 3 oil"],
        mistake=["trade", "apply oil+3"],
        rules=["trade.cards", "trade.lots", "trade.price", "market.crash"],
    )
