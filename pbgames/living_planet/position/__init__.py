"""The data of a position, its actions, and its secrets."""
