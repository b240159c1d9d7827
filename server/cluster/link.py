"""Lines to and from one other node, each once and in order, over packets that may not be."""

from collections import deque
from struct import Struct
from typing import NamedTuple

_HEADER = Struct("!QQQ?")
# Well under the megabyte that NATS takes by default.
_MAX_BODY = 256 * 1024
MAX_PACKET = _HEADER.size + _MAX_BODY
_RESEND_SECONDS = 0.75
_MAX_RESENT = 4 * 1024 * 1024


class Packet(NamedTuple):
    """Those with a `body` are numbered from 1. One without has the last number that was used.

    `received` is the last that came the other way with none missing before it. With `parted`, some
    node may have lost its lease, and `number` is that node if it surely has.
    """

    sender: int
    number: int
    received: int
    parted: bool
    body: bytes

    def packed(self) -> bytes:
        return _HEADER.pack(*self[:-1]) + self.body

    @classmethod
    def unpack(cls, data: bytes) -> "Packet":
        """Raises struct.error."""
        return cls._make((*_HEADER.unpack_from(data), data[_HEADER.size :]))


class NodeLink:
    """It does no I/O. All that the other node sent before `heard_until` has been taken in."""

    def __init__(self, sender: int, now: float) -> None:
        self.heard_until = self._heard_at = self._tried_at = now
        self._sender = sender
        self._sent = self._received = 0
        self._unconfirmed = deque[bytes]()
        self._confirmed_at = now
        self._early: dict[int, bytes] = {}
        self._partial = b""

    def out_of_touch_for(self, now: float) -> float:
        """In either direction."""
        return now - min(self.heard_until, self._confirmed_at if self._unconfirmed else now)

    def send(self, lines: bytes, now: float) -> list[Packet]:
        if not self._unconfirmed:
            self._tried_at = self._confirmed_at = now
        bodies = [lines[at : at + _MAX_BODY] for at in range(0, len(lines), _MAX_BODY)]
        self._unconfirmed += bodies
        first, self._sent = self._sent + 1, self._sent + len(bodies)
        return [self._packet(*each) for each in enumerate(bodies, first)]

    def beat(self, now: float) -> list[Packet]:
        """A sign of life, after whatever seems to have been lost."""
        packets: list[Packet] = []
        if now - self._tried_at > _RESEND_SECONDS > now - self._heard_at:
            self._tried_at, size = now, 0
            first = self._sent - len(self._unconfirmed) + 1
            for number, body in enumerate(self._unconfirmed, first):
                if (size := size + len(body)) > _MAX_RESENT:
                    break
                packets.append(self._packet(number, body))
        return [*packets, self._packet(self._sent, b"")]

    def receive(self, packet: Packet, now: float) -> list[bytes]:
        """The lines that are now whole."""
        self._heard_at = now
        while self._sent - len(self._unconfirmed) < min(packet.received, self._sent):
            self._unconfirmed.popleft()
            self._tried_at = self._confirmed_at = now
        if packet.body and packet.number > self._received:
            self._early[packet.number] = packet.body
        data = self._partial
        while body := self._early.pop(self._received + 1, None):
            self._received += 1
            data += body
        if packet.number == self._received and not self._early:
            self.heard_until = now
        *lines, self._partial = data.split(b"\n")
        return lines

    def _packet(self, number: int, body: bytes) -> Packet:
        return Packet(self._sender, number, self._received, False, body)
