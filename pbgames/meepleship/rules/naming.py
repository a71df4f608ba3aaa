"""What a player calls each move."""

from pbgames.authoring import Action
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position

_NAMES: dict[Action, str] = {
    do.FIGHT: "Fight",
    do.FIGHT_DISCARDING: "Fight and shed a Set-Back",
    do.SEARCH: "Search",
    do.ACTIVATE: "Activate a timer",
    do.BOARD: "Board a Saucer",
    do.DISCARD: "Discard a Set-Back",
    do.HYPER_ACTION: "Play Hyper-Action",
    do.LASER: "Play Laser Tech",
    do.REROLL: "Play Luck",
    do.KEEP: "Keep the roll",
    do.END: "End turn",
}


def move_name(state: Position, action: Action) -> str | None:
    titles = state.game.ship.titles
    match action:
        case do.Move(area):
            return f"Move to {titles.get(area, area)}"
        case do.Teleport(area):
            return f"Teleport to {titles.get(area, area)}"
    return _NAMES.get(action)
