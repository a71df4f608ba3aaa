BONUS = 2


def tough(standard, state, roll):
    """Each Fight destroys two Meeples fewer."""
    return max(0, standard(state, roll) - BONUS)  # Never fewer than none.


overrides = {"fight.destroyed": tough}
