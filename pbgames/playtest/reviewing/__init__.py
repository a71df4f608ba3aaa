"""A design review: what is wrong with a game, in plain words, with the games that show it."""
