"""Where in the turn an edited game stands: the step under way, or one that pins no piece."""

from pbgames import Error
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cards
from pbgames.living_planet.rules.steps import Task
from pbwidgets.boards.edits import Data, Labelled

CARDS, ORDER, OVER, UNDER_WAY = "cards", "order", "over", "under way"
# The steps that fall to a seat for being the Leader, or for not being it.
_BY_ROLE = ("order", "bargain", "exhaust", "maelstrom", "maelstrom-first")


def settled(state: Position) -> Position:
    """Pass through what is left of the set-up, by the first choice each time."""
    state = state.copy()
    while state.phase == "setup":
        state.apply(state.legal_actions()[0])
    return state


def _drop_step(data: Data) -> None:
    """What the step under way has drawn goes back."""
    data["hex_deck"][0] += data["drawn_hexagons"]
    data["market_deck"][0] = sorted(data["market_deck"][0] + data["drawn_cards"])
    lists = ("drawn_hexagons", "drawn_cards", "chosen", "travelled", "fuelled", "traded", "fired")
    data.update({name: [] for name in lists}, offer=None)
    data["law"]["bids"] = []


def _stage(state: Position) -> str | int:
    """A seat stands for its Action phase."""
    return state.colour if state.phase == "actions" else state.phase


def now(state: Position) -> str | int:
    stage = _stage(state)
    return (
        stage if stage == OVER or state.stack == _stack(state, state.leader, stage) else UNDER_WAY
    )


def choices(state: Position) -> Labelled:
    cards = state.setup.scenario.special_rules.planet_cards
    return [
        *[("The step that is under way", UNDER_WAY)] * (now(state) == UNDER_WAY),
        ("Planet cards" if cards else "Rolling the dice", CARDS),
        ("Ordering the dice", ORDER),
        *((f"{name}'s actions", seat) for seat, name in enumerate(state.names)),
        *[("The game is over", OVER)] * (state.to_act is None),
    ]


def go_to(state: Position, data: Data, moment: str | int) -> None:
    if moment == now(state):
        return
    chosen = dict(enumerate(data["chosen"]))
    _drop_step(data)
    if moment != _stage(state):
        data.update(taken=[], free_pipeline_used=False)
    if state.to_act is None:
        data["ending"] = None
    for colour, value in enumerate(data["dice"]):
        if moment == CARDS:
            _take_back(state, data, colour)
        elif not value:
            set_die(state, colour, data, chosen.get(colour, data["hands"][colour][0]))
    if isinstance(moment, int):
        order = data["order"] or list(range(len(COLOURS)))
        data.update(phase="actions", order=order, resolved=order.index(moment))
    else:
        data.update(phase=moment, order=[], resolved=0)
    if moment == CARDS:
        data.update(effects={}, doubled=[])
    data["stack"] = _stack(state, data["leader"], moment)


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
    """The new Leader takes over whatever the Leader has still to do in this step."""
    if seat == state.leader:
        return
    if state.setup.scenario.special_rules.leader_effect == "leader":
        if any(task.step in ("double", "override") for task in state.stack):
            raise Error("The Leader's card is about to be used. Choose another step under Next.")
        data["effects"] = {}
    swap = {state.leader: seat, seat: state.leader}
    data["leader"] = seat
    data["stack"] = [
        task._replace(seat=swap.get(task.seat, task.seat)) if task.step in _BY_ROLE else task
        for task in state.stack
    ]


def _stack(state: Position, leader: int, moment: str | int) -> list[Task]:
    if isinstance(moment, int):
        return [Task("acted"), Task("act", moment)]
    return [Task("order", leader)] if moment == ORDER else cards.opening(state)
