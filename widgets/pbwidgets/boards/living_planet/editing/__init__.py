"""The parts of the position editor for Living Planet."""
