"""The leader's view of the fights: which node runs each, and who follows it."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import cast

from ...game.protocol.messages import Emoted
from ...game.protocol.shapes import Emote
from ...game.rules import Move, Seat
from ...game.scoring import Scoreboard
from ...game.transcript import Transcript
from ..errors import RefusalError
from ..fights.runner import LocalRunner
from ..fights.running import Ending, FightStart, Order, Progress, Runner, result_of, seat_in
from ..signals import Signal
from ..store.fights import FightStore
from ..tasks import Tasks
from ..wire import Viewer, encode
from . import notes
from .far_session import FarSession
from .post import NodeGoneError, Post

log = logging.getLogger(__name__)

# A fight waits this long for a follower to show which node suits it, and then goes to any.
_PLACING_SECONDS = 3
_RETRY_SECONDS = 0.5


@dataclass(slots=True)
class _Placement:
    """While it is `stranded`, its node is gone, and `start` is not yet what that one left."""

    start: FightStart
    progress: Progress
    node: int | None = None
    stranded: bool = False
    followers: dict[FarSession, str] = field(default_factory=dict[FarSession, str])
    orders: list[Order] = field(default_factory=list[Order])
    over: asyncio.Event | None = None


class SpreadRunner(Runner):
    """`running` has the node of each fight that was under way when this leader took over.

    `followed` are the fights of the session that is being attached, which needs no greeting there.
    """

    def __init__(
        self,
        post: Post,
        local: LocalRunner,
        store: FightStore,
        tasks: Tasks,
        running: Mapping[str, int],
    ) -> None:
        self.ended = Signal[Ending]()
        self.followed: Collection[str] = ()
        self._post = post
        self._local = local
        self._store = store
        self._tasks = tasks
        self._running = {**running}
        self._fights: dict[str, _Placement] = {}
        self._unplaced: dict[str, None] = {}
        self._recovering = asyncio.Lock()
        post.gone.listen(self._note_gone)

    def run(self, start: FightStart) -> None:
        fight = start.pairing.fight
        placement = self._fights[fight] = _Placement(start, _progress_at(start))
        if (node := self._running.pop(fight, None)) is None:
            self._unplaced[fight] = None
            return
        placement.node = node
        if self._post.is_gone(node):
            self._note_gone(node)

    def greet(self, fight: str, player: str, viewer: Viewer) -> None:
        placement, session = self._fights[fight], cast(FarSession, viewer)
        placement.followers[session] = player
        if placement.stranded:
            return
        node = placement.node or self._place(fight, session.far.node)
        against_bot, again = placement.start.pairing.bot is not None, fight not in self.followed
        place = (fight, node, self._post.own)
        session.far.tell(notes.Follow(session.far.number, *place, player, against_bot, again))

    def leave(self, fight: str, viewer: Viewer) -> None:
        session = cast(FarSession, viewer)
        placement = self._fights.get(fight)
        if placement and placement.followers.pop(session, None) is not None and not session.ended:
            session.far.tell(notes.Unfollow(session.far.number, fight))

    def throw(self, fight: str, player: str, number: int, move: Move) -> None:
        """Only while the thrower's node doesn't know where the fight is."""
        placement = self._fights.get(fight)
        seat_in(placement and placement.start.pairing, player)
        if placement and placement.node:
            self._post.send(
                placement.node, notes.Act(fight, None, player, notes.Thrown(number, move))
            )

    def order(self, fight: str, order: Order) -> None:
        placement = self._fights[fight]
        if order.kind == "rename":  # a player may rename without end
            placement.orders = [each for each in placement.orders if each[:2] != order[:2]]
        if order not in placement.orders:
            placement.orders.append(order)
        if placement.node:
            self._post.send(placement.node, notes.Command(fight, order))
        elif not placement.stranded:
            self._place(fight, self._post.own)

    def emote(self, fight: str, seat: Seat, emote: Emote, hears: Callable[[str], bool]) -> None:
        emoted = encode(Emoted(fight, seat, emote))
        for session, player in self._fights[fight].followers.items():
            if hears(player):
                session.send(emoted)

    def progress(self, fight: str) -> Progress:
        """Of a fight on another node, it is up to a second old."""
        return self._local.progress(fight) if fight in self._local else self._fights[fight].progress

    async def transcript(self, fight: str) -> Transcript | None:
        while placement := self._fights.get(fight):
            if not placement.stranded:
                node = placement.node or self._place(fight, self._post.own)
                with suppress(NodeGoneError):
                    reading = self._post.ask(node, notes.Read(fight), notes.Transcribed)
                    return (await reading).transcript
            await asyncio.sleep(_RETRY_SECONDS)
        return None

    def until_over(self, fight: str | None) -> asyncio.Event | None:
        """None if it is already."""
        if (placement := self._fights.get(fight or "")) is None:
            return None
        placement.over = placement.over or asyncio.Event()
        return placement.over

    def note_progress(self, fights: Iterable[tuple[str, Progress]]) -> None:
        for fight, progress in fights:
            if placement := self._fights.get(fight):
                placement.progress = progress

    def note_ended(self, ending: Ending) -> None:
        fight = ending.fight
        if placement := self._fights.pop(fight, None):
            for session in placement.followers:
                session.far.tell(notes.Finished(session.far.number, fight), urgent=False)
            if placement.over:
                placement.over.set()
            self.ended.publish(ending)

    async def place_the_unfollowed(self) -> None:
        """Their clocks must run too."""
        while True:
            waiting = [*self._unplaced]
            await asyncio.sleep(_PLACING_SECONDS)
            nodes = [*self._post.nodes]
            for turn, fight in enumerate(filter(self._unplaced.__contains__, waiting)):
                self._place(fight, nodes[turn % len(nodes)])

    def _place(self, fight: str, node: int) -> int:
        placement = self._fights[fight]
        placement.node = node
        self._unplaced.pop(fight, None)
        self._post.send(node, notes.Run(placement.start))
        for order in placement.orders:
            self._post.send(node, notes.Command(fight, order))
        return node

    def _note_gone(self, node: int) -> None:
        for placement in self._fights.values():
            if placement.node == node:
                placement.node, placement.stranded = None, True
        self._tasks.start(self._recover())

    async def _recover(self) -> None:
        """A node without a lease commits nothing, so what is stored is now the whole truth."""
        async with self._recovering:
            while stranded := [fight for fight, each in self._fights.items() if each.stranded]:
                try:
                    live = {each.fight: rounds for each, rounds in await self._store.live()}
                    for fight in filter(live.__contains__, stranded):
                        self._resume(fight, self._fights[fight].start._replace(earlier=live[fight]))
                    for fight in filterfalse(live.__contains__, stranded):
                        self.note_ended(await self._stored_ending(fight))
                    log.info("fights moved", extra={"count": len(stranded)})
                except RefusalError:  # the database is away
                    await asyncio.sleep(_RETRY_SECONDS)

    def _resume(self, fight: str, start: FightStart) -> None:
        placement = self._fights[fight]
        placement.start, placement.progress, placement.stranded = start, _progress_at(start), False
        self._unplaced[fight] = None
        followers = placement.followers
        for session in sorted(
            followers, key=lambda each: each.player not in start.pairing.in_person
        ):
            self.greet(fight, followers[session], session)
        if placement.orders and not placement.node:
            self._place(fight, self._post.own)

    async def _stored_ending(self, fight: str) -> Ending:
        kept = await self._store.transcript(fight)
        if kept is None:
            return Ending(fight, None, ())
        return Ending(fight, result_of(kept), [each.moves for each in kept.history])


def _progress_at(start: FightStart) -> Progress:
    scoreboard = Scoreboard(start.pairing.format, (each.moves for each in start.earlier or ()))
    return Progress(scoreboard.played, scoreboard.score)
