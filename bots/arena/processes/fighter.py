"""Someone else's bot as a `Fighter`. The bot itself is at the far end of two pipes."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from ....game.clock import RoundClock
from ....game.rules import Exchange, Move
from ....game.text import printable
from ..conventions.answers import read_move
from ..entrant import Assignment, BrokenBotError, Entrant, Limits
from . import blame
from .chatter import Chatter
from .host import FAULT, ROUND_CODES, STACK_OPENINGS
from .launchers import Launcher

# On top of the move clock, for an interpreter to start and a bot to load.
START_SECONDS = 5
_WHERE_SECONDS = 1
_TIDYING_SECONDS = 3
_MAX_UNREAD = 2**20


class BotProcess:
    """Lives for one `with` block. `say` gets each line that the bot prints.

    It works by callbacks, since a task for each move would add a fifth to the cost of a match.
    """

    def __init__(
        self, launcher: Launcher, assignment: Assignment, say: Callable[[str], None] | None
    ) -> None:
        self._launcher = launcher
        self._assignment = assignment
        self._entrant = assignment.entrant
        self._chatter = Chatter(say)
        self._loop = asyncio.get_running_loop()
        self._seconds = assignment.limits.move_clock
        self._clock = RoundClock(self._seconds and self._seconds + START_SECONDS, self._advance)
        self._answer: asyncio.Future[Any] | None = None
        self._unread = bytearray()
        self._ended = self._late = False
        self._status: int | None = None
        self._rounds_told = 0
        # Either kind speaks first: a program with its move, and Python with its bots' names.
        self._lines_due, self._lines_read, self._line = 1, 0, ""

    def __enter__(self) -> Self:
        self._launcher.start(self._assignment, self._hear, self._chatter.hear)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def names(self) -> asyncio.Future[list[str]]:
        """Of the classes that a Python file offers, or [""]. Ask before any move."""
        return self._expect()

    def choose_move(self, history: Sequence[Exchange]) -> asyncio.Future[Move]:
        """If it is cancelled, the next call skips the late answer."""
        rounds = [history[number] for number in range(self._rounds_told, len(history))]
        self._rounds_told += len(rounds)
        if self._entrant.command:
            self._launcher.write("".join(f"{theirs}\n" for _, theirs in rounds).encode())
            self._lines_due += len(rounds)
        else:
            self._launcher.write(f"{' '.join(map(ROUND_CODES.__getitem__, rounds))}\n".encode())
            self._lines_due += 1
        return self._expect()

    def fail(self, answer: asyncio.Future[Move], fault: BrokenBotError) -> None:
        answer.set_exception(fault)

    def _expect(self) -> asyncio.Future[Any]:
        answer = self._answer = self._loop.create_future()
        self._clock.restart()
        self._advance()
        return answer

    def _hear(self, data: bytes) -> None:
        if len(self._unread) < _MAX_UNREAD:
            self._unread += data
        self._ended = not data
        self._advance()

    def _advance(self) -> None:
        if (answer := self._answer) and not answer.done():
            try:
                if self._late:
                    self._await_place()
                elif self._read_all_due():
                    answer.set_result(self._meaning_of(self._line))
            except BrokenBotError as error:
                one_line = printable(" ".join(str(error).splitlines()))
                self.fail(answer, BrokenBotError(one_line))

    def _read_all_due(self) -> bool:
        while self._lines_read < self._lines_due:
            if (line := self._take_line()) is None:
                if self._ended:
                    raise BrokenBotError(self._explain_exit())
                if self._clock.time_is_up:
                    self._ask_place()
                return False
            if fault := self._fault_in(line):
                raise BrokenBotError(fault)
            self._line, self._lines_read = line, self._lines_read + 1
            if self._lines_read == 1:
                self._set_clock(self._seconds)
        return True

    def _take_line(self) -> str | None:
        if (end := self._unread.find(b"\n")) < 0:
            return None
        if self._unread.startswith(STACK_OPENINGS) and not self._entrant.command:
            return None
        line = self._unread[:end].decode(errors="replace")
        del self._unread[: end + 1]
        return line

    def _meaning_of(self, line: str) -> object:
        if self._lines_read == 1 and not self._entrant.command:
            return json.loads(line)
        if move := read_move(line):
            return move
        cause = f"it printed {line[:40]!r}, not a move; other text belongs on standard error"
        raise BrokenBotError(f"{self._entrant.place()}: {cause}")

    def _fault_in(self, line: str) -> str | None:
        is_fault = line.startswith(FAULT) and not self._entrant.command
        return json.loads(line.removeprefix(FAULT)) if is_fault else None

    def _explain_exit(self) -> str:
        status = self._stop()
        if self._entrant.command:
            return blame.for_program(self._entrant, status, self._chatter.last_words)
        return f"{blame.in_stack(self._entrant, self._unread)}: {blame.for_status(status)}"

    def _ask_place(self) -> None:
        if self._entrant.command:
            hint = "does it end each move with a newline, and flush its output?"
            raise BrokenBotError(f"{self._entrant.place()}: {self._lateness()}; {hint}")
        self._late = True
        self._launcher.ask_where()
        self._set_clock(_WHERE_SECONDS)

    def _await_place(self) -> None:
        if self._ended or self._clock.time_is_up:
            place = blame.in_stack(self._entrant, self._unread)
            raise BrokenBotError(f"{place}: {self._lateness()}")

    def _lateness(self) -> str:
        loading = "" if self._lines_read else f", and {START_SECONDS} s more to start"
        return f"it took longer than the move clock's {self._seconds:g} s{loading}"

    def _set_clock(self, seconds: float | None) -> None:
        self._clock.stop()
        self._clock = RoundClock(seconds, self._advance)
        self._clock.restart()

    def _stop(self) -> int:
        if self._status is None:
            self._answer = None  # Stopping reads what is left in the pipes.
            has_played = not self._entrant.command and 1 < self._lines_read == self._lines_due
            self._status = self._launcher.stop(_TIDYING_SECONDS * has_played)
            self._clock.stop()
            self._chatter.hear(b"")
        return self._status


async def bots_in(entrant: Entrant, launcher: Launcher, limits: Limits) -> list[Entrant]:
    """Loads a Python file to name its bot, or each of its bots. Raises `BrokenBotError`."""
    if entrant.built_in or entrant.command:
        return [entrant]
    with BotProcess(launcher, Assignment(entrant, 1, 0, limits), None) as bot:
        names = await bot.names()
    if len(names) == 1:
        return [replace(entrant, name=names[0] or entrant.name)]
    return [replace(entrant, name=n, source=f"{entrant.source}:{n}", member=n) for n in names]
