"""freeCodeCamp's players: `player(prev_play)` gets a letter, or "" at first, and returns one."""

from collections.abc import Callable

from ....game.rules import Exchange, Move
from .answers import LETTERS, Chooser, move_from, round_by_round


def chooser(player: Callable[[str], object]) -> Chooser:
    def step(last: Exchange | None) -> Move:
        return move_from(player, player(LETTERS[last.theirs] if last else ""), "R, P or S")

    return round_by_round(step)
