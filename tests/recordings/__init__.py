"""Recorded games. They show that behaviour has changed, never that it is right."""
