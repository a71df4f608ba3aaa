"""The whole board in words."""

from collections import Counter

from pbgames.core.words import count, series
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position
from pbwidgets.boards.meepleship import crew, words


def in_words(state: Position) -> dict[str, list[str]]:
    return {
        "The Enforcers": [_enforcer(state, seat) for seat in state.seats],
        "The invasion": _invasion(state),
        "The ship": [_area(state, area) for area in state.game.ship.areas],
    }


def _enforcer(state: Position, seat: int) -> str:
    enforcer, names = state.enforcers[seat], state.game.card_names
    cards = series(f"{copies} {names[card]}" for card, copies in Counter(enforcer.cards).items())
    probed = " Probed." if enforcer.probed else ""
    return f"{state.names[seat]}: {crew.standing(state, seat)}{probed} Holds {cards or 'no card'}."


def _invasion(state: Position) -> list[str]:
    invasion = state.game.pack.invasion
    return [
        f"Mars: {state.mars} of {invasion.mars} Meeples.",
        f"Saucers: {state.saucers} of {invasion.saucers} filled.",
        f"Earth: {count(state.meeples[EARTH], 'Meeple')}. "
        f"It falls at {state.game.options.earth_limit} from waves: {state.invaders} so far.",
        f"Search deck: {count(sum(state.deck.values()), 'card')}.",
    ]


def _area(state: Position, area: str) -> str:
    ship = state.game.ship
    ways = (
        ship.titles[beyond] + (" (locked)" if locks else "")
        for beyond, locks in ship.exits[area].items()
    )
    return ". ".join([*words.area_tip(state, area).splitlines(), f"Leads to {series(ways)}."])
