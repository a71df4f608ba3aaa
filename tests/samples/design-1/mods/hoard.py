from pbgames import Mod

hoard_mod = Mod("hoard")
points = 1


@hoard_mod.score
def hoard(state, seat):
    """Each Tech that you hold scores."""
    return points * state.enforcers[seat].tech
