"""What is in the box: the pack's types, the places and the map of orbits."""
