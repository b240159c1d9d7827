"""A line chart of the lead, round by round."""

import math
from collections.abc import Sequence

from textual.content import Content

_AXIS_WIDTH = 7
_WIDEST_ROUND = 5


def draw_plot(leads: Sequence[int], width: int, height: int) -> Content:
    """`leads` begins with the 0 that stood before the first round."""
    columns, height = max(width - _AXIS_WIDTH, 2), max(height, 3)
    step = 1
    while math.ceil(max(leads) / step) + math.ceil(-min(leads) / step) >= height:
        step += 1
    # The zero line stays in the middle until the lead needs the room.
    above, below = math.ceil(max(leads) / step), math.ceil(-min(leads) / step)
    zero = min(max((height - 1) // 2, above), height - 1 - below)

    grid = [[("┈" if row == zero else " ", "dim")] * columns for row in range(height)]
    was = zero
    for column, lead in enumerate(_fit(leads, columns)):
        now = zero - round(lead / step)
        style = "$success" if lead > 0 else "$error" if lead < 0 else "$foreground"
        for row in range(min(was, now), max(was, now) + 1):
            grid[row][column] = _stroke(row, was, now), style
        was = now

    labels = (f"{(zero - row) * step:+}" if row != zero else "0" for row in range(height))
    return Content("\n").join(
        Content.assemble((f"{label:>5} ┤", "dim"), *cells)
        for label, cells in zip(labels, grid, strict=True)
    )


def _fit(leads: Sequence[int], columns: int) -> list[int]:
    """Stretch a short fight, and sample a long one, keeping both ends."""
    count = min(columns, len(leads) * _WIDEST_ROUND)
    last = len(leads) - 1
    return [leads[round(column * last / (count - 1))] for column in range(count)]


def _stroke(row: int, was: int, now: int) -> str:
    if was == now:
        return "─"
    if row == was:
        return "╯" if now < was else "╮"
    if row == now:
        return "╭" if now < was else "╰"
    return "│"
