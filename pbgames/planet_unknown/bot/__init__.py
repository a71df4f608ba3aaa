"""The bots: one way of playing, whose weights make it the heuristic or the expert."""
