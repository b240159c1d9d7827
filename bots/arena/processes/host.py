"""A Python bot's own process.

It answers in lines: first the names of the file's bots as JSON, then a move for each line that it
reads. That line has the rounds since the last one, as in `rp ss`. Its last word is a fault, its
stack as `faulthandler` writes it, or an empty line once its input has closed and it has tidied up.
"""

import asyncio
import atexit
import faulthandler
import gc
import inspect
import io
import json
import os
import pickle
import random
import signal
import sys
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import numpy.random

from ....game.history import EXCHANGES
from ....game.rules import Exchange
from ..conventions.kaggle import provide_get_score
from ..conventions.loading import load
from ..entrant import Assignment
from . import blame

FAULT = "!"
# Has the bot write its stack, and stop.
WHERE_SIGNAL = getattr(signal, "SIGUSR1", 0)
STACK_OPENINGS = (b"Stack (", b"Fatal Python error")
ROUND_CODES = {exchange: exchange.mine[0] + exchange.theirs[0] for exchange in EXCHANGES.values()}
_BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_ROUNDS = {code.encode(): exchange for exchange, code in ROUND_CODES.items()}


class Host:
    def __init__(self, assignment: Assignment) -> None:
        """Takes the standard streams for itself. The bot reads nothing, and prints to stderr."""
        self._assignment = assignment
        self._questions = os.fdopen(os.dup(0), "rb")
        self._answers = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdin = os.fdopen(0)
        sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace")

    def run(self, file: Path) -> NoReturn:
        if WHERE_SIGNAL:
            # Unlike a handler in Python, these also work in a crash, or in a long call into C.
            faulthandler.enable(self._answers, all_threads=False)
            faulthandler.register(WHERE_SIGNAL, self._answers, all_threads=False, chain=True)
        random.seed(self._assignment.seed)
        numpy.random.seed(self._assignment.seed)
        # Python's own way out would cost more than a short match, and wait for the bot's threads.
        atexit._clear()  # pyright: ignore[reportPrivateUsage]
        asyncio.run(self._serve(file))
        atexit._run_exitfuncs()  # pyright: ignore[reportPrivateUsage]
        self._leave("", 0)

    async def _serve(self, file: Path) -> None:
        reserve = bytes(2**22)  # Room to report in, once the bot has used all other memory.
        try:
            builders = load(self._assignment, file)
            self._answer(json.dumps(list(builders)))
            choose = None
            rounds: list[Exchange] = []
            for question in self._questions:
                rounds += map(_ROUNDS.__getitem__, question.split())
                choose = choose or next(iter(builders.values()))()
                move = choose(tuple(rounds))
                if inspect.iscoroutine(move):
                    move = await self._unless_asked_again(move)
                self._answer(str(move))
        except BaseException as error:
            del reserve
            self._leave(FAULT + json.dumps(blame.for_error(self._assignment.entrant, error)), 1)

    async def _unless_asked_again(self, move: Awaitable[object]) -> object:
        """A lobby goes on to the next round when its clock runs out, and ignores this answer."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(None) as patience:

                def interrupt() -> None:
                    loop.remove_reader(self._questions)
                    patience.reschedule(0)

                with suppress(NotImplementedError):
                    loop.add_reader(self._questions, interrupt)
                return await move
        except TimeoutError:
            if not patience.expired():  # pyright: ignore[reportPossiblyUnboundVariable]
                raise
        finally:
            with suppress(NotImplementedError):
                loop.remove_reader(self._questions)

    def _answer(self, line: str) -> None:
        os.write(self._answers, f"{line}\n".encode())

    def _leave(self, last_word: str, status: int) -> NoReturn:
        with suppress(MemoryError):
            for file in [each for each in gc.get_objects() if type(each) in _BUFFERED_FILES]:
                with suppress(OSError, ValueError):
                    file.flush()
        self._answer(last_word)
        os._exit(status)


if __name__ == "__main__":
    # Unbuffered, or it would swallow the first question.
    with open(0, "rb", buffering=0, closefd=False) as stdin:
        given = pickle.loads(bytes.fromhex(stdin.readline().decode()))
    provide_get_score()
    Host(given).run(given.entrant.file)
