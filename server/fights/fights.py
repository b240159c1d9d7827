"""The live fights: starting, resuming and ending them, each as one task. Others know them by id."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from ...bots.daily import rule_for
from ...game.events import FightEnded
from ...game.history import history_for
from ...game.protocol.messages import Delayed, Emoted, ListedFight, PlayerInfo, Rematched
from ...game.protocol.shapes import Emote
from ...game.rules import Move, Moves, Seat
from ...game.scoring import Format, Score
from ...game.transcript import Round, Transcript
from ..clock import ListeningClock
from ..errors import RefusalError
from ..ids import new_id
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.fights import Pairing
from ..store.store import Store
from ..tasks import Tasks
from ..turns import Turns
from ..wire import Connection, Reassurance, encode
from .live_fight import LiveFight, Venue
from .patience import absence_after_restart, absence_allowed, seconds_a_round
from .seats import BotSeat, HandSeat, PersonSeat

log = logging.getLogger(__name__)


class FightTerms(NamedTuple):
    """What the lobby asks for. With a `bot` there is one player, and otherwise two."""

    players: Sequence[PlayerInfo]
    bot: str | None
    format: Format
    listed: bool
    challenge: str | None = None
    rematch: str | None = None  # the fight that this one follows
    contest: str | None = None
    clock: float | None = None  # seconds a round, in place of the lobby's
    fight: str | None = None  # its id, if that had to be known beforehand
    hand: bool = False
    daily: str | None = None
    rung: bool = False
    casual: bool = False


class FightOver(NamedTuple):
    """`result` is stored. It is None only if the store refused the fight or its end."""

    pairing: Pairing
    result: FightEnded | None
    rounds: Sequence[Moves]


class Fights:
    """`begun` hears of each fight as it takes its players, and `over` as it lets them go.

    `rematched` hears of each rematch once it can be watched.
    """

    def __init__(
        self,
        store: Store,
        online: OnlinePlayers,
        tasks: Tasks,
        clock: ListeningClock,
        chance: Random,
        round_clock: float,
    ) -> None:
        self.begun = Signal[Pairing]()
        self.over = Signal[FightOver]()
        self.rematched = Signal[Rematched]()
        self._venue = Venue(store, clock, chance.randbytes)
        self._store = store
        self._online = online
        self._tasks = tasks
        self._chance = chance
        self._round_clock = round_clock
        self._live: dict[str, LiveFight] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._starting: dict[str, asyncio.Event] = {}
        # A bot pauses often as it catches up, but a crowd of them in one tick would still add up.
        self._catching_up = Turns(each=2, in_all=3)
        self._costly_moves = Turns()

    def __len__(self) -> int:
        return len(self._live)

    @property
    def rounds_revealed(self) -> int:
        return self._venue.rounds_revealed

    def start(self, terms: FightTerms, calling_off: Sequence[str] = ()) -> str:
        """Returns its id at once. Its players hear of it once it is stored.

        `calling_off` are their fights against bots, which are stopped first.
        """
        # The daily bot and a rung are the same test for everyone.
        may_remember = terms.bot is not None and not (terms.daily or terms.rung)
        remembered = may_remember and self._online[terms.players[0].id].remember
        pairing = Pairing(
            terms.fight or new_id(self._chance),
            tuple(player.id for player in terms.players),
            terms.bot,
            terms.format,
            terms.listed,
            remembered,
            terms.challenge,
            terms.contest,
            terms.clock,
            terms.hand,
            terms.daily,
            terms.rung,
            terms.casual,
        )
        for each in calling_off:
            self.call_off(each)
        before = [self._running[each] for each in calling_off]
        fight = self._seat(pairing, terms.players, earlier=())
        self._starting[fight.id] = asyncio.Event()
        self._running[fight.id] = self._tasks.start(self._begin(fight, before, terms.rematch))
        return fight.id

    async def resume(self, accounts: Accounts) -> None:
        stored = await self._store.fights.live()
        players = await accounts.describe(id_ for pairing, _ in stored for id_ in pairing.players)
        for pairing, rounds in stored:
            fight = self._seat(pairing, [players[id_] for id_ in pairing.players], rounds)
            for seat in fight.people if pairing.is_solo else ():
                fight.note_absence(seat, absence_after_restart(pairing, self._round_clock))
            self._show(fight)
            self._running[fight.id] = self._tasks.start(self._play(fight, resumed=True))
        if stored:
            log.info("fights resumed", extra={"count": len(stored)})

    def close(self) -> None:
        """The server is stopping, and their tasks are cancelled."""
        for fight in self._live.values():
            fight.close()

    def starting(self, fight: str) -> asyncio.Event | None:
        """If the fight's start is not yet stored: set once it is, or has failed."""
        return self._starting.get(fight)

    def is_live(self, fight: str) -> bool:
        return self._shown(fight) is not None

    def rounds_in(self, fight: str) -> int:
        """So far, or 0 if it is not live."""
        return live.game.scoreboard.played if (live := self._shown(fight)) else 0

    def score_in(self, fight: str) -> Score | None:
        """None if it is not live."""
        return live.game.scoreboard.score if (live := self._shown(fight)) else None

    def throw(self, fight: str, player: str, number: int, move: Move) -> None:
        live, seat = self._seated(fight, player)
        live.throw(seat, number, move)

    def resign(self, fight: str, player: str) -> None:
        live, seat = self._seated(fight, player)
        live.resign(seat)

    def emote(self, fight: str, player: str, emote: Emote, hears: Callable[[str], bool]) -> None:
        live, seat = self._seated(fight, player)
        live.audience.tell_some(encode(Emoted(fight, seat, emote)), hears)

    def listed(self) -> Iterator[ListedFight]:
        """Newest first."""
        for fight in reversed(self._live.values()):
            if fight.shown and fight.pairing.listed:
                score = fight.game.scoreboard.score
                yield ListedFight(fight.id, fight.fighters, fight.pairing.format, score)

    async def transcript(self, fight: str, viewer: str | None) -> Transcript:
        live = self._shown(fight)
        kept = live.transcript() if live else await self._store.fights.transcript(fight)
        if kept is None:
            raise RefusalError("not_found.fight")
        self._require_no_spoiler(kept.daily, kept.fighters[0].id, viewer)
        return kept

    def arrive(self, fight: str, player: str, connection: Connection) -> None:
        """A player or a spectator sees the fight so far, and follows it until they `leave`."""
        if live := self._shown(fight):
            self._require_no_spoiler(live.pairing.daily, live.pairing.players[0], player)
            live.greet(connection, player)

    def leave(self, fight: str, connection: Connection) -> None:
        if live := self._shown(fight):
            live.audience.remove(connection)
            self._note_absences(live)

    def forfeit(self, fight: str, player: str) -> None:
        live = self._live[fight]
        if (seat := live.seat_of(player)) is not None:
            live.resign(seat)

    def call_off(self, fight: str) -> None:
        self._live[fight].call_off()

    def rename(self, fight: str, player: PlayerInfo) -> None:
        self._live[fight].rename(player)

    def forget(self, fight: str) -> None:
        if bot := self._live[fight].bot:
            bot.forget()

    def _shown(self, fight: str) -> LiveFight | None:
        live = self._live.get(fight)
        return live if live and live.shown else None

    def _seated(self, fight: str, player: str) -> tuple[LiveFight, Seat]:
        live = self._live.get(fight)
        if live is None or not live.shown:
            raise RefusalError("not_found.fight_over")
        if (seat := live.seat_of(player)) is None:
            raise RefusalError("not_seated")
        return live, seat

    def _require_no_spoiler(
        self, daily: str | None, player: str | None, viewer: str | None
    ) -> None:
        if daily and daily >= self._store.today().isoformat() and not (viewer and viewer == player):
            raise RefusalError("not_found.daily")

    def _seat(
        self, pairing: Pairing, players: Sequence[PlayerInfo], earlier: Sequence[Round]
    ) -> LiveFight:
        if pairing.bot:
            # Only a test's seeded chance is handed on. Otherwise a bot's dice are the system's own.
            seed = None if isinstance(self._chance, SystemRandom) else self._chance.getrandbits(64)
            day = date.fromisoformat(pairing.daily) if pairing.daily else None
            rule = day and rule_for(day, self._store.secret)
            opponent = BotSeat(pairing.bot, seed, rule, remembers=pairing.remembered)
        else:
            opponent = PersonSeat(players[1])
        seats = ((HandSeat if pairing.hand else PersonSeat)(players[0]), opponent)
        seconds = seconds_a_round(pairing, self._round_clock)
        fight = LiveFight(pairing, seats, earlier, seconds, self._venue)
        self._live[fight.id] = fight
        self._store.pace_for(len(self._live))
        self.begun.publish(pairing)
        return fight

    def _show(self, fight: LiveFight) -> None:
        fight.shown = True
        for player in fight.pairing.in_person:
            for connection in self._online.connections(player):
                fight.greet(connection, player)
        self._note_absences(fight)

    def _note_absences(self, fight: LiveFight) -> None:
        for seat, person in fight.people.items():
            if person.player.id not in self._online:
                fight.note_absence(seat, absence_allowed(fight.pairing))

    async def _begin(
        self, fight: LiveFight, before: Sequence[asyncio.Task[None]], follows: str | None
    ) -> None:
        pairing = fight.pairing
        try:
            with Reassurance(lambda: self._reassure(pairing)):
                if before:
                    await asyncio.wait(before)
                await self._seat_stand_in(fight)
                remembered = fight.bot is not None and fight.bot.remembers
                await self._store.fights.start(replace(pairing, remembered=remembered))
        except Exception:
            log.exception("a fight could not start", extra={"fight": fight.id})
            for player in pairing.in_person:
                self._online.tell(player, RefusalError("unavailable.start").as_message())
            self._release(fight)
            return
        finally:
            self._starting.pop(fight.id).set()
        self._show(fight)
        if follows:
            self.rematched.publish(Rematched(follows, fight.id))
        names = [fighter.name for fighter in fight.fighters]
        log.info("fight started", extra={"fight": fight.id, "fighters": names})
        await self._play(fight, resumed=False)

    def _reassure(self, pairing: Pairing) -> None:
        for player, request in zip(pairing.players, ("challenge", "accept"), strict=False):
            if player in pairing.in_person:
                self._online.tell(player, Delayed(request))

    async def _play(self, fight: LiveFight, *, resumed: bool) -> None:
        try:
            if not resumed or await self._seat_stand_in_again(fight):
                await fight.game.run()
        except Exception:
            log.exception("a fight failed", extra={"fight": fight.id})
        try:
            if fight.result is None:
                score = fight.game.scoreboard.score
                await fight.record(FightEnded(fight.id, None, score, "abandoned"))
        except Exception:
            log.exception("a result could not be stored", extra={"fight": fight.id})
            fight.audience.tell(encode(RefusalError("unavailable.result").as_message()))
        if ended := fight.result:
            facts = {"fight": fight.id, "score": ended.score, "reason": ended.reason}
            log.info("fight ended", extra=facts)
        self._release(fight)

    async def _seat_stand_in(self, fight: LiveFight) -> None:
        if fight.bot:
            await self._seat_bot(fight, fight.bot)
        elif fight.hand:
            moves = await self._store.hands.moves(fight.pairing.challenge or "")
            fight.hand.sit_down(moves[fight.game.scoreboard.played :])
            if not moves:
                fight.call_off()

    async def _seat_bot(self, fight: LiveFight, bot: BotSeat) -> None:
        (player,) = fight.pairing.players
        if (row := self._online.get(player)) and not row.remember:
            bot.forget()
        past = await self._store.fights.past_for_bots(player) if bot.remembers else []
        history = history_for(1, fight.game.rounds.moves)
        async with self._catching_up.take(address := self._online.address_of(player)):
            await bot.sit_down(past, history, partial(self._costly_moves.take, address))

    async def _seat_stand_in_again(self, fight: LiveFight) -> bool:
        """After a restart it costs nothing until the person is back. False if they never are."""
        if not fight.pairing.is_solo or fight.game.scoreboard.verdict():
            return True
        await fight.stirred.wait()
        if any(person.deserted for person in fight.people.values()):
            return False
        await self._seat_stand_in(fight)
        return True

    def _release(self, fight: LiveFight) -> None:
        over = FightOver(fight.pairing, fight.result, fight.game.rounds.moves)
        fight.close()
        del self._live[fight.id], self._running[fight.id]
        self._store.pace_for(len(self._live))
        self.over.publish(over)
