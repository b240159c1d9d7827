"""An open WebSocket: frames in, one array of messages out a tick, and the limits on both.

It drives the sans-I/O core of websockets from plain callbacks. An idle player then costs no task,
and a throw reaches its fight without waking one.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from ..services import Services
from ..session import Session, Waiting

MAX_MESSAGE_BYTES = 16 * 1024
MAX_UNSENT_BYTES = 1024 * 1024
HELLO_SECONDS = 30
BURST_SECONDS = 4
_SILENT_PINGS = 2
_CLOSING_SECONDS = 2
# A flood is read this much a tick, so that other connections get their turn.
_BYTES_AT_A_STRETCH = 1024


class Outbox:
    """Gathers what each connection is sent in a tick, to write it as one frame."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[WebSocket] = []

    def add(self, socket: "WebSocket") -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush)
        self._waiting.append(socket)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for socket in waiting:
            socket.flush()


class WebSocket(asyncio.Protocol):
    session: Session

    def __init__(
        self,
        transport: asyncio.Transport,
        services: Services,
        outbox: Outbox,
        on_lost: Callable[["WebSocket"], None],
    ) -> None:
        self.transport = transport
        self._services = services
        self._outbox = outbox
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._protocol = Protocol(Side.SERVER, max_size=MAX_MESSAGE_BYTES)
        self._unsent: list[bytes] = []
        self._unread = b""
        self._frames: deque[Frame] | None = None
        self._fragments = b""
        self._rate = services.settings.rate_limit
        self._paid_until = 0.0
        self._busy = False  # the session is waiting on the store, or a pause is being served
        self._backed_up = False  # the far end is not taking what it is sent
        self._reading = True
        self._opened_at = self._loop.time()
        self._silent_for = 0
        self._pause: asyncio.TimerHandle | None = None
        self._timer = self._loop.call_later(self._next_check(), self._check_alive)

    def send(self, message: bytes) -> None:
        if not self._unsent:
            self._outbox.add(self)
        self._unsent.append(message)

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent and self._protocol.state is State.OPEN:
            self._protocol.send_text(b"[%b]" % b",".join(unsent))
            self._write()

    def close(self, reason: str, code: CloseCode = CloseCode.POLICY_VIOLATION) -> None:
        self.flush()
        if self._protocol.state is State.OPEN:
            self._protocol.fail(code, reason)
            self._write()

    def charge(self, messages: float) -> None:
        if self._rate:
            self._paid_until = max(self._paid_until, self._loop.time()) + messages / self._rate

    def data_received(self, data: bytes) -> None:
        self._silent_for = 0
        self._unread += data
        self._advance()

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False
        self._silent_for = 0
        self._advance()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.receive_eof()
        self._timer.cancel()
        if self._pause:
            self._pause.cancel()
        self.session.end()
        self._on_lost(self)

    def _advance(self) -> None:
        """Handle what has arrived, for as long as nothing says to wait."""
        if not (self._busy or self._backed_up or self._frames):
            data = self._unread[:_BYTES_AT_A_STRETCH]
            self._unread = self._unread[_BYTES_AT_A_STRETCH:]
            if self._protocol.state is State.CLOSED:
                return
            self._protocol.receive_data(data)
            self._frames = deque(cast(list[Frame], self._protocol.events_received()))
        frames = self._frames
        while frames and not (self._busy or self._backed_up):
            self._handle(frames.popleft())
        self._write()
        if not frames:
            self._frames = None
            if self._unread and not (self._busy or self._backed_up):
                self._wait(0)
        self._set_reading(not (frames or self._unread))

    def _handle(self, frame: Frame) -> None:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            message, self._fragments = self._fragments + frame.data, b""
            if not frame.fin:
                self._fragments = message
            elif waiting := self.session.receive(message):
                self._busy = True
                self._services.tasks.start(self._finish(waiting))
        if self._rate:
            self.charge(1)
            debt = self._paid_until - self._loop.time() - BURST_SECONDS
            if debt > 0 and not self._busy:
                self._wait(debt)

    async def _finish(self, waiting: Waiting) -> None:
        await waiting
        debt = self._paid_until - self._loop.time() - BURST_SECONDS
        if debt > 0 and not self.transport.is_closing():
            self._wait(debt)
        else:
            self._go_on()

    def _wait(self, seconds: float) -> None:
        self._busy = True
        self._pause = self._loop.call_later(seconds, self._go_on)

    def _go_on(self) -> None:
        self._busy, self._pause = False, None
        if not self.transport.is_closing():
            self._advance()

    def _set_reading(self, reading: bool) -> None:
        if reading != self._reading and not self.transport.is_closing():
            self._reading = reading
            (self.transport.resume_reading if reading else self.transport.pause_reading)()

    def _write(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                self._hang_up()
        if self._backed_up and self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()

    def _hang_up(self) -> None:
        """Half-close and drain: closing on unread input would reset away the reason just sent."""
        self._frames, self._unread = None, b""
        self._loop.call_soon(self.session.end)
        self._timer.cancel()
        self._timer = self._loop.call_later(_CLOSING_SECONDS, self.transport.abort)
        try:
            self.transport.write_eof()
        except OSError:
            self.transport.abort()
        self._set_reading(True)

    def _next_check(self) -> float:
        interval = self._services.settings.ping_interval
        hello_due = self._opened_at + HELLO_SECONDS - self._loop.time()
        return hello_due if 0.01 < hello_due < interval else interval

    def _check_alive(self) -> None:
        self._timer = self._loop.call_later(self._next_check(), self._check_alive)
        waiting_on_us = self._busy and not self._backed_up
        self._silent_for = 0 if waiting_on_us else self._silent_for + 1
        hello_overdue = self._loop.time() - self._opened_at > HELLO_SECONDS - 0.01
        if self._silent_for > _SILENT_PINGS:
            self.transport.abort()
        elif self.session.player is None and hello_overdue and not (self._busy and not self._pause):
            self.close(f"no hello within {HELLO_SECONDS} s")
        elif self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._write()
