"""A module for each chapter of the book. `steps` gathers them."""
