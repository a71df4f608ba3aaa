from tests.bots.sources import Source

SOURCES = [
    Source(
        "score.tech",
        lambda state, seat: state.enforcers[seat].tech,
        loss=-10,
        prize=20,
        unavoidable="One Enforcer needs 10 Tech to Board, and every cleared area gives some.",
        games=12,
    ),
    Source("score.cards", lambda state, seat: len(state.enforcers[seat].cards), -20, 20, games=12),
    Source(
        "score.set-backs", lambda state, seat: state.enforcers[seat].set_backs, 20, -20, games=12
    ),
]
