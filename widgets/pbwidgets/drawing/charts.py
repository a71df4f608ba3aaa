"""A Bokeh chart in the boards' own colours."""

from typing import Any

from pbwidgets.drawing import palette


def chart(x_label: str, y_label: str, *, height: int, **settings: Any) -> Any:
    from bokeh.plotting import figure

    plot: Any = figure(
        height=height, sizing_mode="stretch_width", tools="", toolbar_location=None, **settings
    )
    plot.background_fill_color = plot.border_fill_color = palette.SPACE
    plot.outline_line_color = None
    plot.min_border_top = plot.min_border_right = 14
    plot.grid.grid_line_color = palette.RAISED
    plot.xaxis.axis_label, plot.yaxis.axis_label = x_label, y_label
    for axis in plot.axis:
        axis.axis_line_color = axis.major_tick_line_color = palette.LINE
        axis.minor_tick_line_color = None
        axis.major_label_text_color = axis.axis_label_text_color = palette.MUTED
        axis.axis_label_text_font_style = "normal"
    return plot
