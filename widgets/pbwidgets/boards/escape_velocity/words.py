"""What the cards and pieces say, on the board and to a screen reader."""

from collections import Counter

from pbgames.core.words import count, series
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.cards import ACTION_CARDS
from pbgames.escape_velocity.components.effects import in_brief
from pbgames.escape_velocity.components.orbits import Drive
from pbgames.escape_velocity.components.pack import Design
from pbgames.escape_velocity.components.places import THE, a
from pbgames.escape_velocity.position.pieces import FACE_DOWN, Cubes, Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import influence
from pbwidgets.boards.escape_velocity import art

_CARD_RULES = {
    "influence": ("influence.income", "influence.subsidy", "influence.order"),
    "survey": ("survey.draw", "mine.take"),
    "research": ("research.take", "research.option"),
    "build": ("build.place", "build.development"),
    "launch": ("launch.cargo", "launch.ticket", "launch.fuel"),
}


def hand(state: Position, seat: int, covered: bool) -> list[str]:
    """With `covered`, cards drawn from the deck stay face down even for their owner."""
    player = state.players[seat]
    cards = list(player.hand)
    for design in player.unseen if covered else ():
        cards.remove(design)
        cards.append(FACE_DOWN)
    return sorted(cards)


def chosen(state: Position, seat: int, covered: bool) -> tuple[str, ...]:
    """A seat's action cards, as far as the screen may show them."""
    return () if covered and state.phase == "choose" else state.players[seat].cards


def effect(game: Box, key: str) -> str:
    design, added = game.pack.equipment[key], game._in_force.added_text("equipment", key)
    return f"{in_brief(design.effects, design.here)} {added}".strip() or "No effect."


def needs(design: Design) -> str:
    cubes = f", {count(design.cubes, 'cube')}" if design.cubes else ""
    return f"Level {design.level}{cubes}{', orbital' if design.orbital else ''}"


def about(design: Design) -> str:
    return f"{design.symbol.title()}, {needs(design).lower()}"


def site(design: Design, location: str) -> str:
    return f"{'above' if design.orbital else 'on'} {THE[location]}"


def equipment_tip(game: Box, key: str) -> str:
    design = game.pack.equipment[key]
    return f"{design.name}{art.ours(design)}\n{about(design)}\n{game.text_of(key)}"


def action_number(card: str) -> str:
    """The book's cards keep their printed numbers."""
    return str(list(ACTION_CARDS).index(card) + 1) if card in ACTION_CARDS else "†"


def action_card(game: Box, card: str) -> str:
    counts, money = game.pack.counts, game.pack.money
    lines = {
        "influence": f"Take ${game.options.influence_income}. Place a ${money.subsidy} subsidy. "
        "Move to the front of the turn order.",
        "survey": f"Add {count(counts.survey_draws, 'cube')} to a survey box. "
        f"Mine up to {counts.mines}, for ${money.mine} each.",
        "research": "Take a face-up card. Then get another, or change your drive.",
        "build": "Put equipment in play. Pay with other cards, and with cubes.",
        "launch": "Load cubes, sell tickets, pay for fuel and lift off.",
    }
    added = game._in_force.added_text("action card", card)
    return f"{lines.get(card, '')} {added}".strip() or "Free actions only."


def action_tip(game: Box, card: str) -> str:
    added = game._in_force.added_text("action card", card)
    if new := game.pack.action_cards.get(card):
        return f"{new.name} (not in the book)\n{added}".strip()
    text = " ".join(game.rules[rule].text for rule in _CARD_RULES[card])
    return f"{text}\nNot in the book: {added}" if added else text


def drive_limits(game: Box, key: str) -> list[str]:
    return limits_of(game.drives[key])


def limits_of(drive: Drive) -> list[str]:
    limits = ["1 past Mars"] if drive.slow_beyond_mars else []
    if drive.earth_gap:
        limits.append("slow by Earth" if drive.tow else "avoids Earth")
    return limits


def drive(game: Box, key: str) -> str:
    entry = game.pack.drives[key]
    return ", ".join([entry.name, count(entry.move, "step"), *drive_limits(game, key)])


def cubes(names: Cubes) -> str:
    kinds = (count(copies, f"{name.title()} cube") for name, copies in Counter(names).items())
    return series(kinds) or "empty"


def load(shuttle: Shuttle) -> str:
    parts = [cubes(shuttle.cubes)] if shuttle.cubes else []
    parts += [a(shuttle.colonist, "colonist")] if shuttle.colonist else []
    return series(parts) or "empty"


def whereabouts(state: Position, shuttle: Shuttle) -> str:
    if not shuttle.space:
        return f"on {THE[shuttle.surface or 'earth']}"
    place = state.game.place_name(shuttle.space, state.sky)
    return f"{'in' if state.body_at(shuttle.space) else 'at'} {place}"


def ladder(state: Position, kind: str, destination: str) -> tuple[tuple[int, ...], int]:
    """The prices of a "market" or the tickets of a "colony", and how many are covered."""
    entry = state.game.pack.destinations[destination]
    if kind == "market":
        return entry.market, state.markets[destination]
    return entry.tickets, state.colonies[destination]


def ladder_tip(state: Position, kind: str, destination: str) -> str:
    values, covered = ladder(state, kind, destination)
    left = []
    for rung in state.open_spaces(kind, destination):
        subsidy = influence.on(state, kind, destination, rung)
        left.append(f"${values[rung - 1]}" + (f" (+${subsidy} subsidy)" if subsidy else ""))
    text = f"{destination.title()} {kind}: {covered} of {len(values)} filled."
    if left:
        text += f" {'Sales pay' if kind == 'market' else 'Tickets pay'} {', '.join(left)}."
    if kind == "market" and covered:
        text += f" A cube costs ${values[covered - 1]}."
    return text


def waiting(state: Position, destination: str) -> str:
    subsidy = influence.on(state, "colonist", destination)
    number = count(state.waiting[destination], f"{destination.title()} colonist")
    extra = f", with a ${subsidy} subsidy" if subsidy else ""
    return f"{number} waiting on Earth{extra}; {state.supply[destination]} still to come."
