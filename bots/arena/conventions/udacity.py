"""Udacity's players: classes with `move()` and `learn(my_move, their_move)`, several to a file."""

import inspect
from collections.abc import Sequence
from typing import Any

from ....game.rules import Exchange, Move
from .answers import Chooser, move_from, round_by_round


def fits(class_: type) -> bool:
    return all(callable(getattr(class_, name, None)) for name in ("move", "learn"))


def players(classes: Sequence[type]) -> list[type]:
    """Without the one that asks a person, or the course's base class of all the others."""
    bots = [class_ for class_ in classes if fits(class_) and not asks_a_person(class_)]
    derived = [bot for bot in bots if not all(issubclass(other, bot) for other in bots)]
    return derived or bots


def asks_a_person(class_: Any) -> bool:
    """Whether `move` calls `input`, by itself or through other functions and methods."""
    functions: list[Any] = [class_.move]
    seen = set[str]()
    for function in functions:
        if inspect.isfunction(function):
            for name in set(function.__code__.co_names) - seen:
                seen.add(name)
                functions += (function.__globals__.get(name), getattr(class_, name, None))
    return "input" in seen


def chooser(player: Any) -> Chooser:
    def step(last: Exchange | None) -> Move:
        if last:
            player.learn(last.mine.value, last.theirs.value)
        return move_from(player.move, player.move())

    return round_by_round(step)
