"""What is in the box: the pack and the ship."""
