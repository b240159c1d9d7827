"""Kaggle's agents: the file's last callable gets an observation and a configuration."""

import re
import sys
from collections.abc import Callable
from importlib.util import find_spec
from numbers import Integral
from types import ModuleType
from typing import Any

import numpy

from ....game.rules import Exchange, Move
from ...base import INDEX, MOVES, gain
from .answers import Chooser, read_move, round_by_round, wrong_answer

TELLTALE = re.compile(r"lastOpponentAction|kaggle_environments|def \w+\(\s*obs[^,()]*,\s*conf")


class Record(dict[str, Any]):
    """Read and written by key or by attribute."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        self.__dict__ = self


def get_score(left_move: int, right_move: int) -> float:
    """Kaggle's helper: a tie is the int 0, and any other result is a float."""
    return (0, 1.0, -1.0)[int(left_move - right_move) % 3]


def provide_get_score() -> None:
    """Even where the real package is installed, since that takes seconds to import."""
    names = ["kaggle_environments", "envs", "rps", "utils"]
    parent = None
    for depth in range(len(names) if find_spec(names[0]) else 1, len(names) + 1):
        module = ModuleType(".".join(names[:depth]))
        sys.modules[module.__name__] = module
        if parent:
            setattr(parent, names[depth - 1], module)
        parent = module
    vars(parent)["get_score"] = get_score


def provide_old_numpy_names() -> None:
    """`np.float` and its like, which numpy still had during the competition."""
    for kind in (float, int, object, str):
        setattr(numpy, kind.__name__, kind)


def chooser(agent: Callable[..., object], rounds: int, *, lenient: bool = True) -> Chooser:
    """Unless `lenient`, only a number is an answer."""
    code = getattr(agent, "__code__", None)
    arguments = code.co_argcount if code else 2
    # Kaggle counts the state before the first round as a step.
    configuration = Record(episodeSteps=rounds + 1, signs=3, tieRewardThreshold=20)
    configuration.update(actTimeout=1, agentTimeout=60, runTimeout=1200)
    played = reward = 0

    def step(last: Exchange | None) -> Move:
        nonlocal played, reward
        observation = Record(remainingOverageTime=60, step=0, reward=0)
        if last:
            played, reward = played + 1, reward + gain(*last)
            observation.update(step=played, reward=reward, lastOpponentAction=INDEX[last.theirs])
        answer = agent(*(observation, configuration)[:arguments])
        if isinstance(answer, (int, Integral)) and 0 <= int(answer) < len(MOVES):
            return MOVES[int(answer)]
        if lenient and (move := read_move(answer)):
            return move
        # Kaggle plays rock for no answer, and one of its own agents counts on that. But a last
        # function that takes nothing and returns nothing is a `main` or a test, and no agent.
        if lenient and answer is None and arguments:
            return Move.ROCK
        raise wrong_answer(agent, answer, "0, 1 or 2")

    return round_by_round(step)
