"""The data of a position; its actions; checking and hiding it."""
