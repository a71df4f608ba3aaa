"""What is in the box, and what can be read off one player's own boards."""
