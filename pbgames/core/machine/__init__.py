"""The step machine that runs every game: a position is data, and one loop plays its agenda."""
