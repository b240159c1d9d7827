"""The kinds of Fighter that the lobby seats."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager

from ...bots import moods
from ...bots.base import Bot
from ...bots.daily import DailyBot, Rule
from ...bots.registry import build_bot, find_bot
from ...game.protocol.messages import BotReacted, PlayerInfo
from ...game.rules import Exchange, Move, Seat
from ...game.sentences import Sentence
from ...game.transcript import FighterInfo
from ..errors import RefusalError

Turn = Callable[[], AbstractAsyncContextManager[None]]


class PlayerSeat:
    __slots__ = ("player",)

    player: PlayerInfo

    @property
    def info(self) -> FighterInfo:
        return FighterInfo(self.player.name, self.player.bot, self.player.id)


class HandSeat(PlayerSeat):
    """Answers at once, with the next of the throws that its player left."""

    def __init__(self, player: PlayerInfo) -> None:
        self.player = player
        self._moves = deque[Move]()

    def sit_down(self, moves_to_come: Sequence[Move]) -> None:
        self._moves.extend(moves_to_come)

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        # Not by the history's length, which leaves out the rounds that the friend missed.
        return self._moves.popleft()


class PersonSeat(PlayerSeat):
    """Answers when the player's throw arrives, from any of their connections."""

    __slots__ = ("_answer", "_loop", "deserted")

    def __init__(self, player: PlayerInfo) -> None:
        self.player = player
        self.deserted = False
        self._loop = asyncio.get_running_loop()
        self.open_round()

    @property
    def move(self) -> Move | None:
        """This round's throw. For its own player's eyes alone."""
        return (
            self._answer.result() if self._answer.done() and not self._answer.cancelled() else None
        )

    def open_round(self) -> None:
        self._answer: asyncio.Future[Move] = self._loop.create_future()

    def miss(self) -> None:
        """This round, unless they have thrown."""
        self._answer.cancel()

    def choose_move(self, history: Sequence[Exchange]) -> asyncio.Future[Move]:
        return self._answer

    def throw(self, move: Move) -> None:
        if not self._answer.done():
            self._answer.set_result(move)
        elif self._answer.cancelled():
            raise RefusalError("wrong_round.late")
        elif self.move is not move:
            raise RefusalError("already_thrown")


class BotSeat:
    """A built-in bot in seat 1. It keeps each reason to itself until that round is revealed."""

    _bot: Bot
    _turn: Turn

    def __init__(
        self, name: str, seed: int | None, daily_rule: Rule | None, *, remembers: bool
    ) -> None:
        self.info = FighterInfo(name, bot=True)
        self.remembers = remembers
        self._seed = seed
        self._daily_rule = daily_rule
        self._reason: Sentence | None = None
        self._scores = deque[float](maxlen=moods.ROUNDS_FELT)

    @property
    def kind(self) -> type[Bot]:
        return DailyBot if self._daily_rule else find_bot(self.info.name).kind

    async def sit_down(
        self, past: Sequence[Exchange], history: Sequence[Exchange], turn: Turn
    ) -> None:
        """A costly bot takes a `turn` for each move, and keeps it for a tick of the loop."""
        self._turn = turn
        self._bot = self._build(past if self.remembers else ())
        await self._bot.catch_up(history)

    def forget(self) -> None:
        """From its next move on, it knows this fight alone."""
        if self.remembers:
            self.remembers = False
            self._bot = self._build(())

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        bot = self._bot
        if bot.is_costly:
            async with self._turn():
                move = await bot.choose_move(history)
                await asyncio.sleep(0)
        else:
            move = await bot.choose_move(history)
        self._reason = bot.reason
        return move

    def react(self, fight: str, number: int, winner: Seat | None) -> BotReacted:
        self._scores.append({None: moods.TIE, 0: moods.LOSS, 1: moods.WIN}[winner])
        mood = moods.mood_after(self._scores)
        reason, self._reason = self._reason, None
        reaction = BotReacted(fight, number, 1, mood.name, mood.face, reason, mood_key=mood.key)
        if reason:
            reaction.key, reaction.args = reason.key, reason.args
        return reaction

    def _build(self, past: Sequence[Exchange]) -> Bot:
        if self._daily_rule:
            return DailyBot(self._daily_rule)
        return build_bot(self.info.name, seed=self._seed, past=past)
