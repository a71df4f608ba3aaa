"""The bot, and its map of the ship."""
