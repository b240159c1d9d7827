"""A fight under way: it records the loop's events, storing each before it is shown."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from ..bots.moods import ROUNDS_FELT
from ..game.events import Event, FightEnded, Revealed, RoundStarted, Sealed
from ..game.fight import Fight
from ..game.protocol.messages import FightJoined
from ..game.rules import SEATS, Move, Seat, other
from ..game.scoring import FixedRounds, Scoreboard
from ..game.transcript import FighterInfo, Round, Transcript
from .audience import Audience
from .errors import RefusedError
from .metrics import Metrics
from .players import Player
from .round_log import RoundLog
from .seats import BotSeat, PersonSeat
from .store.fights import Pairing
from .store.store import Store
from .wire import Client, encode


class LiveFight:
    """`shown` is False until the fight's start is stored, and again once it has ended."""

    def __init__(
        self,
        pairing: Pairing,
        seats: tuple[PersonSeat, PersonSeat | BotSeat],
        rounds: Sequence[Round],
        *,
        store: Store,
        clock: float | None,
        random_bytes: Callable[[int], bytes],
        metrics: Metrics,
    ) -> None:
        self.id = pairing.fight
        self.pairing = pairing
        self.clock = clock
        self.people = tuple(seat for seat in seats if isinstance(seat, PersonSeat))
        self.bot = seats[1] if isinstance(seats[1], BotSeat) else None
        self.rounds = RoundLog(self.id, rounds)
        self.audience = Audience()
        self.shown = False
        self.attended = asyncio.Event()
        self._seats = seats
        self._store = store
        self._writer = store.db.writer
        self._metrics = metrics
        self._loop = asyncio.get_running_loop()
        self._used_challenge: str | None = None
        self._round_began: float | None = None
        self._seals: list[bytes] = []
        self._reaction: bytes | None = None
        board = Scoreboard(pairing.format, self.rounds.moves)
        self.score = board.score
        self.decided = board.verdict() is not None
        self._fight: Fight | None = Fight(
            self.id,
            seats,
            pairing.format,
            self.record,
            earlier=self.rounds.moves,
            clock=clock,
            random_bytes=random_bytes,
        )
        if self.bot:
            for each in rounds[-ROUNDS_FELT:]:
                self._react(self.bot, each)

    @property
    def fighters(self) -> tuple[FighterInfo, FighterInfo]:
        return self._seats[0].info, self._seats[1].info

    def transcript(self) -> Transcript:
        format_, history = self.pairing.format, self.rounds.history()
        return Transcript(self.id, self.fighters, format_, self.score, history, None, None)

    def seat_of(self, player: Player) -> Seat | None:
        return None if player.fight is not self else SEATS[player is not self.people[0].player]

    def play(self) -> Awaitable[FightEnded]:
        assert self._fight
        return self._fight.run()

    def show(self, used_challenge: str | None = None) -> None:
        self.shown = True
        self._used_challenge = used_challenge
        for person in self.people:
            for client in person.player.clients:
                self.greet(client, person.player)

    def greet(self, client: Client, player: Player) -> None:
        """The one view of the fight, for a start, a return and a spectator."""
        self.audience.add(client)
        seat = self.seat_of(player)
        move, challenge = None, None
        if seat is not None:
            move, challenge = self.people[seat].move, self._used_challenge
            self.attended.set()
        format_, rounds = self.pairing.format, self.rounds.history()
        joined = FightJoined(
            self.id, seat, self.fighters, format_, self.score, rounds, move, challenge
        )
        client.send(encode(joined))
        if self._reaction:
            client.send(self._reaction)
        if self._round_began is not None:
            spent = self._loop.time() - self._round_began
            left = None if self.clock is None else round(max(0, self.clock - spent), 3)
            client.send(encode(RoundStarted(self.id, len(rounds) + 1, left)))
        for sealed in self._seals:
            client.send(sealed)

    def throw(self, seat: Seat, number: int, move: Move) -> None:
        current = len(self.rounds.moves) + 1
        if number == current:
            self.people[seat].throw(move)
        elif not (0 < number == current - 1 and self.rounds.moves[-1][seat] is move):
            # That exception is a repeat which crossed its own reveal on the way.
            raise RefusedError("wrong_round", f"That throw doesn't count: this is round {current}.")

    def resign(self, seat: Seat) -> None:
        assert self._fight
        self._fight.resign(seat)
        self.attended.set()

    async def record(self, event: Event) -> None:
        match event:
            case Sealed():
                self._seals.append(sealed := encode(event))
                if len(self._seals) == len(SEATS) and self._writer.is_batching:
                    # The reveal is one commit away, and a busy server's chief cost is writes.
                    self.audience.tell_with_next(sealed)
                else:
                    self.audience.tell(sealed)
            case RoundStarted():
                self._round_began = self._loop.time()
                self.audience.tell(encode(event))
            case Revealed():
                await self._store.fights.add_round(event)
                self._reveal(event)
            case FightEnded():
                self.audience.tell(encode(await self._store_result(event)))
                self.shown = False
                # The loop holds this recorder. Letting go frees both without waiting for the GC.
                self._fight = None

    def _reveal(self, revealed: Revealed) -> None:
        self.rounds.add(revealed)
        self.score = revealed.score
        self._round_began = None
        self._seals.clear()
        for person in self.people:
            person.open_round()
        self.audience.tell(encode(revealed))
        if self.bot:
            self._react(self.bot, revealed)
        self._metrics.rounds += 1

    def _react(self, bot: BotSeat, revealed: Round | Revealed) -> None:
        self._reaction = encode(bot.react(self.id, revealed.round, revealed.winner))
        self.audience.tell(self._reaction)

    async def _store_result(self, ended: FightEnded) -> FightEnded:
        if ended.winner is not None and ended.reason != "finished":
            stayer, leaver = self.fighters[ended.winner], self.fighters[other(ended.winner)]
            long_match = isinstance(self.pairing.format, FixedRounds)
            ended = replace(ended, stopped=long_match and stayer.bot and not leaver.bot)
        program = any(person.player.row.bot for person in self.people)
        rounds = self.rounds.moves
        return await self._store.results.add(self.pairing, ended, rounds, with_program=program)
