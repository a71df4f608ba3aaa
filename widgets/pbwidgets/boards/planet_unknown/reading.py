"""The whole board in words."""

import itertools
from collections.abc import Iterator, Sequence

from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.corporations import cosmos
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.station import DEPOTS, turn_in_words
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import solo
from pbwidgets.boards.base import Sight
from pbwidgets.boards.planet_unknown import cards, corporation, features, station, words
from pbwidgets.boards.planet_unknown.hand import Hand


def in_words(
    sight: Sight[Position], hand: Hand, scores: Sequence[int], covered: bool
) -> dict[str, list[str]]:
    """`covered` says that even the viewer's face-down cards stay so."""
    state, first = sight.position, sight.seat or 0
    said = {"The round": list(_round(state, scores, sight.overlooked))}
    if hand.choosing:
        faces = cards.choices(state, hand.choosing).values()
        said["To choose from"] = [f"{face.name} ({face.kind}): {face.text}" for face in faces]
    said["The station"] = list(_station(state, first))
    for seat in (*state.seats[first:], *state.seats[:first]):
        name, player = state.names[seat], state.players[seat]
        said[f"{name}'s planet, {player.planet.board.name}"] = list(_planet(state, player.planet))
        said[f"{name}'s corporation, {player.corporation.name}"] = list(_corporation(state, seat))
        said[f"{name}'s cards"] = list(_cards(state, seat, covered)) or ["None."]
    return said


def _round(state: Position, scores: Sequence[int], overlooked: bool) -> Iterator[str]:
    yield f"Round {state.round}, with {state.names[state.commander]} as commander."
    medals = series(f"{name} {score}" for name, score in zip(state.names, scores, strict=True))
    yield f"Medals, hidden cards aside: {medals}."
    if state.game.solo:
        yield f"The target is {solo.target(state.game)} medals."
    if state.pool:
        yield f"{state.name} has yet to {series(effect.label for effect in state.pool)}."
    if state.movement:
        yield f"{state.name} has {state.movement} movement left."
    if state.event:
        yield f"This round's event is {state.event.colour}: {state.event.text}"
    if state.game.event_deck.size:
        yield f"{count(state.events_left, 'event')} left."
    if state.next_event and not overlooked:
        yield f"Next event: {state.game.pack.events[state.next_event].text}"


def _station(state: Position, viewer: int) -> Iterator[str]:
    facing, own = {state.depot(seat): seat for seat in state.seats}, state.depot(viewer)
    for step in range(DEPOTS):
        depot = (own - step) % DEPOTS
        whose = f"{state.names[facing[depot]]}'s depot" if depot in facing else "A free depot"
        turn = f" A turn {turn_in_words(own, depot)} brings it to {state.names[viewer]}."
        yield f"{whose} has {station.depot_offers(state, depot)}.{turn if step else ''}"
    yield from map(_shape, state.tiles(viewer))
    yield "A tile is flipped left to right before it is turned. It goes by its first icon's square."


def _shape(tile: Tile) -> str:
    face, cells = tile.face(), []
    for cell in face.cells:
        down, right = cell.row - face.handle.row, cell.column - face.handle.column
        ways = [
            down and f"{abs(down)} {'down' if down > 0 else 'up'}",
            right and f"{abs(right)} {'right' if right > 0 else 'left'}",
        ]
        what = cell.terrain + " icon" * cell.icon + " with the meteor" * cell.meteor
        cells.append(f"{what} {series(filter(None, ways)) or 'there'}")
    return f"Unturned, from its {tile.resources[0]} icon, {tile.title} has: {'; '.join(cells)}."


def _planet(state: Position, planet: Planet) -> Iterator[str]:
    def ground(square: Square) -> str:
        return planet.terrain_at(square) or ("open ice" if planet.is_ice(square) else "open land")

    for ability in planet.board.abilities:
        yield state.game.rules[ability.rule].text
    lines = words.lines(planet)
    for row in planet.board.rows:
        runs = map(grid.squares_of, grid.areas(row.squares))
        parts = [
            f"{_span(list(squares))} {what}"
            for run in runs
            for what, squares in itertools.groupby(run, ground)
        ]
        yield f"{lines[row.label]} {', '.join(parts)}."
    yield " ".join(lines[column.label] for column in planet.board.columns)
    for mask, what in (
        (planet.rovers, "Rovers"),
        (planet.loaded, "Rovers that carry a meteorite"),
        (planet.lifepods, "Lifepods"),
        (planet.meteorites, "Meteorites"),
        (planet.icons, "Icons"),
        (planet.patches, "Patches"),
        (planet.tiles[-1].mask if planet.tiles else 0, "The last tile"),
    ):
        if mask:
            yield f"{what}: {series(grid.squares_of(mask))}."
    for mask, note in features.notes(planet):
        yield f"{series(grid.squares_of(mask & planet.board.squares))}: {note}"


def _span(squares: list[Square]) -> str:
    return f"{squares[0]} to {squares[-1]}" if squares[1:] else str(squares[0])


def _corporation(state: Position, seat: int) -> Iterator[str]:
    player, rules = state.players[seat], state.game.rules
    firm = player.corporation
    for ability in firm.abilities(()):
        yield rules[ability.rule].text
    for tracker, spot in corporation.tracker_spots(player).items():
        above = [s for s in firm.spots[spot.track][spot.step + 1 :] if s in firm.with_benefits]
        ahead = "; ".join(f"step {each.step} gives {firm.space(each)}" for each in above)
        medals = count(firm.charter.tracker_medals(player, tracker), "medal")
        where = f"The {tracker} tracker is on {spot.title}, worth {medals}."
        yield f"{where} Above it, {ahead}." if ahead else where
    if lifepods := cosmos.covered(player):
        yield f"Lifepods cover {series(spot.title for spot in lifepods)}."
    if track := player.memo.get("flux"):
        yield f"The flux token is on the {track} track."
    for level, tech in enumerate(firm.techs, 1):
        rule, status = rules[tech.rule], corporation.tech_status(player, tech)
        yield f"{words.tech_label(firm, level)}, {rule.title} ({status}): {rule.text}"
    yield " ".join(f"{name}: {amount}." for _, amount, name in corporation.supplies(player))


def _cards(state: Position, seat: int, covered: bool) -> Iterator[str]:
    for row in cards.objective_rows(state, seat, covered):
        yield " ".join(row.tip.replace("\n", ". ", 1).split())
    for rank, face in cards.kept(state, seat, covered):
        yield f"{face.name}: {face.text}" if face else f"A rank {rank} civ card, face down."
