"""Tools for exploring a match: the position editor, and the tabs under the timeline."""
