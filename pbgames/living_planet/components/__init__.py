"""What is in the box: the pack, scenarios, hexagons and the map's geometry."""
