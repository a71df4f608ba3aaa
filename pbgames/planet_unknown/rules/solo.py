"""Solo play: the score to beat, and the grade."""

from pbgames.planet_unknown.components.box import Box


def target(game: Box) -> int:
    """Kinder events raise the target, and harsher ones lower it."""
    table, total = game.pack.solo, game.pack.solo.target
    for colour, cards in game.event_deck.colours.items():
        band = sum(cards >= least for least in table.from_cards)
        total += getattr(table, colour)[band - 1] if band else 0
    return total


def grade(game: Box, score: int) -> int:
    """The highest grade reached, from 1. A score below them all gets the lowest."""
    return max(1, sum(score - target(game) >= margin for margin in game.pack.solo.grades))


def verdict(game: Box, score: int) -> str:
    outcome = "reaches" if score >= target(game) else "misses"
    graded = f"grade {grade(game, score)} of {len(game.pack.solo.grades)}"
    return f"A score of {score} {outcome} the target of {target(game)}: {graded}."
