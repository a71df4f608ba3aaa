from tests.bots.sources import Source


def medal_spaces(state, seat):
    player = state.players[seat]
    tracks = player.corporation.tracks
    return sum(bool(s.medals) for t, step in player.tracks.items() for s in tracks[t][: step + 1])


def scoring_cards(state, seat):
    return sum(bool(c.medals_for(state.players[seat], [])) for c in state.cards(seat).values())


def contested(state, seat):
    """One of two neighbours wins whatever both do, so this counts what the cards compare."""
    cards = [state.game.pack.objectives[number] for number in state.objectives]
    return sum(card.amount(state.players[seat]) for card in cards if card.better == "more")


def goals_met(state, seat):
    cards, player = state.game.pack.objectives, state.players[seat]
    return sum(cards[n].private.met(player) for n in state.held_objectives(seat, "private"))


SOURCES = [
    Source(
        "score.planet", lambda state, seat: len(state.players[seat].planet.full_lines()), -10, 10
    ),
    Source("score.tracks", medal_spaces, -10, 10),
    Source("score.lifepods", lambda state, seat: state.players[seat].lifepods, -10, 10),
    Source("score.meteorites", lambda state, seat: state.players[seat].meteorites, -20, 20),
    Source("score.civ-cards", scoring_cards, -10, 10),
    Source("score.objectives", contested, -10, 10),
    Source("score.private", goals_met, -10, 10, options=(("players", 1),), games=6),
]
