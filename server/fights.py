"""The live fights: starting, resuming and ending them, each as one task."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random, SystemRandom

from ..game.events import FightEnded
from ..game.history import history_for
from ..game.protocol.messages import Error
from ..game.rules import SEATS
from ..game.scoring import MISSES_TO_LOSE, Format
from ..game.transcript import Round, Transcript
from .accounts import Accounts
from .errors import RefusedError
from .ids import new_id
from .live_fight import LiveFight
from .metrics import Metrics
from .players import LastFight, Player
from .seats import BotSeat, PersonSeat
from .store.fights import Pairing
from .store.store import Store
from .tasks import Tasks
from .wire import encode

log = logging.getLogger(__name__)

BOT_CLOCK_FACTOR = 20
_BOTS_CATCHING_UP = 3


class Fights:
    """`on_free` hears of each player whose fight has ended."""

    def __init__(
        self,
        store: Store,
        tasks: Tasks,
        metrics: Metrics,
        chance: Random,
        round_clock: float,
        on_free: Callable[[Player], None],
    ) -> None:
        self.live: dict[str, LiveFight] = {}
        self.against_bot = Counter[str | None]()
        self._store = store
        self._tasks = tasks
        self._metrics = metrics
        self._chance = chance
        self._round_clock = round_clock
        self._on_free = on_free
        # A bot pauses often as it catches up, but a crowd of them in one tick would still add up.
        self._catching_up = asyncio.Semaphore(_BOTS_CATCHING_UP)

    def start(
        self,
        challenger: Player,
        opponent: Player | str,
        format_: Format,
        *,
        listed: bool,
        challenge: str | None,
        invite: str | None,
    ) -> None:
        """Both players are taken at once. They hear of it when the start is stored."""
        players = [challenger] if isinstance(opponent, str) else [challenger, opponent]
        bot = opponent if isinstance(opponent, str) else None
        remembered = bot is not None and challenger.row.remember
        ids = tuple(player.id for player in players)
        pairing = Pairing(new_id(self._chance), ids, bot, format_, listed, remembered)
        fight = self._seat(pairing, players, rounds=())
        self._tasks.start(self._begin(fight, challenge, invite))

    async def resume(self, accounts: Accounts) -> None:
        stored = await self._store.fights.live()
        players = await accounts.load(id_ for pairing, _ in stored for id_ in pairing.players)
        for pairing, rounds in stored:
            fight = self._seat(pairing, [players[id_] for id_ in pairing.players], rounds)
            fight.show()
            self._tasks.start(self._play(fight, resumed=True))
        if stored:
            log.info("fights resumed", extra={"count": len(stored)})

    async def keep_seals_moving(self) -> None:
        """A seal that is held for its reveal goes by itself when the commit drags on."""
        while True:
            await asyncio.sleep(0.1)
            for fight in self.live.values() if self._store.db.writer.is_slow else ():
                fight.audience.release()

    def shown(self, fight: str) -> LiveFight | None:
        live = self.live.get(fight)
        return live if live and live.shown else None

    async def transcript(self, fight: str) -> Transcript:
        if live := self.shown(fight):
            return live.transcript()
        if finished := await self._store.fights.transcript(fight):
            return finished
        raise RefusedError("not_found", "This lobby has no such fight. Check the link.")

    def _seat(self, pairing: Pairing, players: list[Player], rounds: Sequence[Round]) -> LiveFight:
        # Only a test's seeded chance is handed on. Otherwise a bot's dice are the system's own.
        seed = None if isinstance(self._chance, SystemRandom) else self._chance.getrandbits(64)
        opponent = BotSeat(pairing.bot, seed) if pairing.bot else PersonSeat(players[1])
        fight = self.live[pairing.fight] = LiveFight(
            pairing,
            (PersonSeat(players[0]), opponent),
            rounds,
            store=self._store,
            clock=self._round_clock * (BOT_CLOCK_FACTOR if pairing.bot else 1) or None,
            random_bytes=self._chance.randbytes,
            metrics=self._metrics,
        )
        for player in players:
            player.fight = fight
        self.against_bot[pairing.bot] += 1
        self._store.db.writer.live_fights = len(self.live)
        return fight

    async def _begin(self, fight: LiveFight, challenge: str | None, invite: str | None) -> None:
        try:
            await self._seat_bot(fight)
            await self._store.fights.start(fight.pairing, invite)
        except Exception:
            log.exception("a fight could not start", extra={"fight": fight.id})
            for person in fight.people:
                person.player.tell(Error("unavailable", "The fight could not start. Try again."))
            self._release(fight)
            return
        fight.show(challenge)
        names = [fighter.name for fighter in fight.fighters]
        log.info("fight started", extra={"fight": fight.id, "fighters": names})
        await self._play(fight, resumed=False)

    async def _play(self, fight: LiveFight, *, resumed: bool) -> None:
        ended = None
        try:
            if not resumed or await self._seat_bot_again(fight):
                ended = await fight.play()
        except Exception:
            log.exception("a fight failed", extra={"fight": fight.id})
        try:
            if ended is None:
                await fight.record(ended := FightEnded(fight.id, None, fight.score, "abandoned"))
        except Exception:
            log.exception("a result could not be stored", extra={"fight": fight.id})
            fight.audience.tell(encode(Error("unavailable", "The server failed in this fight.")))
        else:
            self._metrics.fights.labels(ended.reason).inc()
            facts = {"fight": fight.id, "score": ended.score, "reason": ended.reason}
            log.info("fight ended", extra=facts)
        self._release(fight)

    async def _seat_bot(self, fight: LiveFight) -> None:
        if fight.bot is None:
            return
        player = fight.people[0].player
        remembered = fight.pairing.remembered and player.row.remember
        past = await self._store.fights.past_for_bots(player.id) if remembered else []
        history = history_for(1, fight.rounds.moves)
        async with self._catching_up:
            await fight.bot.sit_down(past, history)

    async def _seat_bot_again(self, fight: LiveFight) -> bool:
        """After a restart a bot costs nothing until its player is back. False if they never are."""
        if fight.bot is None or fight.decided:
            return True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(fight.clock and fight.clock * MISSES_TO_LOSE):
                await fight.attended.wait()
        if fight.attended.is_set():
            await self._seat_bot(fight)
        return fight.attended.is_set()

    def _release(self, fight: LiveFight) -> None:
        del self.live[fight.id]
        self.against_bot[fight.pairing.bot] -= 1
        self._store.db.writer.live_fights = len(self.live)
        for seat, person in zip(SEATS, fight.people, strict=False):
            person.player.fight = None
            person.player.last_fight = LastFight(fight.id, seat, fight.pairing.players)
        for person in fight.people:
            self._on_free(person.player)
