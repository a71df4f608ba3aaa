"""Keeping people's work, the same way in every widget.

A `Keeper` writes a widget's work to the shelf as it changes, and an `Offer` gives it back after a
restart. New work gets a new file, so what it replaces on screen can always be taken up again.
"""
