"""The contract that every game keeps: a game, a position, a view, actions, chance and events."""
