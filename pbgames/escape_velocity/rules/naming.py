"""What a player calls each move."""

from pbgames.authoring import Action, count
from pbgames.escape_velocity.components.places import THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import deals

_NAMES: dict[Action, str] = {
    do.Draw(): "Draw a card",
    do.Salvage(): "Take the top discard",
    do.SellStock(): "Sell a share",
    do.Accept(): "Accept the deal",
    do.Decline(): "Decline the deal",
    do.Bid(0): "Pass",
    do.Issue(0): "Offer no shares",
}
_DONE = {"move": "End movement", "extract": "Take no cube"}


def move_name(state: Position, action: Action) -> str | None:
    """None for a move that names something which this game lacks."""
    for field in action.__struct_fields__:
        known = state.game.vocabulary.get(field)
        if known and getattr(action, field) not in known[1]:
            return None
    if action == do.DONE:
        return _DONE.get(state.task.step if state.agenda else "", "End turn")
    return _NAMES.get(action) or _with_a_card(state, action) or _at_any_time(state, action)


def _with_a_card(state: Position, action: Action) -> str | None:
    game = state.game
    match action:
        case do.Choose(first, second):
            return f"Choose {game.action_cards[first]} and {game.action_cards[second]}"
        case do.Subsidize(destination, "colonist"):
            return f"Subsidize {a(destination, 'colonist')}"
        case do.Subsidize(destination, spot, rung):
            return f"Subsidize space {rung} of the {destination.title()} {spot}"
        case do.Recruit(destination):
            return f"Recruit {a(destination, 'colonist')}"
        case do.Survey(location):
            return f"Survey {THE[location]}"
        case do.Mine(cube, location):
            return f"Mine {a(cube, 'cube')} on {THE[location]}"
        case do.Take(design):
            return f"Take {game.name_of(design)}"
        case do.Refit(drive):
            return f"Change to the {game.pack.drives[drive].name}"
        case do.Build(design, location):
            where = "above" if game.pack.equipment[design].orbital else "on"
            return f"Build {game.name_of(design)} {where} {THE[location]}"
        case do.Discard(design):
            return f"Pay with {game.name_of(design)}"
        case do.License(player):
            return f"Pay {state.names[player - 1]}'s licence"
        case do.Supply(cube):
            return f"Pay with {a(cube, 'cube')}"
        case do.Launch(number, colonist, unaided):
            bound = f" for {THE[colonist]}" if colonist else ""
            return f"Launch shuttle {number}{bound}{', unaided' if unaided else ''}"
    return None


def _at_any_time(state: Position, action: Action) -> str | None:
    match action:
        case do.Bid(dollars):
            return f"Bid ${dollars}"
        case do.Issue(shares):
            return f"Offer {count(shares, 'share')}"
        case do.Load(cube, number):
            return f"Load {a(cube, 'cube')} on shuttle {number}"
        case do.Unload(cube, number, store):
            where = "into orbit" if store == "orbit" else f"on {THE[store]}"
            return f"Unload {a(cube, 'cube')} from shuttle {number} {where}"
        case do.Drop(cube, location):
            return f"Send {a(cube, 'cube')} down to {THE[location]}"
        case do.Land(number, location):
            return f"Land shuttle {number} on {THE[location]}"
        case do.Rebuild(number, location, orbit):
            return f"Rebuild shuttle {number} {'above' if orbit else 'on'} {THE[location]}"
        case do.Sell(location, number):
            store = f"shuttle {number}" if number else "the warehouse"
            return f"Sell a cube on {THE[location]} from {store}"
        case do.Buy(location):
            return f"Buy a cube on {THE[location]}"
        case do.Deliver(number):
            return f"Deliver from shuttle {number}"
        case do.Claim(asteroid):
            return f"Claim {THE[asteroid]}"
        case do.Fly():
            return _flight(state, action)
        case do.Offer():
            return _offer(state, action)
    return None


def _flight(state: Position, flight: do.Fly) -> str:
    number, place = flight.shuttle, state.game.place_name(flight.space, state.sky)
    if state.agenda and state.players[state.task.seat].shuttles[number - 1].space == flight.space:
        return f"Keep shuttle {number} {'in' if state.body_at(flight.space) else 'at'} {place}"
    return f"Fly shuttle {number} to {place}"


def _offer(state: Position, offer: do.Offer) -> str:
    rival = state.names[offer.player - 1]
    if any(deals.is_unknown(state, item) for item in (*offer.give, *offer.take)):
        return f"Offer {rival} a deal"
    give, take = deals.describe(state, offer.give), deals.describe(state, offer.take)
    return f"Offer {rival} {give} for {take}"
