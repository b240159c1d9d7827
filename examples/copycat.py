"""A bot for `throwdown connect` and `throwdown arena`. It needs nothing from Throwdown."""

import random
from collections.abc import Sequence


class Copycat:
    """Throws whatever its opponent threw last."""

    def choose_move(self, history: Sequence[tuple[str, str]]) -> str:
        if not history:
            return random.choice(["rock", "paper", "scissors"])
        _mine, theirs = history[-1]
        return theirs
