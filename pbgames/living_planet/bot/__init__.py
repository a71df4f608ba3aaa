"""The bots: one judge, whose weights make it the novice, the heuristic or the expert."""
