from tests.bots.sources import Source

SOURCES = [
    # With two players the bot seldom needs to sell a share, which leaves a prize little to raise.
    Source(
        "score.stock",
        lambda state, seat: state.players[seat].stock,
        loss=-1,
        prize=20,
        options=(("players", 4),),
        games=6,  # With four it sells about one a game.
    ),
    Source("score.mortgages", lambda state, seat: len(state.players[seat].equipment), -20, 20),
]
