"""Widgets that teach: a lesson, the rule index, and the one-page reference."""
