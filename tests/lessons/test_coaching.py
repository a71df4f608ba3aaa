"""The review of a person's game, on small games whose costs can be worked out."""

import threading

from pbgames.authoring import Position, Secret, Task, TurnGame, Turns, each_seat
from pbgames.lessons.coaching import coach


class Purses(Position):
    coins: list[int] = each_seat(0)


steps = Turns()
turn = steps.decision("turn", "Take some coins, or gamble.")


@turn.action("take {coins}", choices=lambda state, seat: range(5))
def take(state, seat, coins):
    """Take up to 4 coins."""
    state.coins[seat] += coins


@turn.action("gamble")
def gamble(state, seat):
    """Win 10 coins on a 6."""
    state.push(Task("die", seat))


@steps.roll("die", range(1, 7))
def die(state, seat, face):
    """A 6 wins."""
    state.coins[seat] += 10 * (face == 6)


@steps.last_round
def four_rounds(state):
    """There are four rounds."""
    return state.round == 4


def greedy(view, actions, rng):
    return view.game.parse_action("take 4")


class Coins(TurnGame):
    id, title, position, steps = "coins", "Coins", Purses, steps
    bots = {"heuristic": greedy}  # noqa: RUF012 (a ClassVar of Game)

    def breakdown(self, state):
        return [{"coins": coins} for coins in state.coins]


def played(*turns):
    match = Coins().new_match(seed=1, chance="manual")
    for moves in turns:
        for move in moves.split(", "):
            match.play(move)
        match.play("take 4")
    return match


def reviewed(match, **how):
    return coach(match.line(), 0, progress=False, **how)


def test_the_costliest_decisions_come_first_with_what_they_cost():
    found = reviewed(played("take 3", "take 4", "take 0", "take 4"))
    assert (found.decisions, found.differed) == (4, 2)
    told = [(str(slip.step.action), str(slip.better), slip.cost.estimate) for slip in found.slips]
    assert told == [("take 0", "take 4", 4), ("take 3", "take 4", 1)]
    assert all(slip.cost.clear for slip in found.slips)


def test_a_gamble_is_judged_by_its_odds_and_not_by_how_it_fell():
    won, lost = (played(f"gamble, die {face}", *["take 4"] * 3) for face in (6, 1))
    (lucky,), (unlucky,) = reviewed(won).slips, reviewed(lost).slips
    assert lucky.cost == unlucky.cost
    assert lucky.cost.low < 4 - 10 / 6 < lucky.cost.high


class Hands(Purses):
    holds: int = 0  # Seat 1's secret.

    def _blank(self, seat):
        self.holds *= seat == 1

    def _fill(self, seat, rng):
        self.holds = self.holds if seat == 1 else rng.choice([1, 2])


guessing = Turns()
guess_turn = guessing.decision("turn", "Take 4 coins, or guess.")


@guess_turn.action("take {coins}", choices=lambda state, seat: [4])
def take_four(state, seat, coins):
    """Take 4 coins."""
    state.coins[seat] += coins


@guess_turn.action("guess")
def guess(state, seat):
    """Win 6 coins if seat 1 holds a 2."""
    state.coins[seat] += 6 * (state.holds == 2)


@guessing.last_round
def one_round(state):
    """There is one round."""
    return True


def other_hand(state, seat, rng):
    state.holds = 3 - state.holds
    return [1]


class Guessing(Coins):
    id, position, steps, secrets = "guessing", Hands, guessing, (Secret("hand", other_hand),)


def test_a_guess_is_judged_without_the_secret_that_it_met():
    def guessed(holds):
        game = Guessing()
        match = game.new_match(1, start=game.initial_state().edited({"holds": holds}))
        match.play("guess")
        match.play("take 4")
        return match

    (right,), (wrong,) = reviewed(guessed(2)).slips, reviewed(guessed(1)).slips
    assert right.cost == wrong.cost and right.cost.low < 4 - 6 / 2 < right.cost.high


def test_a_cancelled_review_lists_nothing():
    cancel = threading.Event()
    cancel.set()
    found = reviewed(played(*["take 0"] * 4), cancel=cancel)
    assert found.stopped and not found.slips
