from tests.bots.sources import Source


def buildings(state, seat):
    return list(state.control.values()).count(seat)


def motorized(state, seat):
    return sum(name.startswith("motorized") for name in state.units[seat])


SOURCES = [
    Source("score.money", lambda state, seat: state.money(seat), loss=-5, prize=20, games=4),
    Source("score.buildings", buildings, loss=-5, prize=10),
    Source("score.motorized", motorized, loss=-10, prize=20),
]
