import math


def share(hits, games):
    """A percentage with its 95% Wilson interval."""
    middle = (hits + 1.92) / (games + 3.84)
    reach = 1.96 * math.sqrt(hits * (games - hits) / games + 0.96) / (games + 3.84)
    return f"{hits / games:.0%} ({max(0, middle - reach):.0%}-{middle + reach:.0%})"
