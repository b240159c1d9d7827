"""An open WebSocket: its frames in and out, and the limits on both.

It drives the sans-I/O core of websockets from plain callbacks. An idle player then costs no task,
and a throw reaches its fight without waking one.
"""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from ..sessions.inbox import Inbox
from ..sessions.limits import Allowance
from .alarms import Alarm, Alarms
from .frames import is_lone_pong, least_size_of_frame, lone_short_text
from .outbox import Outbox
from .slow_lane import SlowLane

MAX_MESSAGE_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 1024 * 1024
HELLO_SECONDS = 30
BURST_SECONDS = 4
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_SILENT_PINGS = 2
_CLOSING_SECONDS = 2
# Time for a reader that has fallen behind to get to the reason.
_CATCHING_UP_SECONDS = 10
_BYTES_A_MESSAGE = 4096
# A flood is read this much a tick, so that other connections get their turn.
_BYTES_AT_A_STRETCH = 1024


@dataclass(frozen=True, slots=True)
class SocketRules:
    """What all of a server's sockets have in common."""

    rate_limit: float
    ping_interval: float
    address_pace: Allowance
    slow_lane: SlowLane
    alarms: Alarms
    outbox: Outbox
    has_room: Callable[["WebSocket", bool], bool]
    admit: Callable[["WebSocket", bool], bool]
    on_lost: Callable[["WebSocket"], None]


class WebSocket(asyncio.Protocol):
    __slots__ = (
        "__weakref__", "_fragments", "_frames", "_heard", "_heard_at", "_hello_due", "_is_text",
        "_loop", "_open", "_paid_until", "_pause", "_protocol", "_reading", "_rules", "_sent_at",
        "_timer", "_unanswered", "_unhandled", "_unread", "address", "backed_up", "inbox",
        "transport", "unsent",
    )  # fmt: skip

    inbox: Inbox

    def __init__(self, transport: asyncio.Transport, address: str, rules: SocketRules) -> None:
        self.transport = transport
        self.address = address
        self.unsent: list[bytes] = []
        self.backed_up = False  # the far end is not taking what it is sent
        self._rules = rules
        self._loop = asyncio.get_running_loop()
        self._protocol: Protocol | None = None
        self._open = True
        self._unread = b""
        self._frames: list[Frame] = []
        self._unhandled = 0  # bytes: those unread, those in the parser, and those in `_frames`
        self._fragments: bytes | None = None
        self._is_text = True
        self._paid_until = 0.0
        self._pause: asyncio.Handle | None = None
        self._reading = True
        self._heard = False  # since the last check
        self._unanswered = 0  # pings
        self._sent_at = self._heard_at = -math.inf
        self._hello_due = rules.alarms.time() + HELLO_SECONDS
        self._timer = self._next_check()

    def send(self, message: bytes) -> None:
        if not self.unsent:
            self._rules.outbox.add(self)
            self._sent_at = self._loop.time()
        self.unsent.append(message)

    def write_frame(self, frame: bytes) -> None:
        if self._open and not self.transport.is_closing():
            self.transport.write(frame)
            if self.backed_up and self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self._fail("too much was left unread", CloseCode.POLICY_VIOLATION)

    def close(self, reason: str, code: CloseCode = CloseCode.POLICY_VIOLATION) -> None:
        self._rules.outbox.flush()
        self._fail(reason, code)

    def has_room(self, *, fighting: bool) -> bool:
        return self._rules.has_room(self, fighting)

    def admit(self, *, fighting: bool) -> bool:
        return self._rules.admit(self, fighting)

    def data_received(self, data: bytes) -> None:
        self._heard, self._heard_at = True, self._loop.time()
        is_clear = not (self._protocol or self._unread or self._held_up())
        if is_clear and (message := lone_short_text(data)):
            self._is_text = True
            self._deliver(message)
        elif is_clear and is_lone_pong(data):
            self._deliver(None)
        elif self._open:
            self._unread += data
            self._unhandled += len(data)
            self.resume()

    def pause_writing(self) -> None:
        self.backed_up = True

    def resume_writing(self) -> None:
        self.backed_up = False
        self._heard = True
        if self._open:
            self.inbox.go_on()
        self.resume()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._timer.cancel()
        if self._pause:
            self._pause.cancel()
        self._rules.on_lost(self)
        self.inbox.close()
        # With these two cycles cut, the memory comes back now, not at some later collection.
        del self.inbox
        self._drop_core()

    def _fail(self, reason: str, code: CloseCode) -> None:
        if self._open and (protocol := self._core()).state is State.OPEN:
            protocol.fail(code, reason)
        self._write_control_frames()

    def _core(self) -> Protocol:
        """Between messages the parser has no state, so an idle connection does without one."""
        self._protocol = self._protocol or Protocol(Side.SERVER, max_size=MAX_MESSAGE_BYTES)
        return self._protocol

    def _drop_core(self) -> None:
        if self._protocol:
            self._protocol.parser.close()
            self._protocol = None

    def _held_up(self) -> bool:
        return not self._open or self.backed_up or self._pause is not None or self.inbox.full

    def resume(self) -> None:
        """Handle what has arrived, for as long as nothing says to wait."""
        if self._unread and not self._frames and not self._held_up():
            protocol = self._core()
            protocol.receive_data(self._unread[:_BYTES_AT_A_STRETCH])
            self._unread = self._unread[_BYTES_AT_A_STRETCH:]
            self._frames = cast("list[Frame]", protocol.events_received())
        while self._frames and not self._held_up():
            self._handle(self._frames.pop(0))
        self._write_control_frames()
        if not self._unhandled and self._fragments is None:
            self._drop_core()
        elif self._unread and not self._held_up():
            self._pause = self._loop.call_soon(self._go_on)
        # What we have no time for stays in the kernel, where TCP slows the sender.
        reading = not (self._frames or self._unread)
        if reading != self._reading and not self.transport.is_closing():
            self._reading = reading
            (self.transport.resume_reading if reading else self.transport.pause_reading)()

    def _handle(self, frame: Frame) -> None:
        self._unhandled -= least_size_of_frame(len(frame.data))
        message = None
        if frame.opcode in DATA_OPCODES:
            if frame.opcode is not Opcode.CONT:
                self._is_text = frame.opcode is Opcode.TEXT
            self._fragments = (self._fragments or b"") + frame.data
            if frame.fin:
                message, self._fragments = self._fragments, None
        self._deliver(message)

    def _deliver(self, message: bytes | None) -> None:
        """A frame that completes no message still counts against the rate limit."""
        if message and self._is_text and not (message.isascii() or _is_utf8(message)):
            self.close("text must be UTF-8", CloseCode.INVALID_DATA)
        elif message is not None:
            self.inbox.receive(message)
        if not (rules := self._rules).rate_limit:
            return
        now, cost = self._loop.time(), 1 + len(message or b"") // _BYTES_A_MESSAGE
        if self._paid_until < now:
            self._paid_until = now
        self._paid_until += cost / rules.rate_limit
        own_debt = self._paid_until - now - BURST_SECONDS
        shared_debt = rules.address_pace.count(self.address, cost)
        if own_debt > 0 or shared_debt > 0:
            debt = max(own_debt, shared_debt)
            self._pause = rules.slow_lane.call_later(self.address, debt, self._go_on)

    def _go_on(self) -> None:
        self._pause = None
        self.resume()

    def _write_control_frames(self) -> None:
        for data in self._protocol.data_to_send() if self._protocol else ():
            if not self._open or self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                self._hang_up()

    def _hang_up(self) -> None:
        """Half-close and drain: closing on unread input would reset away the reason just sent."""
        self._open, self._frames, self._unread = False, [], b""
        self._loop.call_soon(self.inbox.close)
        self._timer.cancel()
        patience = _CATCHING_UP_SECONDS if self.backed_up else _CLOSING_SECONDS
        self._timer = self._rules.alarms.call_later(patience, self.transport.abort)
        try:
            self.transport.write_eof()
        except OSError:
            self.transport.abort()

    def _next_check(self) -> Alarm:
        wait, alarms = self._rules.ping_interval, self._rules.alarms
        if 0.01 < (until_hello := self._hello_due - alarms.time()) < wait:
            return alarms.call_later(until_hello, self._check_alive)
        return alarms.call_within(wait, self._check_alive)

    def _check_alive(self) -> None:
        rules, session = self._rules, self.inbox.session
        we_are_not_reading = (self.inbox.full or self._pause) and not self.backed_up
        heard, self._heard = self._heard, False
        if heard or we_are_not_reading:
            self._unanswered = 0
        # While messages go both ways, they do all that a ping would.
        until_lull = min(self._sent_at, self._heard_at) + rules.ping_interval - self._loop.time()
        if session.player and until_lull > rules.ping_interval / 2:
            self._timer = rules.alarms.call_within(until_lull, self._check_alive)
            return
        self._timer = self._next_check()
        anonymous = not (session.player or session.is_screen or self.inbox.waiting)
        if self._unanswered >= _SILENT_PINGS:
            self.transport.abort()
        elif anonymous and rules.alarms.time() > self._hello_due - 0.01:
            self.close(f"no hello within {HELLO_SECONDS} s")
        else:
            self._unanswered += not we_are_not_reading
            self.write_frame(_PING)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
