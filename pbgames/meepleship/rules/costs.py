"""What an action costs, out of those that a turn gives."""

from pbgames.authoring import COUNT, Action, Refusal, hook
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position

# Each has its price in the pack, under this name. Any other is free.
PRICED: dict[type[Action], str] = {
    do.Move: "move",
    do.Teleport: "teleport",
    do.Fight: "fight",
    do.Search: "search",
    do.Activate: "activate",
    do.Board: "board",
    do.Discard: "discard",
}


def _floating(state: Position, action: Action) -> bool:
    return type(action) is do.Move and state.enforcer.area in state.game.ship.anti_gravity


def listed_cost(state: Position, action: Action) -> int:
    name = "leave_anti_gravity" if _floating(state, action) else PRICED.get(type(action))
    return getattr(state.game.pack.costs, name) if name else 0


@hook("turn.cost", COUNT)
def cost(state: Position, action: Action) -> int:
    """The actions that `action` uses up."""
    listed, most = listed_cost(state, action), state.game.actions_per_turn
    return listed if most is None or listed <= most else most


def unaffordable(state: Position, action: Action) -> Refusal | None:
    if state.actions is None or type(action) not in PRICED:
        return None
    if (needed := cost(state, action)) <= state.actions:
        return None
    if not state.actions:
        return Refusal("turn.actions", "You have no actions left this turn.")
    return Refusal(
        "move.anti-gravity" if _floating(state, action) else "turn.cost",
        f"That takes {needed} actions, and you have {state.actions} left.",
    )


def pay(state: Position, action: Action) -> None:
    if state.actions is None or type(action) not in PRICED:
        return
    price = cost(state, action)
    if price == state.game.actions_per_turn and price < listed_cost(state, action):
        state.tell("turn.whole", "gives a whole turn's actions to this.", state.seat)
    state.actions -= price
