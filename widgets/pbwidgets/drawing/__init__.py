"""From a list of shapes to a Bokeh figure in a notebook. Nothing here knows a game."""
