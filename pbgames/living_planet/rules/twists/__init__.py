"""A scenario's special rules, as twists. The base game has none."""
