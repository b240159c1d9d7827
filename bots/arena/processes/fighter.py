"""Someone else's bot as a `Fighter`. The bot itself is at the far end of two pipes."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from ....game.clock import RoundClock
from ....game.rules import Exchange, Move
from ....game.text import printable
from ..conventions.answers import read_move
from ..entrant import Assignment, BrokenBotError, Entrant, Limits
from . import blame
from .host import FAULT, ROUND_CODES
from .launchers import Launcher

# On top of the move clock, for an interpreter to start and a bot to load.
START_SECONDS = 5
_WHERE_SECONDS = 1
_MAX_UNREAD = 2**20
_MAX_LINE = 1000
_LAST_WORDS = 4096


class BotProcess:
    """Lives for one `with` block. `say` gets each line that the bot prints, made safe to show."""

    def __init__(
        self, launcher: Launcher, assignment: Assignment, say: Callable[[str], None] | None
    ) -> None:
        self._launcher = launcher
        self._assignment = assignment
        self._entrant = assignment.entrant
        self._say = say
        seconds = assignment.limits.move_clock
        self._move_clock = RoundClock(seconds, self._wake)
        self._start_clock = RoundClock(seconds and seconds + START_SECONDS, self._wake)
        self._news: asyncio.Future[None] | None = None
        self._unread = bytearray()
        self._ended = False
        self._unsaid = self._last_words = b""
        self._status: int | None = None
        self._rounds_told = 0
        # Either kind speaks first: a program with its move, and Python with its bots' names.
        self._lines_due, self._lines_read, self._line = 1, 0, ""

    def __enter__(self) -> Self:
        self._launcher.start(self._assignment, self._hear_stdout, self._hear_stderr)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    async def names(self) -> list[str]:
        """Of the classes that a Python file offers, or [""]. Ask before any move."""
        return json.loads(await self._latest_line())

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        """Raises `BrokenBotError`. If it is cancelled, the next call skips the late answer."""
        rounds = [history[number] for number in range(self._rounds_told, len(history))]
        self._rounds_told = len(history)
        if self._entrant.command:
            self._launcher.write("".join(f"{theirs}\n" for _, theirs in rounds).encode())
            self._lines_due += len(rounds)
        else:
            self._launcher.write(f"{' '.join(map(ROUND_CODES.__getitem__, rounds))}\n".encode())
            self._lines_due += 1
        if move := read_move(line := await self._latest_line()):
            return move
        cause = f"it printed {line[:40]!r}, not a move; other text belongs on standard error"
        raise _broken(f"{self._entrant.place()}: {cause}")

    async def _latest_line(self) -> str:
        while self._lines_read < self._lines_due:
            line = await self._read_line(
                self._move_clock if self._lines_read else self._start_clock
            )
            if line is None:
                raise _broken(self._explain_exit() if self._ended else await self._explain_delay())
            if fault := self._fault_in(line):
                raise _broken(fault)
            self._line, self._lines_read = line, self._lines_read + 1
        return self._line

    async def _read_line(self, clock: RoundClock) -> str | None:
        """None if the output ends, or the time runs out."""
        clock.restart()
        while (end := self._unread.find(b"\n")) < 0:
            if self._ended or clock.time_is_up:
                return None
            self._news = asyncio.get_running_loop().create_future()
            await self._news
        line = self._unread[:end].decode(errors="replace")
        del self._unread[: end + 1]
        return line

    def _fault_in(self, line: str) -> str | None:
        is_fault = line.startswith(FAULT) and not self._entrant.command
        return json.loads(line.removeprefix(FAULT)) if is_fault else None

    def _explain_exit(self) -> str:
        status = self._stop()
        last_words = self._last_words.decode(errors="replace") if self._entrant.command else ""
        return blame.for_exit(self._entrant, status, last_words)

    async def _explain_delay(self) -> str:
        cause = f"it took longer than the move clock's {self._move_clock.seconds:g} s"
        if self._entrant.command:
            hint = "does it end each move with a newline, and flush its output?"
            return f"{self._entrant.place()}: {cause}; {hint}"
        if not self._lines_read:
            cause += f", and {START_SECONDS} s more, to load"
        self._launcher.ask_where()
        self._move_clock.stop()
        self._move_clock = RoundClock(_WHERE_SECONDS, self._wake)
        place = self._fault_in(await self._read_line(self._move_clock) or "")
        return f"{place or self._entrant.place()}: {cause}"

    def _stop(self) -> int:
        if self._status is None:
            self._status = self._launcher.stop()
            self._move_clock.stop()
            self._start_clock.stop()
            self._hear_stderr(b"")
        return self._status

    def _hear_stdout(self, data: bytes) -> None:
        if len(self._unread) < _MAX_UNREAD:
            self._unread += data
        self._ended = not data
        self._wake()

    def _hear_stderr(self, data: bytes) -> None:
        self._last_words = (self._last_words + data)[-_LAST_WORDS:]
        if self._say and (data or self._unsaid):
            *lines, rest = (self._unsaid + (data or b"\n")).split(b"\n")
            self._unsaid = rest[:_MAX_LINE]
            for line in lines:
                text = line[:_MAX_LINE].decode(errors="replace")
                self._say(printable(text.rstrip().expandtabs()))

    def _wake(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)


async def bots_in(entrant: Entrant, launcher: Launcher, limits: Limits) -> list[Entrant]:
    """Loads a Python file to name its bot, or each of its bots. Raises `BrokenBotError`."""
    if entrant.built_in or entrant.command:
        return [entrant]
    with BotProcess(launcher, Assignment(entrant, 1, 0, limits), None) as bot:
        names = await bot.names()
    if len(names) == 1:
        return [replace(entrant, name=names[0] or entrant.name)]
    return [replace(entrant, name=n, source=f"{entrant.source}:{n}", member=n) for n in names]


def _broken(cause: str) -> BrokenBotError:
    return BrokenBotError(printable(" ".join(cause.splitlines())))
