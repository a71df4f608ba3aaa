"""The board of Living Planet."""
