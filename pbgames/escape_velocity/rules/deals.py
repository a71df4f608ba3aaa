"""Deals: one player offers a swap on their turn, and the other accepts or declines it whole."""

import copy

from msgspec.structs import replace

from pbgames.authoring import Error, Refusal, Task, count, series
from pbgames.core.errors import IllegalAction
from pbgames.escape_velocity.components.places import ASTEROIDS, DESTINATIONS, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.actions import Item, Terms
from pbgames.escape_velocity.position.pieces import Built, Shuttle, minus, plus, stocked, unstocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.cargo import capacity

_NOT_LENT = "Only Launch equipment is lent, and only for the borrower's own Launch."


def describe(state: Position, terms: Terms) -> str:
    return series(describe_item(state, item) for item in terms) or "nothing"


def describe_item(state: Position, item: Item) -> str:
    kind, what, where = item
    match kind:
        case "money":
            return f"${int(what)}"
        case "stock":
            return count(int(what), "share")
        case "cube" | "orbit":
            return f"{a(what, 'cube')} {'on' if kind == 'cube' else 'above'} {THE[where]}"
        case "cargo" | "colonist":
            piece = a(what, "cube" if kind == "cargo" else kind)
            return f"{piece} from shuttle {where[0]} to shuttle {where[2]}"
        case "card":
            return f"the card {state.game.name_of(what)}"
    built = f"{state.game.name_of(what)} at {THE[where]}"
    return f"the use of {built}" if kind == "loan" else built


def is_unknown(state: Position, item: Item) -> bool:
    """Whether it names a piece or a place that this game lacks."""
    game = state.game
    names = game.pack.equipment if item.kind in ("card", "built", "loan") else DESTINATIONS
    placed = item.kind in ("cube", "orbit", "built", "loan")
    if item.kind in ("money", "stock"):
        return False
    return item.what not in names or (placed and item.where not in game.locations)


def holdings(state: Position, giver: int, taker: int) -> list[Item]:
    """What could change hands, beyond money and stock, as far as the seat to act knows."""
    player, other = state.players[giver], state.players[taker]
    items = [
        Item(kind, cube, place)
        for kind, stores in (("cube", player.warehouses), ("orbit", player.orbits))
        for place, cubes in sorted(stores.items())
        for cube in cubes
    ]
    for i, mine in enumerate(player.shuttles, 1):
        for j, theirs in enumerate(other.shuttles, 1):
            if _together(mine, theirs):
                items += [Item("cargo", cube, f"{i}>{j}") for cube in mine.cubes]
                items += [Item("colonist", mine.colonist, f"{i}>{j}")] if mine.colonist else []
    items += [Item("card", design) for design in _known_hand(state, giver)]
    items += [Item("built", *built) for built in player.equipment]
    items += [
        Item("loan", design, site)
        for design, site in player.equipment
        if _lendable(state, taker, design) and not _twin_refusal(state, taker, [design])
    ]
    return list(dict.fromkeys(items))


def _known_hand(state: Position, seat: int) -> tuple[str, ...]:
    """A rival's unseen cards cannot be asked for: the answer would give them away."""
    player = state.players[seat]
    hand = player.hand
    for design in () if seat == _proposer(state) else player.unseen:
        hand = minus(hand, design)
    return hand


def turn_under_way(state: Position) -> Task | None:
    """The turn that is being played, even in the middle of a payment, an offer or a draw."""
    return next((task for task in state.agenda if task.step == "turn"), None)


def _proposer(state: Position) -> int:
    turn = turn_under_way(state)
    assert turn
    return turn.seat


def _together(one: Shuttle, other: Shuttle) -> bool:
    return (one.surface, one.space) == (other.surface, other.space)


def _lendable(state: Position, borrower: int, design: str) -> bool:
    launching = turn_under_way(state) == ("turn", borrower, "launch")
    return launching and state.game.pack.equipment[design].lendable


def _twin_refusal(state: Position, borrower: int, designs: list[str]) -> Refusal | None:
    """No card is lent to a player who has its twin, wherever that stands."""
    player = state.players[borrower]
    held = [state.game.name_of(design) for design, _ in player.equipment + player.borrowed]
    for name in map(state.game.name_of, designs):
        if name in held:
            return Refusal("deal.loan", f"{state.names[borrower]} already has the use of {name}.")
        if name in state.turn.used:
            return Refusal("launch.equipment", f"{name} has already been used this turn.")
        held.append(name)
    return None


class _Swap:
    """A deal carried out on copies of the two players. It raises if it cannot be."""

    def __init__(self, state: Position, seat: int, offer: do.Offer) -> None:
        self.state, rival = state, offer.player - 1
        self.players = {s: copy.copy(state.players[s]) for s in (seat, rival)}
        self._known = {s: _known_hand(state, s) for s in self.players}
        moves = [(seat, rival, i) for i in offer.give] + [(rival, seat, i) for i in offer.take]
        # All is given up before any is received, so that full stores can swap their contents.
        for giver, _, item in moves:
            if not self._remove(giver, item):
                thing = item if is_unknown(state, item) else describe_item(state, item)
                reason = f"{state.names[giver]} cannot give {thing}{self._having(giver, item)}."
                raise IllegalAction("deal.offer", reason)
        for giver, taker, item in moves:
            self._add(giver, taker, item)
        self._pass_on_bought(moves)

    def _pass_on_bought(self, moves: list[tuple[int, int, Item]]) -> None:
        """A bought cube stays bought, or two players could earn a sale bonus on it every turn."""
        passed = []
        for giver, taker, (kind, cube, _) in moves:
            player = self.players[giver]
            if kind in ("cube", "orbit", "cargo") and cube in player.bought:
                player.bought = minus(player.bought, cube)
                passed.append((self.players[taker], cube))
        for player, cube in passed:
            player.bought = plus(player.bought, cube)

    def _having(self, seat: int, item: Item) -> str:
        player = self.state.players[seat]
        if held := {"money": player.cash, "stock": player.stock}.get(item.kind):
            return f", having {describe_item(self.state, Item(item.kind, str(held)))}"
        return ""

    def _remove(self, seat: int, item: Item) -> bool:
        player, (kind, what, where) = self.players[seat], item
        if kind == "money" and int(what) <= player.cash:
            player.cash -= int(what)
        elif kind == "stock" and int(what) <= player.stock:
            player.stock -= int(what)
        elif kind == "cube" and what in player.warehouses.get(where, ()):
            player.warehouses = unstocked(player.warehouses, where, what)
        elif kind == "orbit" and what in player.orbits.get(where, ()):
            player.orbits = unstocked(player.orbits, where, what)
        elif kind == "card" and what in self._known[seat]:
            self._known[seat] = minus(self._known[seat], what)
            player.give_up(what)
        elif kind == "built" and (what, where) in player.equipment:
            player.equipment = minus(player.equipment, Built(what, where))
        elif kind in ("cargo", "colonist") and int(max(where[::2])) <= len(player.shuttles):
            shuttle = player.shuttles[int(where[0]) - 1]
            if kind == "cargo" and what in shuttle.cubes:
                player.put(int(where[0]), replace(shuttle, cubes=minus(shuttle.cubes, what)))
            elif kind == "colonist" and what == shuttle.colonist:
                player.put(int(where[0]), replace(shuttle, colonist=None))
            else:
                return False
        else:
            return kind == "loan" and (what, where) in player.equipment
        return True

    def _add(self, giver: int, seat: int, item: Item) -> None:
        state, player, (kind, what, where) = self.state, self.players[seat], item
        name = state.names[seat]
        if kind in ("cube", "orbit") and where in ASTEROIDS and player.claim != where:
            raise IllegalAction("claim.rights", f"{name} has no claim on {THE[where]}.")
        match kind:
            case "money":
                player.cash += int(what)
            case "stock":
                player.stock += int(what)
            case "cube":
                player.warehouses = stocked(player.warehouses, where, what)
                if len(player.warehouses[where]) > state.game.options.warehouse_limit:
                    reason = f"{name}'s warehouse on {THE[where]} has no room."
                    raise IllegalAction("cargo.warehouse", reason)
            case "orbit":
                player.orbits = stocked(player.orbits, where, what)
            case "card":
                player.hand = plus(player.hand, what)
            case "built":
                player.equipment = plus(player.equipment, Built(what, where))
            case "loan":
                if not _lendable(state, seat, what):
                    raise IllegalAction("deal.loan", _NOT_LENT)
                player.borrowed = plus(player.borrowed, Built(what, where))
            case _:
                self._board(self.players[giver].shuttles[int(where[0]) - 1], seat, item)

    def _board(self, source: Shuttle, seat: int, item: Item) -> None:
        player, number = self.players[seat], int(item.where[2])
        shuttle, whose = player.shuttles[number - 1], f"{self.state.names[seat]}'s shuttle {number}"
        if not _together(source, shuttle):
            raise IllegalAction("deal.place", f"Cargo stays where it is, and {whose} is elsewhere.")
        if shuttle.cargo >= capacity(self.state, seat):
            raise IllegalAction("launch.capacity", f"{whose} is full.")
        if item.kind == "cargo":
            player.put(number, replace(shuttle, cubes=plus(shuttle.cubes, item.what)))
        elif shuttle.colonist:
            raise IllegalAction("launch.colonist", f"{whose} already has its one colonist.")
        else:
            player.put(number, replace(shuttle, colonist=item.what))


def example(state: Position, seat: int) -> do.Offer | None:
    """A legal offer, if there is any."""
    for rival in state.order:
        if rival == seat:
            continue
        for giver, taker in ((seat, rival), (rival, seat)):
            basics = [Item("money", "1"), Item("stock", "1")]
            for item in (*basics, *holdings(state, giver, taker)):
                give, take = ([item], []) if giver == seat else ([], [item])
                offer = do.Offer(Terms(give), rival + 1, Terms(take))
                if not offer_refusal(state, seat, offer):
                    return offer
    return None


def offer_refusal(state: Position, seat: int, action: do.Offer) -> Refusal | None:
    if refusal := swap_refusal(state, seat, action):
        return refusal
    return _twin_refusal(state, seat, [item.what for item in action.take if item.kind == "loan"])


def swap_refusal(state: Position, seat: int, action: do.Offer) -> Refusal | None:
    """Why the goods of an offer cannot change hands."""
    try:
        if any(Terms.read(str(side)) != side for side in (action.give, action.take)):
            raise Error("Give each side of an offer as Terms.read() makes it.")
    except Error as error:
        return Refusal("play.notation", str(error))
    if action.player - 1 == seat:
        return Refusal("deal.offer", "A deal needs another player.")
    if all(item.what.isdigit() and not int(item.what) for item in (*action.give, *action.take)):
        return Refusal("deal.offer", "A deal must move something.")
    try:
        _Swap(state, seat, action)
    except IllegalAction as error:
        return Refusal(error.rule, error.reason)
    return None


def offer(state: Position, seat: int, action: do.Offer) -> None:
    player, rival = state.players[seat], action.player - 1
    named = [item.what for item in action.give if item.kind == "card"]
    for design in named:
        if player.hand.count(design) - player.unseen.count(design) < named.count(design):
            player.unseen = minus(player.unseen, design)
    state.offer = action
    give, take = describe(state, action.give), describe(state, action.take)
    state.tell("deal.offer", f"offers {state.names[rival]} {give} for {take}.", seat)
    state.push(Task("answer", rival))


def prompt(state: Position, task: Task) -> str:
    assert state.offer
    give, take = describe(state, state.offer.give), describe(state, state.offer.take)
    return f"{state.names[_proposer(state)]} offers you {give} for {take}."


def broken(state: Position) -> Refusal | None:
    """Why the offer on the table could not be carried out."""
    assert state.offer
    return swap_refusal(state, _proposer(state), state.offer)


def lapse(state: Position) -> None:
    state.offer = None
    state.tell("deal.answer", "The deal is no longer possible, so the offer lapses.")


def accept(state: Position, seat: int, action: do.Accept) -> None:
    assert state.offer
    for party, player in _Swap(state, _proposer(state), state.offer).players.items():
        state.players[party] = player
    lent = any(item.kind == "loan" for item in state.offer.take)
    state.offer = None
    state.tell("deal.loan" if lent else "deal.answer", "accepts the deal.", seat)


def decline(state: Position, seat: int, action: do.Decline) -> None:
    state.offer = None
    state.tell("deal.answer", "declines the deal.", seat)
