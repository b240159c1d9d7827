"""The fights as the lobby knows them, by id: it starts them here, and hears of their ends."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from ...game.events import FightEnded
from ...game.protocol.messages import Delayed, ListedFight, PlayerInfo, Rematched
from ...game.protocol.shapes import Emote
from ...game.rules import SEATS, Moves
from ...game.scoring import Format, Score
from ...game.transcript import FighterInfo, Round, Transcript
from ..errors import RefusalError
from ..ids import new_id
from ..players.accounts import described
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.fights import Pairing
from ..store.store import Store
from ..tasks import Tasks
from ..wire import Connection, Reassurance
from .running import Ending, FightStart, Order, Runner, seat_in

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


@dataclass(slots=True)
class _Entry:
    """Until it is `shown`, which is once its start is stored, its `orders` wait here."""

    pairing: Pairing
    players: list[PlayerInfo]
    shown: bool = False
    orders: list[Order] = field(default_factory=list[Order])
    over: asyncio.Event | None = None

    @property
    def fighters(self) -> tuple[FighterInfo, FighterInfo]:
        left, *right = (FighterInfo(each.name, each.bot, each.id) for each in self.players)
        return left, right[0] if right else FighterInfo(self.pairing.bot or "", bot=True)


class Fights:
    """`begun` hears of each fight as it takes its players, and `over` as it lets them go.

    `rematched` hears of each rematch once it can be watched.
    """

    def __init__(
        self, runner: Runner, store: Store, online: OnlinePlayers, tasks: Tasks, chance: Random
    ) -> None:
        self.begun = Signal[Pairing]()
        self.over = Signal[FightOver]()
        self.rematched = Signal[Rematched]()
        self.throw = runner.throw
        self._runner = runner
        self._store = store
        self._online = online
        self._tasks = tasks
        self._chance = chance
        self._live: dict[str, _Entry] = {}
        self._starting: dict[str, asyncio.Event] = {}
        runner.ended.listen(self._release)

    def __len__(self) -> int:
        return len(self._live)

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
        before: list[asyncio.Event] = []
        for each in calling_off:
            self.call_off(each)
            self._live[each].over = over = self._live[each].over or asyncio.Event()
            before.append(over)
        entry = self._enter(pairing, [*terms.players])
        self._starting[pairing.fight] = asyncio.Event()
        self._tasks.start(self._begin(entry, before, terms.rematch))
        return pairing.fight

    async def resume(self) -> None:
        stored = await self._store.fights.live()
        rows = await self._store.players.by_ids(id_ for each, _ in stored for id_ in each.players)
        for pairing, rounds in stored:
            entry = self._enter(pairing, [described(id_, rows) for id_ in pairing.players])
            if (row := rows.get(pairing.players[0])) and not row.remember:
                self.forget(pairing.fight)
            self._show(entry, rounds)
        if stored:
            log.info("fights resumed", extra={"count": len(stored)})

    def starting(self, fight: str) -> asyncio.Event | None:
        """If the fight's start is not yet stored: set once it is, or has failed."""
        return self._starting.get(fight)

    def is_live(self, fight: str) -> bool:
        return self._shown(fight) is not None

    def rounds_in(self, fight: str) -> int:
        """So far, or 0 if it is not live."""
        return self._runner.progress(fight).played if self.is_live(fight) else 0

    def score_in(self, fight: str) -> Score | None:
        """None if it is not live."""
        return self._runner.progress(fight).score if self.is_live(fight) else None

    def resign(self, fight: str, player: str) -> None:
        seat_in(self._shown(fight), player)
        self.forfeit(fight, player)

    def emote(self, fight: str, player: str, emote: Emote, hears: Callable[[str], bool]) -> None:
        self._runner.emote(fight, seat_in(self._shown(fight), player), emote, hears)

    def listed(self) -> Iterator[ListedFight]:
        """Newest first."""
        for fight, entry in reversed(self._live.items()):
            if entry.shown and entry.pairing.listed:
                score = self._runner.progress(fight).score
                yield ListedFight(fight, entry.fighters, entry.pairing.format, score)

    async def transcript(self, fight: str, viewer: str | None) -> Transcript:
        live = await self._runner.transcript(fight) if self.is_live(fight) else None
        if (kept := live or await self._store.fights.transcript(fight)) is None:
            raise RefusalError("not_found.fight")
        self._require_no_spoiler(kept.daily, kept.fighters[0].id, viewer)
        return kept

    def arrive(self, fight: str, player: str, connection: Connection) -> None:
        """A player or a spectator sees the fight so far, and follows it until they `leave`."""
        if pairing := self._shown(fight):
            self._require_no_spoiler(pairing.daily, pairing.players[0], player)
            self._runner.greet(fight, player, connection)

    def leave(self, fight: str, connection: Connection) -> None:
        self._runner.leave(fight, connection)

    def forfeit(self, fight: str, player: str) -> None:
        self._order(fight, Order("forfeit", player))

    def call_off(self, fight: str) -> None:
        self._order(fight, Order("call_off"))

    def rename(self, fight: str, player: PlayerInfo) -> None:
        players = self._live[fight].players
        for seat, known in zip(SEATS, players, strict=False):
            if known.id == player.id and known != player:
                players[seat] = player
                self._order(fight, Order("rename", player.id, player.name))

    def forget(self, fight: str) -> None:
        if self._live[fight].pairing.remembered:
            self._order(fight, Order("forget"))

    def _order(self, fight: str, order: Order) -> None:
        if (entry := self._live[fight]).shown:
            self._runner.order(fight, order)
        else:
            entry.orders.append(order)

    def _shown(self, fight: str) -> Pairing | None:
        entry = self._live.get(fight)
        return entry.pairing if entry and entry.shown else None

    def _require_no_spoiler(
        self, daily: str | None, player: str | None, viewer: str | None
    ) -> None:
        if daily and daily >= self._store.today().isoformat() and not (viewer and viewer == player):
            raise RefusalError("not_found.daily")

    def _enter(self, pairing: Pairing, players: list[PlayerInfo]) -> _Entry:
        entry = self._live[pairing.fight] = _Entry(pairing, players)
        self.begun.publish(pairing)
        return entry

    async def _begin(
        self, entry: _Entry, before: Sequence[asyncio.Event], follows: str | None
    ) -> None:
        pairing = entry.pairing
        try:
            with Reassurance(lambda: self._reassure(pairing)):
                for over in before:
                    await over.wait()
                # A used invite or hand can't be looked up until this is stored.
                if pairing.listed or not pairing.challenge:
                    await self._store.gather()
                forgotten = Order("forget") in entry.orders
                await self._store.fights.start(
                    replace(pairing, remembered=False) if forgotten else pairing
                )
        except Exception:
            log.exception("a fight could not start", extra={"fight": pairing.fight})
            for player in pairing.in_person:
                self._online.tell(player, RefusalError("unavailable.start").as_message())
            self._release(Ending(pairing.fight, None, ()))
            return
        finally:
            self._starting.pop(pairing.fight).set()
        self._show(entry, None)
        if follows:
            self.rematched.publish(Rematched(follows, pairing.fight))

    def _reassure(self, pairing: Pairing) -> None:
        for player, request in zip(pairing.players, ("challenge", "accept"), strict=False):
            if player in pairing.in_person:
                self._online.tell(player, Delayed(request))

    def _show(self, entry: _Entry, earlier: Sequence[Round] | None) -> None:
        entry.shown, fight = True, entry.pairing.fight
        self._runner.run(FightStart(entry.pairing, [*entry.players], earlier))
        for player in entry.pairing.in_person:
            for connection in self._online.connections(player):
                self._runner.greet(fight, player, connection)
        for order in entry.orders:
            self._runner.order(fight, order)

    def _release(self, ending: Ending) -> None:
        entry = self._live.pop(ending.fight)
        if entry.over:
            entry.over.set()
        self.over.publish(FightOver(entry.pairing, ending.result, ending.rounds))
