"""A fair game, with a switch for each fault that a review should find.

Every action is worth a die, 3.5 on average, whoever takes it and whenever. A die picks who opens,
and another deals each guild.
"""

from dataclasses import dataclass

from pbgames.authoring import Position, Task, TurnGame, TurnOptions, Turns, each_seat, option

GUILDS = ("bakers", "masons", "smiths", "weavers")
CARDS = ("amber", "brass", "coral", "dragon", "ebony")


def _switch(most):
    return option(0, range(most + 1), "A planted fault.", "round.order")


@dataclass(frozen=True, kw_only=True)
class BazaarOptions(TurnOptions):
    rounds: int = option(6, range(1, 100), "The length.", "round.order")
    head_start: int = _switch(20)  # Coins for whoever opens.
    rich_smiths: int = _switch(20)
    dragon: int = _switch(30)  # What the dragon card pays on top, once to each seat.
    wage: int = _switch(9)  # What working pays on top.
    interest: int = _switch(100)  # Per cent a turn.
    cheap_silk: int = _switch(3)  # Silk sells for 4, and is bought for so much less.
    fortune: int = option(0, range(1000), "Coins that end the game at once.", "round.order")


class Stalls(Position):
    coins: list[int] = each_seat(10)
    silk: list[int] = each_seat(0)
    guilds: list[str] = each_seat("")
    dragons: list[int] = each_seat(0)

    def roles(self, seat):
        return {"guild": self.guilds[seat]}


steps = Turns()
turn, opening = steps.decision("turn", "Earn."), steps.decision("opening", "Open the bazaar.")


@steps.at("game start")
def deal(state):
    """Deal the guilds, and roll for who opens."""
    state.push(*(Task("guild", seat) for seat in state.seats), Task("opener"))


@steps.roll("guild", lambda state, seat: [n for n, g in enumerate(GUILDS) if g not in state.guilds])
def guild(state, seat, face):
    """Join a guild."""
    state.guilds[seat] = GUILDS[face]
    state.coins[seat] += state.game.options.rich_smiths * (GUILDS[face] == "smiths")


@steps.roll("opener", lambda state, seat: state.seats)
def opener(state, seat, face):
    """That seat opens, and the rest follow."""
    state.coins[face] += state.game.options.head_start
    state.push(*(Task("opening", (face + step) % len(state.seats)) for step in state.seats))


@opening.action("open")
def open_up(state, seat):
    """Open your stall."""


@steps.roll("die", range(1, 7))
def die(state, seat, face):
    """Gain a die of coins."""
    state.coins[seat] += face + state.coins[seat] * state.game.options.interest // 100


@turn.action("work")
def work(state, seat):
    """Work for a die."""
    state.coins[seat] += state.game.options.wage
    state.push(Task("die", seat))


@turn.action("beg")
def beg(state, seat):
    """Beg for a die."""
    state.push(Task("die", seat))


@turn.action("take {card}", choices=CARDS)
def take(state, seat, card):
    """Take a card, for a die."""
    if card == "dragon" and not state.dragons[seat]:
        state.dragons[seat] = 1
        state.coins[seat] += state.game.options.dragon
    state.push(Task("die", seat))


@turn.action("buy {good}", choices=lambda state, seat: ["silk"] * state.game.options.cheap_silk)
def buy(state, seat, good):
    """Buy silk, and go on."""
    state.silk[seat] += 1
    state.coins[seat] -= 4 - state.game.options.cheap_silk
    state.push(Task("turn", seat))


@turn.action("sell {good}", choices=lambda state, seat: ["silk"] * bool(state.silk[seat]))
def sell(state, seat, good):
    """Sell silk, and go on."""
    state.silk[seat] -= 1
    state.coins[seat] += 4
    state.push(Task("turn", seat))


@steps.ending
def fortune(state):
    """A fortune ends the game."""
    return 0 < state.game.options.fortune <= max(state.coins)


@steps.last_round
def closing(state):
    """The bazaar closes."""
    return state.round >= state.game.options.rounds


class _Bazaar(TurnGame._subjects.__class__):
    occasional = ("buy", "sell")

    def unlogged(self, game, played):
        off = [] if game.options.fortune else ["fortune"]
        return [*super().unlogged(game, played), *off]


def shopper(view, actions, rng):
    return rng.choice(actions)


def dawdler(view, actions, rng):
    return rng.choice(actions[::-1])


class Bazaar(TurnGame):
    id, title, position, steps = "bazaar", "Bazaar", Stalls, steps
    options_type = BazaarOptions
    _subjects = _Bazaar()

    def breakdown(self, state):
        return [{"coins": coins} for coins in state.coins]
