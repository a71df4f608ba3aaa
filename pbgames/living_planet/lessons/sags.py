"""Exercises on SAGS: making a planet, and playing on it."""

from collections.abc import Sequence

from pbgames.core.teaching.exercises import Exercise
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.lessons.scenes import BLUE, PACK, RED, RED_LAST, scene, wins
from pbgames.living_planet.options import SAGS
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position


def _drafting(game: Box, dice: Sequence[int], *picks: str) -> Position:
    """Red has rolled, after Blue's marker if there is one."""
    draft = {"first": BLUE if picks else RED, "picks": picks, "dice": dice}
    stack = [Task("draft"), Task("draft-mark", RED)]
    start: Position = game.variant(scenario=SAGS).initial_state()
    return start.edited({"draft": draft, "stack": stack})


def _picks(state: Position) -> tuple[str, ...]:
    return state.draft.picks if state.draft else ()


def _more_money(state: Position) -> bool:
    assets = (PACK.conditions[pick].adds.get("assets", {}) for pick in _picks(state))
    return any(added.get("money", 0) > 0 for added in assets)


def draft(game: Box) -> Exercise:
    return Exercise(
        "The draft",
        idea="In turn, each player rolls four dice and places one marker. Green and blue each "
        "name a row, red and yellow each a column. Mark a section where a row and a column cross, "
        "on any chart that has a marker left: those are lit. Click a small chart to enlarge it, "
        "and point at a section to read it.",
        task="Mark a section that gives everyone more starting money. Keep your Fate Control "
        "token.",
        start=_drafting(game, (5, 1, 3, 2)),
        goal=lambda state: _more_money(state) and not state.draft.spent,
        until=lambda state: bool(state.draft.picks or state.draft.spent),
        hint="Money is in the first row of chart 1. A dashed section would spend your token.",
        moral="Blue's row met yellow's column. Every condition binds all the players alike.",
        missed="Only one of the money sections lies where two of your dice cross.",
        solution=["mark money-20 with blue yellow"],
        mistake=["turn red to 1"],
        rules=["sags.draft", "sags.dice", "sags.charts", "sags.reroll"],
    )


def frames(game: Box) -> Exercise:
    return Exercise(
        "Fate Control, and blue frames",
        idea="A blue frame takes only one marker, so the first player there closes it to the "
        "rest. Once in the draft you may spend your Fate Control token to turn one die to any "
        "value: click a dashed section.",
        task="Be rid of the base game's Tornadoes. Blue has just marked Minor Geysers on chart 3.",
        start=_drafting(game, (4, 6, 2, 1), "minor-geyser"),
        goal=lambda state: "no-tornado" in _picks(state),
        until=lambda state: len(_picks(state)) > 1,
        hint="Minor Tornadoes shares Blue's frame. Chart 2 can remove their hexagons instead.",
        moral="Your token is gone, and the planet is smaller, but a good deal calmer.",
        missed="The section that removes Tornado hexagons is at the lower right of chart 2.",
        solution=["turn red to 6", "mark no-tornado with blue red"],
        mistake=["mark minor-tornado with blue red"],
        rules=["sags.markers", "sags.fate", "sags.conflict"],
    )


def condition(game: Box) -> Exercise:
    game = game.variant(scenario=Blueprint(["resource-sets", "taxes"], players=2))
    special = game.scenario.special_rules
    return Exercise(
        "A condition in play",
        idea="The marked conditions are the gold lines at the lower left: point at them. Here a "
        f"Trade costs {special.trade_tax} MC in taxes, and each set of all five resources is "
        f"{special.set_points} VP at the end. In a Trade, click a resource on the Stock Market "
        "to see its lots.",
        task="It is the last turn, and Blue has 9 VP. Take your actions, press End turn, and win.",
        start=scene(
            game,
            red={"mc": 9, "iron": 1, "electricity": 1, "oil": 2, "vibrium": 1},
            blue={"mc": 30},
            dice=(2, 5, 5, 6),
            more={"round": game.setup.turns, "order": RED_LAST},
        ),
        goal=wins,
        luck=["draw oil+3", "draw mycelium-1"],
        hint="On any other planet you would sell. Which resource do you lack?",
        moral="A condition can turn a habit upside down. Read them all before the first turn.",
        missed=f"One Mycelium would complete a set, for {special.set_points} VP.",
        solution=["trade", "apply mycelium-1", "buy 1 mycelium", "done", "done"],
        mistake=["subvention", "trade", "apply oil+3", "sell 2 oil", "done", "done"],
        rules=["condition.resource-sets", "condition.taxes"],
    )
