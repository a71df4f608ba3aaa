"""A search for the rules that meet a designer's targets."""
