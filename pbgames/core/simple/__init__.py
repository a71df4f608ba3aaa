"""A small game written as plain functions, whose docstrings are its rules."""
