"""The moments at which an edited game can stand. None of them pins a piece where it is."""

from pbgames.living_planet import actions as do
from pbgames.living_planet import cards
from pbgames.living_planet.pack import COLOURS, FACES
from pbgames.living_planet.state import Position
from pbgames.living_planet.steps import Task
from pbwidgets.boards.edits import Data, Labelled

CARDS, ORDER, OVER = "cards", "order", "over"


def settled(state: Position) -> Position:
    """Take back a half-finished action or choice of cards, and pass through anything else."""
    state = state.copy()
    while state.to_act is not None and not _restful(state):
        actions = state.legal_actions()
        state.apply(next((a for a in actions if a in (do.DONE, do.Decline())), actions[0]))
    data = state.to_dict()
    _tidy(data)
    if state.to_act is not None:
        data["stack"] = _stack(state, data, now(state))
    return state.edited(data)


def _restful(state: Position) -> bool:
    if state.phase == CARDS:
        return not any(state.dice) and not state.law.bids
    return state.phase in (ORDER, "actions") and state.task.step != "double" and not state.law.bids


def _tidy(data: Data) -> None:
    data["hex_deck"][0] += data["drawn_hexagons"]
    data["market_deck"][0] = sorted(data["market_deck"][0] + data["drawn_cards"])
    lists = ("drawn_hexagons", "drawn_cards", "chosen", "travelled", "fuelled", "traded", "fired")
    data.update({name: [] for name in lists}, offer=None)


def now(state: Position) -> str | int:
    """A seat stands for its Action phase."""
    return state.colour if state.phase == "actions" else state.phase


def choices(state: Position) -> Labelled:
    cards = state.setup.scenario.special_rules.planet_cards
    return [
        ("Planet cards" if cards else "Rolling the dice", CARDS),
        ("Ordering the dice", ORDER),
        *((f"{name}'s actions", seat) for seat, name in enumerate(state.names)),
        *[("The game is over", OVER)] * (state.to_act is None),
    ]


def go_to(state: Position, data: Data, moment: str | int) -> None:
    if moment == now(state):
        return
    data.update(taken=[], free_pipeline_used=False, ending=None)
    for colour, value in enumerate(data["dice"]):
        if moment == CARDS:
            _take_back(state, data, colour)
        elif not value:
            set_die(state, colour, data, data["hands"][colour][0])
    if isinstance(moment, int):
        order = data["order"] or list(range(len(COLOURS)))
        data.update(phase="actions", order=order, resolved=order.index(moment))
    else:
        data.update(phase=moment, order=[], resolved=0)
    if moment == CARDS:
        data.update(effects={}, doubled=[])
    data["stack"] = _stack(state, data, moment)


def set_die(state: Position, colour: int, data: Data, value: int) -> None:
    """Its card leaves the hand, and the card that was there returns."""
    if value == data["dice"][colour]:
        return
    _take_back(state, data, colour)
    data["dice"][colour] = value
    if state.setup.scenario.special_rules.planet_cards:
        data["hands"][colour] = [card for card in data["hands"][colour] if card != value] or FACES


def _take_back(state: Position, data: Data, colour: int) -> None:
    value, hand = data["dice"][colour], data["hands"][colour]
    if value and state.setup.scenario.special_rules.planet_cards:
        # A full hand has only just come back, so this card was its last.
        data["hands"][colour] = [value] if len(hand) == len(FACES) else sorted({*hand, value})
    data["dice"][colour] = 0


def lead(state: Position, data: Data, seat: int) -> None:
    if state.setup.scenario.special_rules.leader_effect == "leader" and seat != state.leader:
        data["effects"] = {}
    data["leader"] = seat
    if state.phase == ORDER:
        data["stack"] = _stack(state, data, ORDER)


def _stack(state: Position, data: Data, moment: str | int) -> list[Task]:
    if isinstance(moment, int):
        return [Task("acted"), Task("act", moment)]
    return [Task("order", data["leader"])] if moment == ORDER else cards.opening(state)
