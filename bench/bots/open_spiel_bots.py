"""The 43 bots of the International RoShamBo competitions, as OpenSpiel ships them."""

import ctypes
from collections.abc import Sequence
from typing import Any

import pyspiel

from throwdown.bots import make_bot
from throwdown.bots.base import INDEX, MOVES
from throwdown.game import Exchange, Fighter, Move

THROWS = 1000
NAMES: list[str] = sorted(pyspiel.roshambo_bot_names())

_GAME: Any = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")


class RoshamboBot:
    """One of them as a `Fighter`. Ask it exactly once a round.

    They all draw on libc's generator, so a process plays one match at a time.
    """

    def __init__(self, name: str, seed: int) -> None:
        ctypes.CDLL(None).srandom(seed)
        self._bot: Any = pyspiel.make_roshambo_bot(0, name, THROWS)
        self._state: Any = _GAME.new_initial_state()

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        if history:
            self._state.apply_actions([INDEX[move] for move in history[-1]])
        return MOVES[self._bot.step(self._state)]


def any_bot(name: str, seed: int) -> Fighter:
    """One of theirs or one of ours."""
    return RoshamboBot(name, seed) if name in NAMES else make_bot(name, seed=seed)
