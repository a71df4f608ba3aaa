"""What any board shows of a game's mods, with no code of their own."""
