"""Editing a position of Escape Velocity: the forms under its board."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from pbgames import Error
from pbgames.core.words import series
from pbgames.escape_velocity.components.places import DESTINATIONS, THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import arranging, deals, scoring
from pbgames.escape_velocity.rules.arranging import balance
from pbwidgets.boards.edits import Data, Setting, at

_MANY = range(10_000)


def change(state: Position, edit: Callable[[Position, Any], None]) -> Callable[[Data, Any], None]:
    """Make an edit on a copy of the position, and keep the supplies and the ending in step."""

    def write(data: Data, value: Any) -> None:
        after = state.copy()
        edit(after, value)
        balance(after)
        if after.agenda and (ending := scoring.ending(after)) != scoring.ending(state):
            after.ending = ending
        data.update(after.to_dict())

    return write


def settings(state: Position, seat: int) -> list[Setting]:
    return [*_player(state, seat), *_table(state), *_colonists(state), *_turn(state, seat)]


def _designs(state: Position) -> list[tuple[str, str]]:
    return sorted((card.name, key) for key, card in state.game.pack.equipment.items())


def _player(state: Position, seat: int) -> Iterator[Setting]:
    player, game, path = state.players[seat], state.game, f"players.{seat}"

    def shares(after: Position, number: int) -> None:
        after.players[seat].stock = number

    def claim(after: Position, asteroid: str) -> None:
        old = player.claim
        if old and old != asteroid and (old in player.warehouses or old in player.orbits):
            raise Error(f"Storing cubes at {THE[old]} needs the claim. Remove them first.")
        after.players[seat].claim = asteroid or None

    def hand(after: Position, designs: list[str]) -> None:
        after.players[seat].hand = tuple(sorted(designs))
        after.players[seat].unseen = tuple((Counter(player.unseen) & Counter(designs)).elements())

    entry = functools.partial(Setting, "Player")
    companies = [(company.name, key) for key, company in game.pack.companies.items()]
    drives = [(game.pack.drives[key].name, key) for key in game.drives]
    asteroids = [("None", ""), *((THE[name], name) for name in game.asteroids)]
    yield entry("Company", player.company, at(f"{path}.company"), companies)
    yield entry("Cash", player.cash, at(f"{path}.cash"), _MANY)
    yield entry("Shares", player.stock, change(state, shares), _MANY)
    yield entry("Drive", player.drive, at(f"{path}.drive"), drives)
    yield entry("Claim", player.claim or "", change(state, claim), asteroids)
    yield entry("Hand", list(player.hand), change(state, hand), _designs(state))


def _table(state: Position) -> Iterator[Setting]:
    def pile(name: str) -> Callable[[Data, Any], None]:
        return change(state, lambda after, designs: setattr(after, name, tuple(designs)))

    entry = functools.partial(Setting, "Cards")
    places = [(name.title(), name) for name in DESTINATIONS]
    yield entry("Face up", list(state.row), pile("row"), _designs(state))
    yield entry("Discards, top last", list(state.discards), pile("discards"), _designs(state))
    yield entry(
        "Production", list(state.planet_cards), change(state, arranging.set_planet_cards), places
    )


def _colonists(state: Position) -> Iterator[Setting]:
    for name, entry in state.game.pack.destinations.items():
        if entry.tickets:
            write = change(state, functools.partial(arranging.set_waiting, name))
            yield Setting("Waiting colonists", name.title(), state.waiting[name], write, _MANY)


def remarks(state: Position) -> list[str]:
    lines = []
    if arranging.stage_of(state) == arranging.UNDER_WAY:
        lines.append(f"Under way: {state.prompt} Choosing another step calls this off.")
    if waiting := [task for task in state.agenda if task.step == "begin"]:
        names = series(state.names[task.seat] for task in waiting)
        lines.append(f"Still to play {state.game.action_cards[waiting[0].what]}: {names}.")
    return lines


def _turn(state: Position, seat: int) -> Iterator[Setting]:
    stage, playing = arranging.stage_of(state), deals.turn_under_way(state)
    actor = (playing or state.task).seat if state.agenda else 0
    titles = state.game.action_cards

    def place(after: Position, number: int) -> None:
        others = [other for other in after.order if other != seat]
        after.order = (*others[:number], seat, *others[number:])
        arranging.reschedule(after, state)

    def cards(after: Position, pair: str) -> None:
        after.players[seat].cards = tuple(pair.split())
        if playing and seat == actor and playing.what not in pair.split():
            card = titles[playing.what]
            raise Error(f"{state.names[seat]} is playing {card}. Change the step first.")
        arranging.reschedule(after, state)

    entry = functools.partial(Setting, "Turn")
    seats = [(name, number) for number, name in enumerate(state.names)]
    labels = {"choose": "Choosing cards", **titles, "move": "Flying", "over": "Game over"}
    stages = [(label, key) for key, label in labels.items()]
    stages += [("As it stands", arranging.UNDER_WAY)] if stage == arranging.UNDER_WAY else []
    yield entry("Round", state.round, at("round"), _MANY)
    yield entry(
        "Step", stage, change(state, lambda s, new: arranging.begin_stage(s, actor, new)), stages
    )
    if stage not in ("choose", "over", arranging.UNDER_WAY):
        yield entry(
            "Whose turn",
            actor,
            change(state, lambda s, new: arranging.begin_stage(s, new, stage)),
            seats,
        )
    yield entry("Subsidy fund", state.subsidy_fund, at("subsidy_fund"), _MANY)
    places = [(str(number + 1), number) for _, number in seats]
    yield Setting("Player", "Turn order", state.order.index(seat), change(state, place), places)
    if playing:
        pairs = [("None", "")] + [
            (f"{titles[a.first]}, {titles[a.second]}", f"{a.first} {a.second}")
            for a in do.pairs(state.game)
        ]
        held = " ".join(state.players[seat].cards)
        yield Setting("Player", "Action cards", held, change(state, cards), pairs)
