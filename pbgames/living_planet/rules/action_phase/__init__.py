"""What a player may do with their own die."""
