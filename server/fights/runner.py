"""Runs fights in this process, each as one task."""

import logging
from collections.abc import Callable, Iterator
from random import Random

from ...game.events import FightEnded
from ...game.protocol.messages import Emoted
from ...game.protocol.shapes import Emote
from ...game.rules import Move, Seat
from ...game.transcript import Transcript
from ..clock import ListeningClock
from ..errors import RefusalError
from ..signals import Signal
from ..store.fights import Pairing
from ..store.store import Store
from ..tasks import Tasks
from ..wire import Viewer, encode
from .bot_seating import BotSeating
from .live_fight import LiveFight, Venue
from .patience import absence_after_restart, absence_allowed, seconds_a_round
from .running import Ending, FightStart, Order, Progress, Runner
from .salts import SaltSupply
from .seats import HandSeat, PersonSeat

log = logging.getLogger(__name__)

# After this long, players' own countdowns are far out, and some have dropped.
_OUTAGE_SECONDS = 10


class LocalRunner(Runner):
    def __init__(
        self, store: Store, tasks: Tasks, clock: ListeningClock, chance: Random, round_clock: float
    ) -> None:
        self.ended = Signal[Ending]()
        self._venue = Venue(store, clock, SaltSupply(chance.randbytes).take)
        self._bots = BotSeating(store, chance)
        self._store = store
        self._tasks = tasks
        self._round_clock = round_clock
        self._live: dict[str, LiveFight] = {}
        clock.woke.listen(self._make_up_for_outage)

    def __len__(self) -> int:
        return len(self._live)

    def __contains__(self, fight: str) -> bool:
        return fight in self._live

    @property
    def rounds_revealed(self) -> int:
        return self._venue.rounds_revealed

    def newest_first(self) -> Iterator[tuple[Pairing, int]]:
        """Each with the number of rounds played."""
        return (
            (live.pairing, live.game.scoreboard.played) for live in reversed(self._live.values())
        )

    def pairing(self, fight: str) -> Pairing | None:
        return live.pairing if (live := self._live.get(fight)) else None

    def run(self, start: FightStart) -> None:
        pairing, players, earlier = start
        seats = (
            (HandSeat if pairing.hand else PersonSeat)(players[0]),
            self._bots.new_seat(pairing.bot, pairing) if pairing.bot else PersonSeat(players[1]),
        )
        seconds = seconds_a_round(pairing, self._round_clock)
        fight = LiveFight(pairing, seats, earlier or (), seconds, self._venue)
        self._live[fight.id] = fight
        self._store.pace_for(len(self._live))
        self._tasks.start(self._play(fight, resumed=earlier is not None))

    def greet(self, fight: str, player: str, viewer: Viewer) -> None:
        self._live[fight].greet(viewer, player)

    def leave(self, fight: str, viewer: Viewer) -> None:
        if live := self._live.get(fight):
            live.leave(viewer)
            live.note_absences(absence_allowed(live.pairing))

    def throw(self, fight: str, player: str, number: int, move: Move) -> None:
        if (live := self._live.get(fight)) is None:
            raise RefusalError("not_found.fight_over")
        if (seat := live.seat_of(player)) is None:
            raise RefusalError("not_seated")
        live.throw(seat, number, move)

    def emote(self, fight: str, seat: Seat, emote: Emote, hears: Callable[[str], bool]) -> None:
        self._live[fight].audience.tell_some(encode(Emoted(fight, seat, emote)), hears)

    def order(self, fight: str, order: Order) -> None:
        live = self._live[fight]
        seat = live.seat_of(order.player)
        if order.kind == "call_off":
            live.call_off()
        elif order.kind == "forget" and live.bot:
            live.bot.forget()
        elif order.kind == "forfeit" and seat is not None:
            live.resign(seat)
        elif order.kind == "rename" and seat is not None:
            live.rename(seat, order.name)

    def progress(self, fight: str) -> Progress:
        scoreboard = self._live[fight].game.scoreboard
        return Progress(scoreboard.played, scoreboard.score)

    async def transcript(self, fight: str) -> Transcript | None:
        return live.transcript() if (live := self._live.get(fight)) else None

    def restart_clock(self, fight: str) -> None:
        """For a round in which the server could not hear a player."""
        self._live[fight].restart_clock()

    def close(self) -> None:
        """The server is stopping, and the fights' tasks are cancelled."""
        while self._live:
            self._live.popitem()[1].close()

    def _make_up_for_outage(self, seconds: float) -> None:
        for live in self._live.values() if seconds > _OUTAGE_SECONDS else ():
            live.restart_clock()

    async def _play(self, fight: LiveFight, *, resumed: bool) -> None:
        pairing = fight.pairing
        if resumed and pairing.is_solo:
            fight.note_absences(absence_after_restart(pairing, self._round_clock))
        else:
            fight.note_absences(absence_allowed(pairing))
        if not resumed:
            names = [fighter.name for fighter in fight.fighters]
            log.info("fight started", extra={"fight": fight.id, "fighters": names})
        try:
            if await self._seat_stand_in(fight, resumed=resumed):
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
        ending = Ending(fight.id, fight.result, fight.game.rounds.moves)
        self._live.pop(fight.id).close()
        self._store.pace_for(len(self._live))
        self.ended.publish(ending)

    async def _seat_stand_in(self, fight: LiveFight, *, resumed: bool) -> bool:
        """After a restart it costs nothing until the person is back. False if they never are."""
        pairing, game = fight.pairing, fight.game
        if not pairing.is_solo or game.scoreboard.verdict():
            return True
        if resumed:
            await fight.stirred.wait()
            if any(person.deserted for person in fight.people.values()):
                return False
        if fight.bot:
            if fight.bot.kind.is_costly and not resumed:
                await self._bots.give_way(lambda: fight.resigned)
            player, rounds = pairing.players[0], game.rounds.moves
            await self._bots.seat(fight.bot, player, fight.address, rounds, resumed=resumed)
        elif fight.hand:
            moves = await self._store.hands.moves(pairing.challenge or "")
            fight.hand.sit_down(moves[game.scoreboard.played :])
            if not moves:
                fight.call_off()
        return True
