"""What every built-in bot shares: dice, catching up, and a reason for each move."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import ClassVar, NamedTuple

from ..game.rules import Exchange, Move
from ..game.sentences import Sentence, say

# Each beats the one before it, so in indices the answer to `n` is `(n + 1) % 3`.
MOVES = (Move.ROCK, Move.PAPER, Move.SCISSORS)
INDEX = {move: index for index, move in enumerate(MOVES)}


def gain(mine: Move, theirs: Move) -> int:
    """1 for a win, 0 for a tie and -1 for a loss."""
    return (0, 1, -1)[INDEX[mine] - INDEX[theirs]]


def name_run(run: Sequence[Move]) -> dict[str, Move]:
    """A run of moves as a sentence's arguments: `move1`, `move2` and so on, oldest first."""
    return {f"move{place}": move for place, move in enumerate(run, 1)}


class Choice(NamedTuple):
    move: Move
    reason: Sentence


class Bot(ABC):
    """A `Fighter` that learns from each round once, and says why it threw what it did.

    `reason` gives the latest move away, so keep it from the opponent until that move is revealed.
    """

    reason: Sentence
    # How many rounds it learns before it lets the event loop run: at most a millisecond's worth.
    rounds_at_a_stretch: ClassVar[int] = 300
    # Whether a move can take as long as that.
    is_costly: ClassVar[bool] = False
    # How many of the latest rounds of `past` can change its play. None is all of them.
    memory: ClassVar[int | None] = None

    def __init__(self, dice: Random, past: Sequence[Exchange] = ()) -> None:
        self._dice = dice
        self._past = tuple(past if self.memory is None else past[max(0, len(past) - self.memory) :])
        self._recalling: Iterable[None] = ()
        self._rounds_seen = 0

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        await self.catch_up(history)
        move, self.reason = self._decide()
        return move

    async def catch_up(self, history: Sequence[Exchange]) -> None:
        """Learn `past` and the rest of `history`. If cancelled, the next call takes over."""
        if self._past:
            self._recalling, self._past = self._recall(self._past), ()
        for _ in self._recalling:
            await asyncio.sleep(0)
        self._recalling = ()
        if len(history) < self._rounds_seen:
            self._rounds_seen = 0
            self._start_afresh()
        learnt = 0
        while self._rounds_seen < len(history):
            self._learn(history[self._rounds_seen])
            self._rounds_seen += 1
            learnt += 1
            if learnt % self.rounds_at_a_stretch == 0:
                await asyncio.sleep(0)

    @abstractmethod
    def _decide(self) -> Choice:
        """Choose from what has been learnt. It may be asked twice, so it only rolls dice."""

    def _learn(self, exchange: Exchange) -> None:  # noqa: B027
        """Take in a round of this fight."""

    def _recall(self, past: Sequence[Exchange]) -> Iterator[None]:
        """Take in earlier fights, where `mine` may be another bot's. Yield to let the loop run."""
        for learnt, exchange in enumerate(past):
            if learnt and learnt % self.rounds_at_a_stretch == 0:
                yield
            self._learn(exchange)

    def _start_afresh(self) -> None:  # noqa: B027
        """The bot is being used for another fight: drop what belonged to the last one alone."""

    def _roll(self, reason_key: str = "reason.dice") -> Choice:
        return Choice(self._dice.choice(MOVES), say(reason_key))
