"""The data of a position, its actions, and checking and hiding it."""
