"""Small mods on Meepleship, which has the plainest positions."""

import pbgames


def game_with(*mods, **options):
    return pbgames.load("meepleship", mods=list(mods), **options)


def start_with(*mods, **options):
    return game_with(*mods, **options).initial_state()


def rules_of(events):
    return [event.rule for event in events]


def moves(state):
    return list(map(str, state.legal_actions()))


def siege():
    """One of everything that a file must hold."""
    mod = pbgames.Mod("siege")
    mod.field("walls", ())
    mod.field("plans", {})
    mod.field("bribe", 0, secret=True, values=range(3))
    mod.marker("walls", "Wall")

    @mod.action("wall {area}", choices=lambda state, seat: state.game.ship.alerts)
    def wall(state, seat, area):
        """Wall in an area with a Red Alert symbol."""
        state.extra["walls"] += (area,)
        state.extra["plans"][state.round] = [area, (seat, "stone")]
        mortar.ask(state, seat, area=area)
        return f"{state.names[seat]} builds a wall."

    @wall.refusal
    def _(state, seat, area):
        return "It has a wall already." if area in state.extra["walls"] else None

    @mod.roll([1, 2, 2])
    def mortar(state, seat, face, *, area):
        """Roll for the mortar."""
        if face == 2:
            bribe.ask(state, seat)

    @mod.choice("bribe {size}", range(3), secret=True)
    def bribe(state, seat, size):
        """Choose a bribe in secret."""
        state.extra["bribe"][seat] = size

    @mod.score
    def bribes(state, seat):
        return -state.extra["bribe"][seat]

    return mod
