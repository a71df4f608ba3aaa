"""The editor's forms: the screens, the market, the turn and the decks."""

import itertools
from collections.abc import Iterator
from functools import partial

from pbgames import Error
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.position import hiding
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import arranging
from pbgames.living_planet.rules.action_phase import acting, market
from pbwidgets.boards.edits import Data, Labelled, Setting, at

_MANY = range(1000)
_TURNS = range(1001)
_FACES = [(str(face), face) for face in FACES]
_ORDERS = [
    (", ".join(COLOURS[colour] for colour in order), order)
    for order in itertools.permutations(range(len(COLOURS)))
]


def settings(state: Position, seat: int) -> Iterator[Setting]:
    yield from _player(state, seat)
    yield from _market(state)
    yield from _turn(state)
    yield from _supply(state)


def _player(state: Position, seat: int) -> Iterator[Setting]:
    group, setup, special = "Player", state.setup, state.setup.special
    for good, held in state.screens[seat].items():
        label = "MC" if good == MONEY else good.title()
        amounts = range(max(len(_MANY), hiding.total(state, good) + 1))
        yield Setting(
            group, label, held, partial(arranging.set_holding, state, seat, good), amounts
        )
    if special.large_coin_points:
        coins, write = state.large_coins.count(seat), partial(_repeat, "large_coins", seat)
        yield Setting(group, f"{setup.large_coin} MC coins", coins, write, _MANY)
    if setup.locations:
        found, write = state.discoveries.count(seat), partial(_repeat, "discoveries", seat)
        yield Setting(group, "Locations discovered", found, write, _MANY)
    if special.fate_control:
        yield Setting(
            group, "Fate Control token", seat in state.fate, partial(_repeat, "fate", seat)
        )
    if special.planet_cards:
        yield _hand(state, group, "Planet cards in hand", seat)


def _count(wanted: int) -> int:
    if wanted not in _MANY:
        raise Error(f"Give a number from 0 to {_MANY[-1]}.")
    return wanted


def _repeat(name: str, seat: int, data: Data, wanted: int) -> None:
    """For a list that names a seat once for each thing that it holds."""
    if wanted != data[name].count(seat):
        data[name] = sorted(
            [other for other in data[name] if other != seat] + [seat] * _count(wanted)
        )


def _hand(state: Position, group: str, label: str, colour: int) -> Setting:
    def write(data: Data, cards: list[int]) -> None:
        if not cards:
            raise Error("A hand is never empty: once all six cards are played, they come back.")
        data["hands"][colour] = sorted(set(cards))

    return Setting(group, label, list(state.hands[colour]), write, _FACES)


def _market(state: Position) -> Iterator[Setting]:
    for resource, price in state.prices.items():
        yield Setting("Market", f"{resource.title()} price", price, at(f"prices.{resource}"), _MANY)
    if state.setup.crashes:
        yield Setting("Market", "Crashes so far", len(state.crashes), _crashes, _MANY)
    if state.setup.cards:
        cards = [(market.card_title(state, card), card) for card in state.setup.cards]
        write = arranging.set_discards
        yield Setting("Market", "Discarded cards", list(state.discards), write, cards)


def _crashes(data: Data, wanted: int) -> None:
    more = [[data["round"], next(iter(data["prices"]))]] * _count(wanted)
    data["crashes"] = (data["crashes"] + more)[:wanted]


def _turn(state: Position) -> Iterator[Setting]:
    group, moment = "Turn", arranging.now(state)
    yield Setting(group, "Next", moment, partial(arranging.go_to, state), _moments(state))
    yield Setting(group, "Turn", state.round, partial(arranging.set_turn, state), _TURNS)
    seats = [(name, seat) for seat, name in enumerate(state.names)]
    yield Setting(group, "Leader", state.leader, partial(arranging.lead, state), seats)
    if moment == arranging.OVER:
        return
    if state.ending:
        yield Setting(group, "It is the last turn", True, lambda data, _: data.update(ending=None))
    if not any(state.dice):
        return
    for colour, value in enumerate(state.dice):
        if value:
            write = partial(arranging.set_die, state, colour)
            yield Setting(group, f"{COLOURS[colour].title()} die", value, write, _FACES)
    special, double = state.setup.special, state.game.pack.leader_cards.double
    if special.planet_cards:
        for seat in filter(state.gets_effects, state.seats):
            label, effect = f"Unused effect, {state.names[seat]}", state.effects.get(seat, 0)
            cards = [
                ("none", 0),
                *((f"card {face}", face) for face in FACES if face != double or effect == double),
            ]
            yield Setting(group, label, effect, partial(_effect, seat), cards)
        resources = [(resource.title(), resource) for resource in state.prices]
        label = f"Doubled by card {double}"
        yield Setting(group, label, list(state.doubled), at("doubled"), resources)
    if state.phase == "actions":
        yield Setting(group, "Order", state.order, partial(_order, state.colour), _ORDERS)
        names = [
            (name.title(), name) for name in (*dict.fromkeys(acting.NAMES.values()), acting.RESCUE)
        ]
        names += [("Paid to a mod", acting.PAID)] if state.game.mods else []
        yield Setting(group, "Actions taken", list(state.taken), at("taken"), names)
        if state.setup.scenario.supply.pipelines:
            used = state.free_pipeline_used
            yield Setting(group, "Free Pipeline laid", used, at("free_pipeline_used"))


def _effect(seat: int, data: Data, card: int) -> None:
    effects = {**data["effects"], str(seat): card}
    data["effects"] = {holder: value for holder, value in effects.items() if value}


def _order(seat: int, data: Data, order: tuple[int, ...]) -> None:
    data.update(order=list(order), resolved=order.index(seat))


def _supply(state: Position) -> Iterator[Setting]:
    group = "Supply"
    for resource in state.prices:
        if state.game.pack.resources[resource].exhaustible:
            gone, write = (
                state.exhausted.count(resource),
                partial(arranging.set_exhausted, resource),
            )
            yield Setting(group, f"{resource.title()} exhausted", gone, write, _MANY)
    for site, building in state.buildings.items():
        if building.entry.role == "salt":
            write = partial(_salt, site)
            yield Setting(group, f"Tokens on {building}", state.salt.get(site, 0), write, _MANY)
    if state.setup.special.planet_cards:
        for colour in range(len(state.seats), len(COLOURS)):
            yield _hand(state, group, f"Neutral {COLOURS[colour]} deck", colour)


def _salt(site: str, data: Data, wanted: int) -> None:
    data["salt"] = {s: n for s, n in {**data["salt"], site: _count(wanted)}.items() if n}


def _moments(state: Position) -> Labelled:
    cards = state.setup.special.planet_cards
    moments: list[tuple[str, str | int]] = [
        ("Planet cards" if cards else "Rolling the dice", arranging.CARDS),
        ("Ordering the dice", arranging.ORDER),
        *((f"{name}'s actions", seat) for seat, name in enumerate(state.names)),
    ]
    if arranging.now(state) == arranging.UNDER_WAY:
        moments.insert(0, ("The step that is under way", arranging.UNDER_WAY))
    if state.to_act is None:
        moments.append(("The game is over", arranging.OVER))
    return moments
