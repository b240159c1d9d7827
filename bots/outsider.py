"""Bots that other people write: loading their files, and reporting their faults by line."""

import inspect
import itertools
import reprlib
import sys
import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..game.rules import Exchange, Fighter, Move

# Outsiders' folders go behind the usual path, so that their `random.py` hides nothing.
_END_OF_PATH = len(sys.path)
_module_numbers = itertools.count()


class BrokenBotError(Exception):
    """Its text names the file, the line and the cause."""


class Entrant(NamedTuple):
    """`build` makes a new fighter for each fight."""

    name: str
    build: Callable[[], Fighter]


def load_entrant(spec: str) -> Entrant:
    """Load `FILE.py` or `FILE.py:Class`. Loading, building and playing raise `BrokenBotError`."""
    file, colon, class_name = spec.rpartition(":")
    if not (colon and class_name.isidentifier()):
        file, class_name = spec, ""
    path = Path(file).expanduser().absolute()
    module = _run_file(path)
    classes = _bot_classes(module)
    if class_name:
        chosen = getattr(module, class_name, None)
        if not isinstance(chosen, type):
            others = f"; it has {_names(classes)}" if classes else ""
            raise BrokenBotError(f"{_shown(path)} has no class {class_name}{others}")
        if not _can_play(chosen):
            raise BrokenBotError(f"{_shown(path)}: {class_name} has no choose_move method")
    elif len(classes) > 1:
        example = f"{file}:{classes[0].__name__}"
        raise BrokenBotError(f"{_shown(path)} has {_names(classes)}; pick one, as in {example}")
    elif classes:
        chosen = classes[0]
    elif _can_play(module):
        # A bare function keeps its state in the module, so each fight gets a new one.
        return Entrant(path.stem, lambda: adapt(_run_file(path)))
    else:
        raise BrokenBotError(f"{_shown(path)} has no class with a choose_move method")

    def build() -> Fighter:
        with _blaming(path, _first_line(chosen.__init__)):
            player = chosen()
        return adapt(player)

    return Entrant(chosen.__name__, build)


def adapt(player: object) -> Fighter:
    """Make a `Fighter` of any object whose `choose_move`, plain or async, names a move."""
    if not _can_play(player):
        raise BrokenBotError(f"{type(player).__name__} has no choose_move method")
    return _Adapter(player)


class _Adapter:
    def __init__(self, player: Any) -> None:
        self._choose = player.choose_move
        code = getattr(inspect.unwrap(self._choose), "__code__", None)
        self._path = Path(code.co_filename if code else type(player).__name__)
        self._line = _first_line(self._choose)

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        with _blaming(self._path, self._line):
            answer = self._choose(history)
            if inspect.isawaitable(answer):
                answer = await answer
        if isinstance(answer, str) and answer.strip().lower() in tuple(Move):
            return Move(answer)
        cause = f"choose_move returned {reprlib.repr(answer)}, not rock, paper or scissors"
        raise BrokenBotError(f"{_shown(self._path, self._line)}: {cause}")


def _run_file(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BrokenBotError(f"cannot read {_shown(path)}: {error.strerror}") from error
    module = ModuleType(f"throwdown_outsider_{next(_module_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with _blaming(path), _importing_from(path.parent):
        # From bytes, `compile` honours a byte order mark and a coding line.
        exec(compile(source, path, "exec"), vars(module))
    return module


@contextmanager
def _importing_from(folder: Path) -> Generator[None]:
    """Let a file import its siblings, and keep them from another folder's of the same name."""
    if str(folder) in sys.path[_END_OF_PATH:]:
        sys.path.remove(str(folder))
    sys.path.insert(_END_OF_PATH, str(folder))
    before = set(sys.modules)
    try:
        yield
    finally:
        for name in set(sys.modules) - before:
            if getattr(sys.modules[name], "__file__", None) == str(folder / f"{name}.py"):
                del sys.modules[name]


@contextmanager
def _blaming(path: Path, line: int | None = None) -> Generator[None]:
    """Turn any failure into a `BrokenBotError` at the last line that ran in `path` or a sibling."""
    try:
        yield
    except (Exception, SystemExit) as error:
        places = [(frame.filename, frame.lineno) for frame in _frames(error)]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
            text = error.msg
        theirs = [(Path(file), at) for file, at in places if Path(file).parent == path.parent]
        place = _shown(*theirs[-1]) if theirs else _shown(path, line)
        cause = f"{type(error).__name__}: {text}" if text else type(error).__name__
        raise BrokenBotError(f"{place}: {cause}") from error


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]


def _bot_classes(module: ModuleType) -> list[type]:
    """Those written in the file itself, apart from the bases of others."""
    found = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__ and _can_play(value)
    ]
    bases = {base for class_ in found for base in class_.__mro__[1:]}
    return [class_ for class_ in dict.fromkeys(found) if class_ not in bases]


def _can_play(thing: object) -> bool:
    return callable(getattr(thing, "choose_move", None))


def _first_line(function: Any) -> int | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_firstlineno if code else None


def _names(classes: list[type]) -> str:
    return ", ".join(class_.__name__ for class_ in classes)


def _shown(path: Path, line: int | None = None) -> str:
    short = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return f"{short}, line {line}" if line else str(short)
