"""The whole board in words."""

from pbgames.core.words import count, series
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS, THE
from pbgames.escape_velocity.planner import date
from pbgames.escape_velocity.position.pieces import FACE_DOWN
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import claims
from pbwidgets.boards.escape_velocity import words
from pbwidgets.boards.escape_velocity.system import NAMING


def in_words(state: Position, covered: bool) -> dict[str, list[str]]:
    game = state.game
    return {
        "The round": _round(state),
        **{f"Player {s + 1}, {state.names[s]}": _player(state, s, covered) for s in state.seats},
        "The solar system": [NAMING, *(_body(state, body) for body in state.sky)],
        "Markets and colonies": [line for name in DESTINATIONS for line in _prices(state, name)],
        "Locations": [_location(state, name) for name in game.locations],
        "Research": _research(state),
        "Action cards": [
            f"{name}: {words.action_card(game, card)}" for card, name in game.action_cards.items()
        ],
    }


def _round(state: Position) -> list[str]:
    last = (" It is the last." if state.agenda else " The game is over.") if state.ending else ""
    return [
        f"Round {state.round}, {date(state.round)}.{last}",
        f"Turn order: {series(state.names[seat] for seat in state.order)}.",
        f"Subsidy fund: ${state.subsidy_fund}.",
        f"Next production: {series(THE[card] for card in state.planet_cards) or 'nowhere'}.",
    ]


def _card(game: Box, key: str) -> str:
    design = game.pack.equipment[key]
    return f"{design.name} ({words.about(design)}). {game.text_of(key)}"


def _player(state: Position, seat: int, covered: bool) -> list[str]:
    game, player = state.game, state.players[seat]
    lines = [f"${player.cash} and {count(player.stock, 'share')}; total ${state.scores()[seat]}."]
    if company := game.pack.companies.get(player.company or ""):
        lines.append(f"Company: {company.name}. {company.text}")
    if cards := words.chosen(state, seat, covered):
        lines.append(f"Action cards: {series(game.action_cards[card] for card in cards)}.")
    lines.append(f"Drive: {words.drive(game, player.drive)}.")
    for number, shuttle in enumerate(player.shuttles, 1):
        where = words.whereabouts(state, shuttle)
        lines.append(f"Shuttle {number}, {where}: {words.load(shuttle)}.")
    for title, stores in (("Warehouse on", player.warehouses), ("In orbit round", player.orbits)):
        lines += [f"{title} {THE[place]}: {words.cubes(held)}." for place, held in stores.items()]
    for title, built in (("In play", player.equipment), ("On loan", player.borrowed)):
        for key, site in built:
            lines.append(
                f"{title} {words.site(game.pack.equipment[key], site)}: {_card(game, key)}"
            )
    hand = words.hand(state, seat, covered)
    lines += [f"In hand: {_card(game, key)}" for key in hand if key != FACE_DOWN]
    if hidden := hand.count(FACE_DOWN):
        lines.append(f"In hand: {count(hidden, 'card')} face down.")
    return lines


def _body(state: Position, body: str) -> str:
    names, space = state.game.space_names, state.sky[body]
    hours = (names[state.game.orbits.turned(space, ahead)].partition(",")[0] for ahead in (1, 2))
    return f"{THE[body]} is at {names[space]}. It moves on to {', then '.join(hours)}."


def _prices(state: Position, destination: str) -> list[str]:
    lines = [words.ladder_tip(state, "market", destination)]
    if state.game.pack.destinations[destination].tickets:
        colony = words.ladder_tip(state, "colony", destination)
        lines.append(f"{colony} {words.waiting(state, destination)}")
    return lines


def _location(state: Position, location: str) -> str:
    ev = state.game.pack.destinations[DESTINATION_OF[location]].ev
    holder = claims.owner(state, location)
    claim = "" if holder is None else f" Claimed by {state.names[holder]}."
    survey = words.cubes(state.survey[location])
    return f"{location.title()}: escape velocity {ev}. Survey box: {survey}.{claim}"


def _research(state: Position) -> list[str]:
    game = state.game
    return [
        *(f"Face up: {_card(game, key)}" for key in state.row),
        f"Deck: {count(state.deck_size, 'card')}. Discards: {len(state.discards)}.",
        *(f"Top discard: {_card(game, key)}" for key in state.discards[-1:]),
        f"Drives, in order: {'; '.join(words.drive(game, key) for key in game.drives)}.",
    ]
