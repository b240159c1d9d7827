"""A fight's moves side by side, for spotting a pattern."""

from textual.content import Content

from .. import wording
from ..fight_view import FightView
from .widgets import styled

_LABEL = 10


def draw_strip(fight: FightView, width: int) -> Content:
    """The latest rounds that fit. The move that won its round is a capital."""
    rounds = fight.history[-max(1, (width - _LABEL) // 2) :]
    numbers = (
        f"{each.round if each.round % 5 == 0 or each.round == 1 else '':>2}" for each in rounds
    )
    rows = [styled(f"{'round':<{_LABEL}}{''.join(numbers)}", "dim")]
    for seat, colour in zip(wording.sides(fight), ("$success", "$error"), strict=True):
        row = styled(wording.subject(fight, seat)).truncate(_LABEL, ellipsis=True, pad=True)
        for each in rounds:
            cell = f" {(each.moves[seat] or '-')[0]}"
            row += styled(cell.upper(), f"bold {colour}") if each.winner == seat else styled(cell)
        rows.append(row)
    return Content("\n").join(rows)
