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
_MAX_CAUSE = 500


def for_error(entrant: Entrant, error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    places: list[tuple[str, int | None]] = [(f.f_code.co_filename, line) for f, line in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or str(entrant.file), error.lineno))
    if isinstance(error, WrongBotError):
        culprit: Any = error.culprit
        if code := getattr(inspect.unwrap(culprit), "__code__", None):
            places.append((code.co_filename, code.co_firstlineno))
    cause = "; ".join([_cause(error), *getattr(error, "__notes__", ())])
    return f"{last_place(entrant, places)}: {cause[:_MAX_CAUSE]}"


def last_place(entrant: Entrant, places: Iterable[tuple[str, int | None]]) -> str:
    """The innermost that is in the bot's folder, and not in a library."""
    for name, line in reversed(list(places)):
        file = Path(name)
        theirs = entrant.file and file.is_relative_to(entrant.file.parent)
        if file == entrant.file or (theirs and not any(map(file.is_relative_to, _OUR_FOLDERS))):
            return entrant.place(file, line)
    return entrant.place()


def for_exit(entrant: Entrant, status: int, last_words: str) -> str:
    """`last_words` is the end of its standard error, where a program says why."""
    last_words = last_words if entrant.command else ""
    line = entrant.file and re.search(rf"{re.escape(entrant.file.name)}:(\d+)", last_words)
    if status == -getattr(signal, "SIGKILL", 9):
        cause = "it closed its output, or was killed"
    elif status < 0:
        cause = f"it crashed: {signal.strsignal(-status)}"
    else:
        cause = f"it exited with status {status}"
    said = re.findall(r"(?im)^.*(?:error|exception)\b.*:.*$", last_words) or [last_words]
    if lines := said[-1].strip().splitlines():
        cause += f": {lines[-1][:_MAX_CAUSE]}"
    return f"{entrant.place(line=int(line[1]) if line else None)}: {cause}"


def _cause(error: BaseException) -> str:
    if isinstance(error, WrongBotError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if isinstance(error, MemoryError):
        return f"{cause}; it needs more than --memory allows"
    if isinstance(error, EOFError):
        return f"{cause}; nobody is there to answer input()"
    if isinstance(error, ImportError) and error.name:
        module = error.name.partition(".")[0]
        if isinstance(error, ModuleNotFoundError) or module == "kaggle_environments":
            return f"{cause}; add it with: {_installer(_PACKAGES.get(module, module))}"
    return cause


def _installer(package: str) -> str:
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject throwdown {package}"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"uv pip install --python {shlex.quote(sys.executable)} {package}"
    return f"{shlex.quote(sys.executable)} -m pip install {package}"
