"""A match with its history, and the files that keep matches and positions."""
