"""Set scenes, on the built-in ship unless a test changes it."""

import pbgames

ROOMS = ("bridge", "martian-bay", "probe-lab", "engine-room")


def scene(
    area="cooler", foes=0, *, game=None, tech=1, cards=(), set_backs=0, timers=False, **table
):
    """Red's turn, in `area` among `foes` Meeples. `table` sets attributes of the position."""
    state = (game or load()).initial_state()
    red = state.enforcer
    red.area, red.tech, red.cards, red.set_backs = area, tech, tuple(sorted(cards)), set_backs
    state.meeples[area] = foes
    for card in (*cards, *["set-back"] * set_backs):
        state.deck[card] -= 1
    if timers:
        for enforcer, room in zip(state.enforcers, ROOMS, strict=False):
            enforcer.timers = (room,) if len(state.enforcers) > 1 else ROOMS
    for name, value in table.items():
        assert hasattr(state, name)
        setattr(state, name, value)
    return state


def load(**settings):
    return pbgames.load("meepleship", **settings)


def with_roll(area, roll, **settings):
    return load(pack={"areas": {area: {"roll": roll}}}, **settings)


def play(state, *actions):
    return [event for action in actions for event in state.apply(action)]


def refused(state, action):
    """The id of the rule against `action`, or None."""
    refusal = state.why_not(action)
    return refusal and refusal.rule


def listed(state):
    return set(map(str, state.legal_actions()))
