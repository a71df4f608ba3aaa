"""Packs as people edit them: an outline of their types, values as text, and spreadsheets."""
