"""Editing a position of Escape Velocity: the forms under its board."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from pbgames import Error
from pbgames.core.words import series
from pbgames.escape_velocity.components.places import DESTINATIONS, THE
from pbgames.escape_velocity.position.pieces import ACTION_CARDS, Subsidy, Task, Turn, minus, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import draws, scoring
from pbgames.escape_velocity.rules.arranging import agenda_from, balance
from pbgames.escape_velocity.rules.rounds import PAIRS
from pbwidgets.boards.edits import Data, Setting, at

_MANY = range(10_000)
_STAGES = {"choose": "Choosing cards", **ACTION_CARDS, "move": "Flying", "over": "Game over"}
_UNDER_WAY = "under way"  # A payment, an offer, a draw, an auction or production.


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
    yield entry("Production", list(state.planet_cards), change(state, _planet_cards), places)


def _planet_cards(state: Position, names: list[str]) -> None:
    pack, wanted = state.game.pack, Counter(names)
    if len(names) > pack.counts.planet_cards:
        raise Error(f"Only {pack.counts.planet_cards} planet cards lie face up. Remove one first.")
    for name, copies in wanted.items():
        if copies > (most := pack.destinations[name].planet_cards):
            raise Error(f"The game has only {most} {name.title()} planet cards.")
    deck = Counter([*map(draws.face, state.planet_deck), *state.planet_cards]) - wanted
    state.planet_deck, state.planet_cards = draws.numbered(deck.elements()), tuple(names)


def _colonists(state: Position) -> Iterator[Setting]:
    for name, entry in state.game.pack.destinations.items():
        if entry.tickets:
            write = change(state, functools.partial(set_waiting, name))
            yield Setting("Waiting colonists", name.title(), state.waiting[name], write, _MANY)


def set_waiting(name: str, state: Position, number: int) -> None:
    """A colonist who goes takes their subsidy along."""
    state.waiting[name], subsidy = number, Subsidy("colonist", name)
    while state.subsidies.count(subsidy) > max(number, 0):
        state.subsidies = minus(state.subsidies, subsidy)


def _stage(state: Position) -> str:
    if not state.agenda:
        return "over"
    kind, _, what = state.task
    return what if kind == "turn" else kind if kind in ("choose", "move") else _UNDER_WAY


def _playing(state: Position) -> Task | None:
    """The turn that is being played, even in the middle of a payment, an offer or a draw."""
    return next((task for task in state.agenda if task.kind == "turn"), None)


def remarks(state: Position) -> list[str]:
    lines = []
    if _stage(state) == _UNDER_WAY:
        lines.append(f"Under way: {state.prompt} Choosing another step calls this off.")
    if waiting := [task for task in state.agenda if task.kind == "begin"]:
        names = series(state.names[task.seat] for task in waiting)
        lines.append(f"Still to play {ACTION_CARDS[waiting[0].what]}: {names}.")
    return lines


def _turn(state: Position, seat: int) -> Iterator[Setting]:
    stage, playing = _stage(state), _playing(state)
    actor = (playing or state.task).seat if state.agenda else 0

    def place(after: Position, number: int) -> None:
        others = [other for other in after.order if other != seat]
        after.order = (*others[:number], seat, *others[number:])
        _reschedule(after, state)

    def cards(after: Position, pair: str) -> None:
        after.players[seat].cards = tuple(pair.split())
        if playing and seat == actor and playing.what not in pair.split():
            card = ACTION_CARDS[playing.what]
            raise Error(f"{state.names[seat]} is playing {card}. Change the step first.")
        _reschedule(after, state)

    entry = functools.partial(Setting, "Turn")
    seats = [(name, number) for number, name in enumerate(state.names)]
    stages = [(label, key) for key, label in _STAGES.items()]
    stages += [("As it stands", _UNDER_WAY)] if stage == _UNDER_WAY else []
    yield entry("Round", state.round, at("round"), _MANY)
    yield entry("Step", stage, change(state, lambda s, new: _begin(s, actor, new)), stages)
    if stage not in ("choose", "over", _UNDER_WAY):
        yield entry("Whose turn", actor, change(state, lambda s, new: _begin(s, new, stage)), seats)
    yield entry("Subsidy fund", state.subsidy_fund, at("subsidy_fund"), _MANY)
    places = [(str(number + 1), number) for _, number in seats]
    yield Setting("Player", "Turn order", state.order.index(seat), change(state, place), places)
    if playing:
        pairs = [("None", "")] + [
            (f"{ACTION_CARDS[a.first]}, {ACTION_CARDS[a.second]}", f"{a.first} {a.second}")
            for a in PAIRS
        ]
        held = " ".join(state.players[seat].cards)
        yield Setting("Player", "Action cards", held, change(state, cards), pairs)


def _reschedule(state: Position, before: Position) -> None:
    """Work out again who is still to play, after a change of turn order or of action cards."""
    if _stage(state) == "move":
        state.agenda = agenda_from(state, state.task.seat, "move")
    elif playing := _playing(state):
        under_way = state.agenda[: state.agenda.index(playing)]
        rest = agenda_from(state, playing.seat, playing.what)
        # Those who have played Influence now stand behind whoever is playing it.
        played = [
            turn
            for seat, player in enumerate(before.players)
            if playing.what == "influence" and "influence" in player.cards
            if (turn := Task("begin", seat, "influence")) not in before.agenda
        ]
        state.agenda = (*under_way, *(task for task in rest if task not in played))


def _begin(state: Position, seat: int, stage: str) -> None:
    """Go to the start of a step. Influence's income and move to the front count as taken."""
    if stage == _UNDER_WAY:
        return
    if stage == _stage(state) and (not state.agenda or seat == state.task.seat):
        return
    if not state.agenda:
        state.ending = scoring.ending(state)
    if project := state.turn.project:
        builder = state.players[state.task.seat]
        builder.hand = plus(builder.hand, project.design)
    state.offer, state.bids = None, ()
    state.turn = Turn(opened=stage == "research" and not state.row)
    for player in state.players:
        player.borrowed, player.carried = (), ()
        if stage == "choose":
            player.cards = ()
        elif stage == "move":
            fleet = enumerate(player.shuttles, 1)
            player.carried = tuple(n for n, shuttle in fleet if state.body_at(shuttle.space))
    if stage == "over":
        state.agenda, state.ending = (), state.ending or "end.cap"
        return
    player = state.players[seat]
    if stage in ACTION_CARDS and stage not in player.cards:
        other = next(card for card in (*player.cards, *ACTION_CARDS) if card != stage)
        player.cards = tuple(card for card in ACTION_CARDS if card in (stage, other))
    state.agenda = agenda_from(state, 0 if stage == "choose" else seat, stage)
