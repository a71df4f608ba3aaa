"""The data of a position, its actions, and the checks on one."""
