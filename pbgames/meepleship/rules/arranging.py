"""Setting a position out by hand. Each function changes `data`, its stored form."""

from typing import Any, TypeAlias

from pbgames.authoring import Error, require
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position

Data: TypeAlias = dict[str, Any]


def toggle_timer(state: Position, seat: int, data: Data, room: str) -> None:
    """With no timer left to set, the first one moves."""
    enforcer = data["enforcers"][seat]
    if room in enforcer["timers"]:
        enforcer["timers"] = [other for other in enforcer["timers"] if other != room]
    else:
        enforcer["timers"] = [*enforcer["timers"], room][-state.game.timers_each :]


def hold(state: Position, seat: int, card: str, data: Data, wanted: int) -> None:
    """Cards come from the deck, then from the discards, and go back to the deck."""
    deck, discards, enforcer = data["deck"], data["discards"], data["enforcers"][seat]
    held = state.enforcers[seat].holds(card)
    most = held + deck[card] + discards[card]
    name = state.game.card_names[card]
    require(wanted in range(most + 1), f"From 0 to {most} {name} cards are to be had.")
    from_deck = min(wanted - held, deck[card])
    deck[card] -= from_deck
    discards[card] -= wanted - held - from_deck
    if card == "set-back":
        enforcer["set_backs"] = wanted
    else:
        enforcer["cards"] = [c for c in enforcer["cards"] if c != card] + [card] * wanted


def set_on_earth(state: Position, data: Data, meeples: int) -> None:
    """Until someone lands, Earth holds whole waves and a few that overflowed from Mars."""
    invasion = state.game.pack.invasion
    data["meeples"][EARTH] = meeples
    if not state.landed and meeples >= 0:
        data["invaders"] = meeples - meeples % (invasion.saucers + invasion.reinforcements)


def set_invaders(state: Position, data: Data, invaders: int) -> None:
    """Until someone lands, all that waves brought are still on Earth."""
    data["invaders"] = invaders
    if not state.landed:
        data["meeples"][EARTH] = max(data["meeples"][EARTH], invaders)


def hand_over(state: Position, data: Data, seat: int) -> None:
    """A Laser or a lost bonus lasts for one Enforcer's turn."""
    if seat == state.seat:
        return
    if state.due:
        raise Error(f"{state.name} is about to roll or draw. First set “Due now” to Nothing.")
    data.update(seat=seat, lasers=0, gave_up_bonus=False)


def set_due(data: Data, due: str) -> None:
    if (due or None) != data["due"]:
        data.update(due=due or None, seen=None, rerolled=False)
