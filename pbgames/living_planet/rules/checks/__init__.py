"""Whether a position that comes from outside is one that play could lead to."""
