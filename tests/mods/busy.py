"""A mod that uses everything at once, and so pauses a game wherever it can be paused."""

import zlib

import pbgames
from pbgames import Mod
from pbgames.authoring import moments


def busy(game, last_round=None, one_in=7):
    """It interrupts at every moment, and after about one line in `one_in` of the log."""
    mod = Mod("busy")
    mod.field("seen", {})
    mod.field("omens", ("owl", "owl", "comet", 3))
    mod.field("favour", 0, each_seat=True)
    mod.field("wish", 0, secret=True, values=range(3))

    @mod.roll([1, 1, 2])
    def dice(state, seat, face, *, why):
        state.extra["seen"][why] = [face, (seat, "x")]
        if face == 2 and seat is not None:
            boon.ask(state, seat)

    @mod.draw("omens")
    def omen(state, seat, card):
        state.extra["omens"] = state.extra["omens"] or ("owl", "comet")

    @mod.choice("boon {kind}", ["good", "favour", "loss"])
    def boon(state, seat, kind):
        """Choose a boon."""
        if kind == "loss":
            state.pay(seat, min(1, state.holds(seat)))
        else:
            state.gain(seat, 1, "favour" if kind == "favour" else None)

    @mod.roll(range(3), secret=True)
    def wishing(state, seat, face):
        state.extra["wish"][seat] = face

    @mod.action("spend-favour {number}", choices=[1, 2], cost={"favour": 1})
    def spend(state, seat, number):
        state.gain(seat, number)
        wishing.ask(state, seat)

    @mod.forbid("spend-favour")
    def modesty(state, seat, action):
        return "Not in an even round." if action.number == 2 and state.round % 2 == 0 else None

    @mod.score
    def wishes(state, seat):
        return state.extra["wish"][seat]

    @mod.ending
    def curfew(state):
        return last_round is not None and state.round >= last_round

    @mod.after(*game.rules)
    def heard(state, event):
        is_open = event.audience is None and state.to_act is not None
        if is_open and zlib.crc32(f"{event.rule} {state.round}".encode()) % one_in == 0:
            dice.ask(state, event.seat, why="heard")

    for moment in moments.EVERY[:-1]:

        def interrupt(state, seat, moment=moment):
            if moment in moments.OF_A_TURN or seat == 0:
                dice.ask(state, seat, why=moment)
                omen.ask(state)

        interrupt.__name__ = moment.replace(" ", "_")
        mod.at(moment)(interrupt)
    return mod


def busy_game(game_id, last_round=None, one_in=7, **options):
    game = pbgames.load(game_id, **options)
    return game.variant(mods=[busy(game, last_round, one_in)])
