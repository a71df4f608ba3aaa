"""Mods: rules that a designer adds to any game on the step machine."""
