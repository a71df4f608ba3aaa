"""Whether a stored position's turn can go on from where it stands."""

from pbgames.authoring import CHANCE, Automatic, distinct, known, require
from pbgames.living_planet.components.pack import BASES, COLOURS
from pbgames.living_planet.components.pieces import UNIT_NAMES
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import achievements, deals, recruiting
from pbgames.living_planet.rules.action_phase import acting
from pbgames.living_planet.rules.checks import agenda
from pbgames.living_planet.rules.sags import draft, law

# What a task's `at` must name.
_ON_BUILDING = ("step-in", "recruit", "forgotten", "crystal", "recycle")
_ON_SQUARE = ("hit", "lethal-hit", "lethal-hit-abandoned")
_ON_UNIT = ("hit-unit", "lethal-hit-unit")
_ON_HEXAGON = ("settle", "maelstrom-first", *_ON_UNIT)
# A mod's actions and bans decide whether these are asked. Each can be passed.
_PASSABLE = ("crystal", "recycle", "free-pipeline", "settle", "fate", "override")


def check_turn(state: Position) -> None:
    draft.check(state)
    law.check(state)
    achievements.check(state)
    _check_progress(state)
    if not state.agenda:
        require(state.phase == "over", "A game with nothing to do must be over.")
        return
    agenda.check(state)
    for task in state.agenda:
        _check_seat_and_place(state, task)
        _check_task(state, task)
    require(_can_wait(state), "The step that is under way would have nothing left to decide.")


def _check_progress(state: Position) -> None:
    known("rule", [state.ending or None], state.game.rules)
    if len(state.seats) > 1:
        own = [name for name in state.taken if name != acting.PAID]
        distinct(own, "No action is taken twice in a turn.")
    most = state.game.options.actions_per_turn + state.more_actions
    require(len(state.taken) <= most, f"A player takes at most {most} actions.")
    paid = [acting.PAID] if state.game.mods else []
    known("action", state.taken, [*acting.NAMES.values(), acting.RESCUE, *paid])
    require(state.game.mods or not state.more_actions, "Only a mod gives more actions.")
    fired = [name.partition(" ")[0] for name in state.fired]
    known("hexagon on the map", fired, state.planet.tiles)
    require(sorted(state.order) in ([], [0, 1, 2, 3]), "The order names each die once, 0 to 3.")
    require(all(state.dice) or not state.order, "Dice that are in order need their values.")
    require(len(state.chosen) < len(state.seats), "Once all cards are chosen, they are revealed.")
    for hand, card in zip(state.hands, state.chosen, strict=False):
        require(card in hand, f"The chosen card {card} is not in its hand.")
    for hand in state.hands:
        distinct(hand, "A hand holds each Planet card once.")
    if state.offer:
        seat, offer = state.offer
        known("seat", [seat], state.seats)
        refused = deals.offer_refusal(state, seat, offer)
        require(not refused, f"The {COLOURS[seat]} player cannot make the offer '{offer}'.")


def _can_wait(state: Position) -> bool:
    """A sample of a view may have dealt a screen nothing to pay with, at which mods may look."""
    task, modded = state.task, bool(state.game.mods)
    if task.step == "recruit":
        is_base = state.buildings[task.at].entry.role in BASES
        return is_base and (modded or bool(recruiting.on_offer(state, task.at)))
    if modded and task.step in _PASSABLE:
        return True
    if task.step == "ring":
        return len(state.drawn_hexagons) == 1 and bool(state.step.actions(state, task))
    return state.step.waits(state, task)


def _check_seat_and_place(state: Position, task: Task) -> None:
    step = state.game.steps[task.step]
    nobodys = step.by_chance or (isinstance(step, Automatic) and task.step not in _ON_UNIT)
    known(f"seat for {task.step}", [task.seat], [CHANCE] if nobodys else state.seats)
    for steps, noun, places in (
        (_ON_BUILDING, "building", state.buildings.keys()),
        (_ON_SQUARE, "square", state.planet.sites.keys()),
        (_ON_HEXAGON, "hexagon", state.planet.tiles.keys()),
    ):
        if task.step in steps:
            require(task.at in places, f"The step that is under way needs the {noun} {task.at}.")


def _check_task(state: Position, task: Task) -> None:
    match task.step:
        case "place" | "settle":
            explorer = state.units[task.seat].get(task.what)
            require(explorer and explorer.active, "The Explore under way needs its active unit.")
            arrived = not task.at or (explorer and explorer.hexagon == task.at)
            require(arrived, "The explorer is on the hexagon that it has just discovered.")
        case "deploy":
            known("kind of unit", [task.what], UNIT_NAMES)
        case "roll":
            known("die", [task.number], range(len(COLOURS)))
        case "thin":
            known("removal", [task.number], range(len(state.setup.deck_plan.thinnings)))
        case "maelstrom" | "maelstrom-first" | "spin":
            require(state.setup.special.maelstrom, "There is no maelstrom.")
        case "answer":
            require(state.offer, "There is no offer to answer.")
        case "act" | "fate":
            require(task.seat == state.colour, f"Only the active player may {task.step}.")
        case "fire":
            matches = (state.colour, state.value) in state.planet.cataclysms
            require(matches, "A cataclysm is being picked, so the die must match one.")
        case "draw-hexagons":
            wanted = task.number - len(state.drawn_hexagons)
            require(0 < wanted <= len(state.hex_deck), "So many hexagons cannot be drawn.")
        case "draw-cards":
            possible = len(state.drawn_cards) < task.number <= len(state.setup.cards)
            require(possible, "So many market cards cannot be drawn.")
