"""The whole board in words."""

from collections.abc import Iterator

from pbgames.core.words import count, series
from pbgames.living_planet.components.pack import COLOURS, FACES, NUMBERED
from pbgames.living_planet.components.planet import DIRECTIONS, SIDES, TERRAINS
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import naming
from pbgames.living_planet.rules.action_phase import constructing, market
from pbwidgets.boards.base import Sight
from pbwidgets.boards.living_planet import economy, leader, words
from pbwidgets.boards.living_planet.hand import Hand


def in_words(sight: Sight[Position], hand: Hand) -> dict[str, list[str]]:
    state = sight.position
    parts = {
        "The turn": list(_turn(state)),
        "To choose from": list(_choices(state, hand)),
        "The players": [_player(sight, seat) for seat in state.seats],
        "The Stock Market": list(_market(state)),
        "The map": [_hexagon(state, name) for name in state.planet.tiles],
        "Buildings to construct": list(_buildings(state)),
        "Special rules": [f"{title}: {about}" for title, about in words.conditions(state)],
    }
    return {heading: lines for heading, lines in parts.items() if lines}


def _turn(state: Position) -> Iterator[str]:
    length = f" of {state.setup.turns}" if state.setup.turns else ""
    yield f"Turn {state.round}{length}. Hex Deck: {count(len(state.hex_deck), 'hexagon')}."
    yield " ".join(words.goal(state))
    if state.doubled:
        yield f"Doubled: {series(map(str.title, state.doubled))}."
    for seat, card in state.effects.items():
        yield f"{state.names[seat]}'s Leader effect: {words.leader_effect(state, card)}."
    if state.order:
        dice = ", ".join(f"{COLOURS[colour]} {state.dice[colour]}" for colour in state.order)
        yield f"The dice, in order: {dice}. Finished: {state.resolved}."
    for colour, producing in leader.coming_dice(state):
        value = state.dice[colour]
        coming = leader.summary(state, colour, value, producing)
        yield f"Still to come from the {COLOURS[colour]} {value}: {coming}."
    for colour in range(len(state.seats), len(COLOURS)) if state.setup.special.planet_cards else ():
        yield f"The neutral {COLOURS[colour]} die's cards to come: {series(state.hands[colour])}."


def _choices(state: Position, hand: Hand) -> Iterator[str]:
    for card in hand.listed(do.Card):
        coming = leader.summary(state, hand.seat, card.value)
        effect = words.leader_effect(state, card.value) if state.gets_effects(hand.seat) else ""
        yield f"Planet card {card.value}: {coming}." + (f" Effect: {effect}." if effect else "")
    for change in hand.listed(do.Change):
        coming = leader.summary(state, state.colour, change.value, state.phase == "production")
        yield f"The die as a {change.value}: {coming}."
    for name in state.drawn_hexagons:
        entry = state.game.pack.hexagons[name]
        edges = ", ".join(TERRAINS[edge] for edge in entry.edges)
        yield f"{words.hexagon(state.setup, entry)} Edges, clockwise from the east: {edges}."
    if state.drawn_cards:
        yield f"Market cards: {series(market.card_title(state, c) for c in state.drawn_cards)}."


def _player(sight: Sight[Position], seat: int) -> str:
    state = sight.position
    score = "" if economy.covered(sight, seat) else f" {state.scores()[seat]} VP."
    return f"{state.names[seat]}, with the {COLOURS[seat]} die.{score} {economy.facts(sight, seat)}"


def _market(state: Position) -> Iterator[str]:
    for resource, price in state.prices.items():
        locked = ", locked" if resource in state.setup.locked else ""
        yield f"{resource.title()}: {price} MC{locked}. {state.pool[resource]} in the pool."
    limit = f" of {state.setup.crashes}" if state.setup.crashes else ""
    yield (
        f"Bank: {state.bank} MC. A price over {state.game.pack.market.highest} MC crashes. "
        f"Crashes: {len(state.crashes)}{limit}."
    )


def _hexagon(state: Position, name: str) -> str:
    planet, tile = state.planet, state.planet.tiles[name]
    said = [words.hexagon(state.setup, tile.entry) + words.holders(state, name)]
    edges = []
    for side, edge, (dq, dr) in zip(SIDES, tile.edges, DIRECTIONS, strict=True):
        beyond = planet.cells.get((tile.cell.q + dq, tile.cell.r + dr))
        edges.append(f"{side} {TERRAINS[edge]}" + (f" to {state.title(beyond)}" if beyond else ""))
    said.append(f"Edges: {', '.join(edges)}.")
    for site in tile.sites:
        said.append(words.site(state, site, naming.site_title(state, site)))
        if ends := [f"the {naming.site_title(state, end)}" for end in state.connected(site)]:
            said.append(f"It has a Pipeline to {series(ends)}.")
    for seat, units in enumerate(state.units):
        for unit, piece in units.items():
            if piece.hexagon == name:
                where = f"in the {naming.site_title(state, piece.site)}" if piece.site else "here"
                said.append(f"{words.unit(state, seat, unit)} is {where}{words.condition(piece)}.")
    return " ".join(said)


def _buildings(state: Position) -> Iterator[str]:
    for kind, entry in state.setup.kinds.items():
        numbers = constructing.numbers_left(state, kind, FACES[-1])
        left = f" Numbers left: {series(numbers) or 'none'}." if entry.role in NUMBERED else ""
        yield f"{entry.name}: {words.cost(entry)}, {entry.points} VP.{left}"
