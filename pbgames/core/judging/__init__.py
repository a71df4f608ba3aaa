"""What a game's bots are built from: named weights, prices from the engine, and trials."""
