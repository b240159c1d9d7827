"""From what was typed to entrants: names, files, commands and folders. It runs no bot's code."""

import os
import re
import shlex
import shutil
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path

from ...game.text import printable
from ..registry import ROSTER, find_bot
from .conventions import loading, rpscontest
from .entrant import BrokenBotError, Entrant, Fault
from .processes import blame

_JAVASCRIPT = (".js", ".mjs", ".cjs")
_JAVASCRIPT_IMPORT = re.compile(r"""(?:from|import|require)\s*\(?['"]\./([\w-]+)""")
_MODULE = r"\w[\w.]*(?: as \w+)?"
_PYTHON_IMPORT = re.compile(
    rf"(?m)^[ \t]*(?:from +(\w[\w.]*) +import\b|import +({_MODULE}(?: *, *{_MODULE})*))"
)
# Among several files in a student's folder, in this order.
_MAIN_NAMES = ("bot", "rps", "submission", "agent", "main", "index")


def enter(specs: Iterable[str]) -> Iterator[Entrant | Fault | Path]:
    """A path is a file that was left out. Raises `UnknownBotError`."""
    for spec in specs:
        if spec in ROSTER:
            yield Entrant(spec, spec)
        elif spec.startswith("run:"):
            yield _from_command(spec)
        elif os.path.isdir(folder := Path(spec).expanduser()):  # noqa: PTH112 (it never raises)
            yield from _from_folder(folder)
        elif ".py" in spec.lower() or spec.lower().endswith(_JAVASCRIPT):
            yield _from_file(spec)
        elif os.path.isfile(spec):  # noqa: PTH113 (as in `class/*`, with its README)
            yield Path(spec)
        else:
            find_bot(spec)


def enter_one(spec: str) -> Entrant:
    """A file of any name, a command or one student's folder. Raises `BrokenBotError`."""
    if spec.startswith("run:"):
        entry = _from_command(spec)
    else:
        entry = _from_student(Path(spec)) if os.path.isdir(spec) else _from_file(spec)  # noqa: PTH112
    if isinstance(entry, Fault):
        raise BrokenBotError(entry.cause)
    return entry


def _from_command(spec: str) -> Entrant | Fault:
    try:
        words = shlex.split(spec.removeprefix("run:"), posix=os.name == "posix")
    except ValueError as error:
        return Fault(spec, spec, f"{spec}: {str(error).lower()}")
    if not words:
        return Fault(spec, spec, "run: needs a command, as in run:./bot")
    name = Path(next(filter(os.path.isfile, reversed(words)), words[0])).stem
    return _if_runnable(Entrant(name, spec, command=tuple(words)))


def _from_file(spec: str, folder: Path | None = None) -> Entrant | Fault:
    given, colon, member = spec.rpartition(":")
    if not (colon and member.isidentifier()):
        given, member = spec, ""
    file = Path(given).expanduser().absolute()
    entrant = Entrant(file.stem, spec, file, member, folder=folder and folder.absolute())
    try:
        text = _read(file)
    except OSError as error:
        return Fault.of(entrant, f"cannot read {given}: {error.strerror}")
    if file.suffix.lower() in _JAVASCRIPT:
        return _if_runnable(replace(entrant, command=("node", str(file))))
    if folder and _is_executable_bot(file):
        return replace(entrant, command=(str(file),))
    try:
        with warnings.catch_warnings(action="ignore"):
            return replace(entrant, script=None if member else rpscontest.script_of(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError) as error:
        if isinstance(error, SyntaxError):
            error.filename = str(file)
        return Fault.of(entrant, blame.for_error(entrant, error))


def _if_runnable(entrant: Entrant) -> Entrant | Fault:
    program = entrant.command[0]
    if shutil.which(program):
        return entrant
    return Fault.of(entrant, f"{entrant.place()}: {program} is not a program that can be run here")


def _from_folder(folder: Path) -> Iterator[Entrant | Fault | Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not _is_clutter(path))
    except OSError as error:
        yield Fault(folder.name, str(folder), f"cannot read {folder}: {error.strerror}")
        return
    if not paths:
        yield Fault(folder.name, str(folder), f"{folder} is empty")
    helpers = _helpers(paths)
    for path in paths:
        if path in helpers:
            continue
        if path.is_dir():
            yield _from_student(path)
        else:
            yield _from_file(str(path), folder) if _is_program(path) else path


def _from_student(folder: Path) -> Entrant | Fault:
    """The bot nearest the top of the folder, since an unpacked archive may add a level."""
    name = folder.absolute().name
    files: list[Path] = []
    for top, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if not _is_clutter(Path(top, each))]
        files += (Path(top, each) for each in names)
    files = sorted(file for file in files if _is_program(file) and not _is_clutter(file))
    # Only Python shows what it is, so only Python is passed over, as setup.py is for src/bot.py.
    likely = [file for file in files if file.suffix != ".py" or _looks_like_a_bot(file)]
    depth = min((len(file.parts) for file in likely or files), default=0)
    files = [file for file in files if len(file.parts) == depth]
    files = list(filter(_looks_like_a_bot, files)) or sorted({*files} - _helpers(files)) or files
    named = [file for stem in _MAIN_NAMES for file in files if file.stem.lower() == stem]
    if named or len(files) == 1:
        file = (named or files)[0]
        entry = replace(_from_file(str(file), file.parent), name=name)
        return replace(entry, owns_folder=True) if isinstance(entry, Entrant) else entry
    if files:
        cause = f"has {', '.join(file.name for file in files)}; call the one that plays bot.py"
    else:
        cause = "has no .py or .js file, and no program called bot"
    return Fault(name, str(folder), printable(f"{folder} {cause}"))


def _helpers(paths: list[Path]) -> set[Path]:
    """Tests, and those that a neighbour imports, unless they are bots themselves."""
    texts = (_read_if_able(path) for path in paths if _is_program(path))
    imported = {name for text in texts for name in _imports(text)}
    helpers = (path for path in paths if path.name in imported or path.match("test_*.py"))
    return {path for path in helpers if not _holds_a_bot(path)}


def _imports(text: str) -> Iterator[str]:
    """The names of the files and folders that it may import."""
    for one, several in _PYTHON_IMPORT.findall(text):
        for module in (words.split()[0].partition(".")[0] for words in (one or several).split(",")):
            if module not in sys.stdlib_module_names:
                yield from (module, f"{module}.py")
    for module in _JAVASCRIPT_IMPORT.findall(text):
        yield from (module + suffix for suffix in ("", *_JAVASCRIPT))


def _holds_a_bot(path: Path) -> bool:
    files = filter(_is_program, path.rglob("*")) if path.is_dir() else [path]
    return any(map(_looks_like_a_bot, files))


def _is_clutter(path: Path) -> bool:
    hidden = path.name.startswith((".", "__")) or path.name in ("node_modules", "venv")
    return hidden or os.path.exists(path / "pyvenv.cfg")  # noqa: PTH110 (it never raises)


def _is_program(path: Path) -> bool:
    return path.suffix.lower() in (".py", *_JAVASCRIPT) or _is_executable_bot(path)


def _is_executable_bot(path: Path) -> bool:
    return path.name in ("bot", "bot.exe") and path.is_file() and os.access(path, os.X_OK)


def _looks_like_a_bot(path: Path) -> bool:
    return _is_executable_bot(path) or bool(loading.TELLTALE.search(_read_if_able(path)))


def _read(file: Path) -> str:
    source = file.read_bytes()
    try:
        return decode_source(source)
    except (SyntaxError, UnicodeError):
        return source.decode("latin-1")


def _read_if_able(file: Path) -> str:
    try:
        return _read(file)
    except OSError:
        return ""
