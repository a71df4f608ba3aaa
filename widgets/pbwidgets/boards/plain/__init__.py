"""The board and the editor of a game that has none of its own: its fields, as they are."""
