"""The base game's later exercises: cataclysms, and what a corporation does about them."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pieces import amount
from pbgames.living_planet.lessons.scenes import PACK, RED, RED_LAST, actions_over, scene
from pbgames.living_planet.position.state import Position

_PRICES = PACK.prices
_ON_B17 = ("red wind-turbine 6 b17.1", "red oil-drill 6 b17.2")


def _unharmed(state: Position) -> bool:
    units = state.units[RED].values()
    return {"b17.1", "b17.2"} <= set(state.chips) and all(unit.active for unit in units)


def cataclysm(game: Box) -> Exercise:
    return Exercise(
        "The planet strikes back",
        idea="A hexagon shows its cataclysms, each with a die: R1 is the red 1. When that very "
        "die comes up, units in the open are wounded, and each building there loses its chip or "
        "has its unit wounded; with neither, it is destroyed. A Protective building shields all "
        "your buildings from one type, and the units inside them.",
        task="The blue 4 will bring a Tornado to B17. Get past it with no chip lost and nobody "
        "wounded.",
        start=scene(
            game,
            *_ON_B17,
            units={"scientist1": "b17"},
            red={"mc": PACK.buildings["force-field"].money, "electricity": 1},
            dice=(3, 4, 5, 5),
        ),
        goal=lambda state: (state.resolved > 1 or state.round > 2) and _unharmed(state),
        until=lambda state: not _unharmed(state),
        others=["done"],
        hint="A Force Field stops Tornadoes, but not for a unit in the open. Then End turn.",
        moral="One Force Field covers your buildings on the whole planet.",
        missed="The buildings need a Force Field, and the Scientist must be indoors or away.",
        solution=["construct force-field at b17.3", "move scientist1 to b17.3", "done"],
        mistake=["construct force-field at b17.3", "done", "done"],
        rules=[
            *("cataclysm.match", "cataclysm.choice", "cataclysm.building"),
            *("cataclysm.unit", "cataclysm.protection", "building.unique"),
        ],
    )


def recover(game: Box) -> Exercise:
    return Exercise(
        "Heal and automate",
        idea="A wounded Scientist lies down and can do nothing. Two things take no action. Click "
        f"a wounded Scientist to heal it, for {amount(1, _PRICES.heal)}, or for nothing with "
        f"another unit of yours there. Automate, under the map, buys a chip for "
        f"{_PRICES.automation} MC, where you have a unit standing. With none standing, you may "
        "give up all your actions for a New unit.",
        task="The Tornado took the chip from your Oil Drill. Put one back in this turn.",
        start=scene(
            game,
            "nobody oil-drill 6 b17.2",
            units={"scientist1": "b17"},
            red={"mc": _PRICES.automation - 3, _PRICES.heal: 1},
            dice=(3, 5, 5, 5),
            more={"players.0.units.scientist1": ["b17", False]},
        ),
        goal=lambda state: "b17.2" in state.chips,
        until=actions_over,
        hint="Heal first. A Subvention makes up the money.",
        moral="Left abandoned, it would have fallen to the next Tornado, or to Blue.",
        missed="You need a standing Scientist on B17, and the money for the chip.",
        solution=["heal scientist1", "subvention", "automate b17.2"],
        mistake=["subvention", "automate b17.2"],
        rules=["unit.active", "free.heal", "free.automate", "rescue.unit", "rescue.base"],
    )


def fate(game: Box) -> Exercise:
    return Exercise(
        "Fate Control, and the end of a turn",
        idea="The action Fate Control gives you a token. Spend it to change your own die, just "
        "before its Production, its Actions or its Cataclysm. After the fourth die, the Leader "
        "exhausts a resource: one unit leaves the game. Then the next player leads.",
        task="Your own red 1 is about to strike B17. Reach the next turn with both chips there.",
        start=scene(game, *_ON_B17, dice=(1, 5, 5, 5), more={"leader": RED, "order": RED_LAST}),
        goal=lambda state: state.round > 2 and _unharmed(state),
        until=lambda state: not _unharmed(state),
        hint="Take the token, press End turn, and pick any other value when you are asked.",
        moral="A token keeps until you need it, so a weak die is a good time to take one.",
        missed="The die still showed 1 when its Cataclysm came.",
        solution=["fate control", "done", "change die to 2", "exhaust iron"],
        mistake=["subvention", "done"],
        rules=["fate.token", "fate.spend", "turn.exhaustion"],
    )


def leader(game: Box) -> Exercise:
    card = game.pack.leader_cards
    recruiting = f"card {card.recruit}"
    return Exercise(
        "New units, and the Leader's card",
        idea="On your own die, an empty Spaceport can bring in a Scientist for "
        f"{amount(1, _PRICES.recruit_scientist)}, or a Motorized one for "
        f"{amount(1, _PRICES.recruit_motorized)}. The Leader's card also has an effect: "
        f"{card.die} changes a die, {card.double} doubles a resource, {card.recruit} gives a free "
        f"Scientist in your Action phase, {card.price} shifts a price, {card.automate} automates "
        f"and {card.heal} heals for nothing.",
        task="You lead, with nothing to spend. Have a second Scientist on the map in this turn.",
        start=scene(game, phase="cards", more={"leader": RED, "round": 1}),
        goal=lambda state: len(state.units[RED]) > 1,
        until=lambda state: RED in state.order[: state.resolved],
        luck=["roll green 5", "roll yellow 6"],
        others=[f"card {card.automate}", "done"],
        hint=f"Play {recruiting}. Move off the Spaceport and finish the Move: "
        "a button then appears.",
        moral="Keep your Spaceport clear, or nobody can land on it.",
        missed=f"It takes {recruiting}, and a Spaceport with no unit on it.",
        solution=[
            *(recruiting, "order red blue green yellow"),
            *("move scientist1 to b01", "done", "recruit scientist"),
        ],
        mistake=[recruiting, "order red blue green yellow", "recruit scientist"],
        rules=[
            *("production.spaceport", "leader.die", "leader.double", "leader.recruit"),
            *("leader.price", "leader.automate", "leader.heal"),
        ],
    )
