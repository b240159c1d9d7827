"""Turns a failure into one line: the bot's own file, the line in it, and the cause."""

import inspect
import re
import shlex
import signal
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..conventions.answers import WrongBotError
from ..entrant import Entrant

_PACKAGES = {
    "PIL": "pillow",
    "cv2": "opencv-python",
    "kaggle_environments": "kaggle-environments",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
_OUR_FOLDERS = (Path(__file__).parents[1], Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"))
_MAX_CAUSE = 600
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U00[0-9a-f]{6})")


def for_error(entrant: Entrant, error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    places: list[tuple[str, int | None]] = [(f.f_code.co_filename, line) for f, line in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or str(entrant.file), error.lineno))
    if isinstance(error, WrongBotError):
        culprit: Any = error.culprit
        if code := getattr(inspect.unwrap(culprit), "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
    cause = "; ".join([_cause(entrant, error), *getattr(error, "__notes__", ())])
    return f"{_last_place(entrant, places)}: {cause[:_MAX_CAUSE]}"


def in_stack(entrant: Entrant, stack: bytearray) -> str:
    """The place, from what `faulthandler` wrote: innermost first, and escaped to ASCII."""
    frames = re.findall(r'File "(.*)", line (\d+)', stack.decode(errors="replace"))
    places = [(_ESCAPE.sub(lambda m: chr(int(m[0][2:], 16)), f), int(line)) for f, line in frames]
    return _last_place(entrant, reversed(places))


def _last_place(entrant: Entrant, places: Iterable[tuple[str, int | None]]) -> str:
    """The innermost that is in the bot's folder, and not in a library."""
    for name, line in reversed(list(places)):
        file = Path(name)
        theirs = entrant.file and file.is_relative_to(entrant.file.parent)
        if file == entrant.file or (theirs and not any(map(file.is_relative_to, _OUR_FOLDERS))):
            return entrant.place(file, line)
    return entrant.place()


def for_status(status: int) -> str:
    if status == -getattr(signal, "SIGKILL", 9):
        return "it closed its output, or was killed"
    if status < 0:
        return f"it crashed: {signal.strsignal(-status)}"
    return f"it exited with status {status}"


def for_program(entrant: Entrant, status: int, last_words: str) -> str:
    """`last_words` is the end of its standard error, where it may say why it ended."""
    line = entrant.file and re.search(rf"{re.escape(entrant.file.name)}:(\d+)", last_words)
    cause = for_status(status)
    said = re.findall(r"(?im)^.*(?:error|exception)\b.*:.*$", last_words) or [last_words]
    if lines := said[-1].strip().splitlines():
        cause += f": {lines[-1][:_MAX_CAUSE]}"
    if status == 0:
        cause += "; a program prints a move, reads its opponent's, and repeats"
    return f"{entrant.place(line=int(line[1]) if line else None)}: {cause}"


def _cause(entrant: Entrant, error: BaseException) -> str:
    if isinstance(error, WrongBotError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if isinstance(error, MemoryError):
        return f"{cause}; it needs more than --memory allows"
    if isinstance(error, EOFError):
        program = shlex.quote(f"run:python3 {shlex.quote(entrant.place())}")
        return f"{cause}; nobody is there to answer input(); if it reads moves, enter {program}"
    if "null bytes" in text:
        return f"{cause}; save it as UTF-8 text"
    if isinstance(error, ImportError) and error.name:
        module = error.name.partition(".")[0]
        # An xgboost.py that imports xgboost finds only itself, until the package is there.
        itself = traceback.extract_tb(error.__traceback__)[-1].filename == error.path
        if isinstance(error, ModuleNotFoundError) or itself or module == "kaggle_environments":
            return f"{cause}; add it with: {_installer(_PACKAGES.get(module, module))}"
    return cause


def _installer(package: str) -> str:
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject throwdown {package}"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {shlex.quote(sys.executable)} {package}"
    return f"{shlex.quote(sys.executable)} -m pip install {package}"
