"""The campaign book and its sheets."""
