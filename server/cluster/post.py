"""Notes between nodes: each arrives once and in order, unless one of the two nodes is gone."""

import asyncio
import logging
import struct
from collections.abc import Awaitable, Callable, Collection
from itertools import count
from typing import Any, Protocol, TypeVar

from ..signals import Signal
from ..tasks import Tasks
from .link import NodeLink, Packet
from .notes import Note, Say, as_line, from_line

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.25
# A packet costs the same however much it holds, so a busy node rests between them.
_REST_A_SOCKET = 0.000004
_LEAST_REST, _LONGEST_REST = 0.001, 0.005

Kind = TypeVar("Kind", bound=Note)
Answer = TypeVar("Answer", bound=Note)


class NodeGoneError(Exception):
    """The node that was asked has lost its lease."""


class Carrier(Protocol):
    def publish(self, subject: str, packet: bytes) -> None: ...
    async def subscribe(self, subject: str, receive: Callable[[bytes], None]) -> None: ...


class Post:
    """A node may write to itself. Each other node gets at most one packet a tick of the loop.

    `gone` hears of each node that is `parted` from. `rumour` hears that one may have left,
    and which, if that is sure. `echoed_at` is when this node last heard itself through the broker.
    """

    def __init__(self, carrier: Carrier, cluster: str, own: int, tasks: Tasks) -> None:
        self.own = own
        self.gone = Signal[int]()
        self.rumour = Signal[int]()
        self.links: dict[int, NodeLink] = {}
        self.may_listen: Callable[[], bool] = lambda: True
        self.sockets: Callable[[], int] = lambda: 0
        self._carrier = carrier
        self._prefix = f"throwdown.{cluster}."
        self._tasks = tasks
        self._loop = asyncio.get_running_loop()
        self.echoed_at = self._loop.time()
        self._parted: set[int] = set()
        self._unsent: dict[int, list[tuple[Note, int]]] = {}
        self._urgent: dict[int, None] = {}
        self._will_flush = self._is_resting = False
        self._handlers: dict[type, Callable[[int, Any], object]] = {}
        self._answerers: dict[type, Callable[[int, Any], Note | Awaitable[Note]]] = {}
        self._calls = count(1)
        self._asked: dict[int, tuple[int, asyncio.Future[Any]]] = {}

    @property
    def nodes(self) -> Collection[int]:
        return [self.own, *self.links]

    def is_gone(self, node: int) -> bool:
        return node in self._parted

    def on(self, kind: type[Kind], handler: Callable[[int, Kind], object]) -> None:
        """The handler takes the sender and the note."""
        self._handlers[kind] = handler

    def answer(
        self, kind: type[Kind], answerer: Callable[[int, Kind], Note | Awaitable[Note]]
    ) -> None:
        self._answerers[kind] = answerer

    def send(self, node: int, note: Note, *, urgent: bool = True, call: int = 0) -> None:
        """What is not `urgent` goes with the next note that is, or with the next beat."""
        if node not in self._parted:
            self._unsent.setdefault(node, []).append((note, call))
            if urgent or node == self.own:
                self._hurry(node)

    def say(self, node: int, kind: type[Say], message: bytes, session: int) -> None:
        """A message for many sessions crosses once."""
        unsent = self._unsent.get(node)
        last = unsent[-1][0] if unsent else None
        if type(last) is kind and isinstance(last, Say) and last.message is message:
            last.sessions.append(session)
        else:
            self.send(node, kind(message, [session]))

    def ask(self, node: int, question: Note, _expected: type[Answer]) -> asyncio.Future[Answer]:
        """It may end in NodeGoneError."""
        answer: asyncio.Future[Answer] = self._loop.create_future()
        if node in self._parted:
            answer.set_exception(NodeGoneError())
        else:
            self._asked[call := next(self._calls)] = node, answer
            self.send(node, question, call=call)
        return answer

    def meet(self, node: int) -> NodeLink:
        if (link := self.links.get(node)) is None:
            link = self.links[node] = NodeLink(self.own, self._loop.time())
        return link

    def part(self, node: int) -> None:
        self._parted.add(node)
        del self.links[node]
        self._unsent.pop(node, None)
        for call in [call for call, (asked, _) in self._asked.items() if asked == node]:
            if not (answer := self._asked.pop(call)[1]).done():
                answer.set_exception(NodeGoneError())
        self.gone.publish(node)

    async def open(self) -> None:
        await self._carrier.subscribe(f"{self._prefix}{self.own}", self._receive)
        self._tasks.start(self._beat())

    def close(self) -> None:
        """Send what is waiting, and from then on neither send nor hear."""
        for node in self.links:
            self._flush_to(node)
        self.may_listen = lambda: False
        self._parted.update(self.nodes)
        self._unsent.clear()

    def announce_parting(self, nodes: Collection[int], gone: int = 0) -> None:
        for node in nodes:
            self._publish(node, Packet(self.own, gone, 0, True, b""))

    async def _beat(self) -> None:
        while True:
            self._publish(self.own, Packet(self.own, 0, 0, False, b""))
            for node in {*self.links, *self._unsent} - {self.own}:
                self._flush_to(node)
                for packet in self.links[node].beat(self._loop.time()):
                    self._publish(node, packet)
            await asyncio.sleep(BEAT_SECONDS)

    def _hurry(self, node: int) -> None:
        if node != self.own:
            self._urgent[node] = None
        if not self._will_flush and (node == self.own or not self._is_resting):
            self._will_flush = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        # Its own first, since what they lead to can then share the packets.
        while own := self._unsent.pop(self.own, None):
            for note, call in own:
                self._deliver(self.own, note, call)
        self._will_flush = False
        if not self._is_resting:
            self._send_urgent()

    def _send_urgent(self) -> None:
        urgent, self._urgent = self._urgent, {}
        for node in urgent:
            self._flush_to(node)
        rest = min(self.sockets() * _REST_A_SOCKET, _LONGEST_REST)
        self._is_resting = bool(urgent) and rest >= _LEAST_REST
        if self._is_resting:
            self._loop.call_later(rest, self._send_urgent)

    def _flush_to(self, node: int) -> None:
        if notes := self._unsent.pop(node, None):
            lines = b"".join([as_line(note, call) for note, call in notes])
            for packet in self.meet(node).send(lines, self._loop.time()):
                self._publish(node, packet)

    def _publish(self, node: int, packet: Packet) -> None:
        self._carrier.publish(f"{self._prefix}{node}", packet.packed())

    def _receive(self, data: bytes) -> None:
        if not self.may_listen():
            return
        try:
            packet = Packet.unpack(data)
        except struct.error:
            return
        if packet.parted:
            self.rumour.publish(packet.number)
        elif packet.sender == self.own:
            self.echoed_at = self._loop.time()
        elif packet.sender in self._parted:
            self.announce_parting([packet.sender], gone=packet.sender)
        else:
            for line in self.meet(packet.sender).receive(packet, self._loop.time()):
                self._read(packet.sender, line)

    def _read(self, sender: int, line: bytes) -> None:
        try:
            note, call = from_line(line)
        except ValueError:
            # Not the error's text, which could hold a move or a token.
            log.error("a note could not be read", extra={"node": sender, "kind": line.split()[:1]})
            return
        if note:
            self._deliver(sender, note, call)

    def _deliver(self, sender: int, note: Note, call: int) -> None:
        try:
            if not call:
                self._handlers[type(note)](sender, note)
            elif call < 0:
                if not (answer := self._asked.pop(-call)[1]).done():
                    answer.set_result(note)
            elif isinstance(reply := self._answerers[type(note)](sender, note), Note):
                self.send(sender, reply, call=-call)
            else:
                self._tasks.start(self._reply(sender, reply, call))
        except Exception:
            log.exception("a note failed", extra={"kind": type(note).__name__})

    async def _reply(self, asker: int, reply: Awaitable[Note], call: int) -> None:
        self.send(asker, await reply, call=-call)
