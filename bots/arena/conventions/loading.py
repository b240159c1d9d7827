"""Runs a Python file, and finds its bots by whichever convention it follows."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ....game.rules import Exchange, Move
from ..entrant import Assignment, Entrant
from . import freecodecamp, kaggle, rpscontest, udacity
from .answers import Chooser, WrongBotError, move_from

# Enough to tell a student's bot from their other files, without running any.
TELLTALE = re.compile(
    rf"def (choose_move|player|learn)\(|{kaggle.TELLTALE.pattern}|{rpscontest.TELLTALE}",
    re.MULTILINE,
)
_NO_FIT = (
    "it fits no convention: a class or function with choose_move(history), Kaggle's "
    "agent(observation, configuration), rpscontest's input and output, freeCodeCamp's "
    "player(prev_play), or Udacity's classes with move() and learn()"
)

# By class name, or by "" for the one bot of a file.
Builders = dict[str, Callable[[], Chooser]]


def load(assignment: Assignment, file: Path) -> Builders:
    """Several only for Udacity's. It takes over this process, which must be the bot's own."""
    entrant = assignment.entrant
    # A shared folder goes last, so that a classmate's `queue.py` hides nothing.
    sys.path.insert(0 if entrant.owns_folder else len(sys.path), str(file.parent))
    sys.argv = [str(file)]
    if entrant.script is not None:
        return {"": partial(rpscontest.chooser, entrant.script, file)}
    source = file.read_bytes()
    text = source.decode(errors="replace")
    if kaggle.TELLTALE.search(text):
        kaggle.provide_old_numpy_names()
    module = _run(source, file)
    if entrant.member:
        return _picked(module, entrant, assignment.rounds)
    classes = _native_classes(module)
    if len(classes) > 1:
        raise WrongBotError(pick_one(entrant, [class_.__name__ for class_ in classes]))
    if classes:
        return {classes[0].__name__: partial(_from_class, classes[0])}
    if _is_native(module):
        return {"": partial(_native, module)}
    return _foreign(module, text, assignment.rounds)


def pick_one(entrant: Entrant, names: Sequence[str]) -> str:
    return f"it has {', '.join(names)}; pick one, as in {entrant.source}:{names[0]}"


def _run(source: bytes, file: Path) -> ModuleType:
    module = ModuleType("throwdown_bot")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    try:
        # From bytes, `compile` honours a byte order mark and a coding line.
        exec(compile(source, file, "exec"), vars(module))
    except EOFError:
        # Udacity's students often end the file by starting a game with a person.
        if not udacity.players(_classes(module)):
            raise
    return module


def _picked(module: ModuleType, entrant: Entrant, rounds: int) -> Builders:
    name = entrant.member
    member: Any = getattr(module, name, None)
    if isinstance(member, type):
        if not (_is_native(member) or udacity.fits(member)):
            raise WrongBotError(f"{name} has no choose_move method")
        return {member.__name__: partial(_from_class, member)}
    if not inspect.isfunction(member):
        classes = _native_classes(module) or udacity.players(_classes(module))
        others = f"; it has {', '.join(class_.__name__ for class_ in classes)}" * bool(classes)
        raise WrongBotError(f"there is no class {name}{others}")
    if name == "choose_move":
        return {"": partial(_native, module)}
    if _takes_a_letter(member):
        return {name: partial(freecodecamp.chooser, member)}
    return {name: partial(kaggle.chooser, member, rounds)}


def _foreign(module: ModuleType, text: str, rounds: int) -> Builders:
    callables = [value for value in vars(module).values() if callable(value)]
    if callables and kaggle.TELLTALE.search(text):
        return {"": partial(kaggle.chooser, callables[-1], rounds)}
    if classes := udacity.players(_classes(module)):
        return {class_.__name__: partial(_from_class, class_) for class_ in classes}
    player: Any = getattr(module, "player", None)
    if _takes_a_letter(player):
        return {"": partial(freecodecamp.chooser, player)}
    if callables and not isinstance(callables[-1], type):
        return {"": partial(_on_trial, callables[-1], rounds)}
    raise WrongBotError(_NO_FIT)


def _on_trial(agent: Callable[..., object], rounds: int) -> Chooser:
    """Kaggle would call any function, but a misspelt `choose_move` must not play blind."""
    choose = kaggle.chooser(agent, rounds, lenient=False)

    def choose_move(history: Sequence[Exchange]) -> object:
        try:
            return choose(history)
        except Exception as error:
            if not history:
                error.add_note(f"it was tried as a Kaggle agent, since {_NO_FIT}")
            raise

    return choose_move


def _takes_a_letter(function: Any) -> bool:
    return _takes(function, 1) and not str(inspect.signature(function)).startswith("(obs")


def _classes(module: ModuleType) -> list[type]:
    """Those written in the file itself."""
    classes = dict.fromkeys(value for value in vars(module).values() if isinstance(value, type))
    return [class_ for class_ in classes if class_.__module__ == module.__name__]


def _native_classes(module: ModuleType) -> list[type]:
    found = [class_ for class_ in _classes(module) if _is_native(class_)]
    bases = {base for class_ in found for base in class_.__mro__[1:]}
    return [class_ for class_ in found if class_ not in bases]


def _is_native(thing: object) -> bool:
    return callable(getattr(thing, "choose_move", None))


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _from_class(class_: type) -> Chooser:
    if not _takes(class_, 0) and inspect.isfunction(class_.__init__):
        cause = f"TypeError: {class_.__name__}() must work with no arguments"
        raise WrongBotError(cause, class_.__init__)
    return _native(class_()) if _is_native(class_) else udacity.chooser(class_())


def _native(player: Any) -> Chooser:
    choose = player.choose_move

    async def checked(answer: Any) -> Move:
        return move_from(choose, await answer)

    def choose_move(history: Sequence[Exchange]) -> object:
        try:
            answer = choose(history)
        except TypeError as error:
            if _takes(choose, 1):
                raise
            raise WrongBotError(f"TypeError: {error}", choose) from error
        return checked(answer) if inspect.isawaitable(answer) else move_from(choose, answer)

    return choose_move
