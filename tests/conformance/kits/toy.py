from tests.core.toy import Offer, Say

SETTINGS = [{}, {"players": 3, "cards": 1}]


def census(state):
    return sorted([*state.deck.middle, *state.discards])


def stray_actions(state, rng):
    return [Say("accept"), Say("hello")]


def open_action(state, rng):
    return Offer(rng.randrange(-1, 6))


def rare_rules():
    return []
