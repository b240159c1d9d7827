"""The one port: sends each request to its route, or opens its socket if there is room."""

import asyncio
import logging
from functools import partial

from websockets.exceptions import InvalidHandshake
from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.server import ServerProtocol

from ..clock import ListeningClock, Timer
from ..errors import RefusalError
from ..sessions.inbox import Inbox
from ..sessions.limits import RateLimits
from ..sessions.session import Dispatching, Session
from ..settings import Settings
from ..tasks import Tasks
from .alarms import Alarms
from .caller import client_address, origin_allowed, reached_at
from .headcount import Headcount
from .http import HttpConnection
from .outbox import Outbox
from .porch import Porch
from .requests import HttpRequest
from .responses import refuse
from .routes import Routes
from .slow_lane import SlowLane
from .websocket import SocketRules, WebSocket

log = logging.getLogger(__name__)

# A socket that is one too many has this long to show that it is coming back to a fight.
PROBATION_SECONDS = 3
_GOODBYE_SECONDS = 0.1
_SWITCHING = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %b\r\n\r\n"
)


class Gateway:
    def __init__(
        self,
        settings: Settings,
        routes: Routes,
        dispatcher: Dispatching,
        limits: RateLimits,
        tasks: Tasks,
        clock: ListeningClock,
        outbox: Outbox,
        slow_lane: SlowLane,
    ) -> None:
        self.headcount = Headcount(settings)
        self._settings = settings
        self._routes = routes
        self._dispatcher = dispatcher
        self._limits = limits
        self._tasks = tasks
        self._clock = clock
        self._alarms = Alarms(clock)
        self._porch = Porch(settings, self.headcount.spare_files)
        self._sockets: dict[WebSocket, None] = {}
        self._on_probation: dict[WebSocket, Timer] = {}
        self._on_session_end = dispatcher.on_end
        self._slow_lane = slow_lane
        self._handshakes = ServerProtocol()  # it only checks them, so one serves all
        self._rules = SocketRules(
            settings.rate_limit,
            settings.ping_interval,
            limits.message_pace,
            self._slow_lane,
            self._alarms,
            outbox,
            self._has_room,
            self._admit,
            self._socket_lost,
        )

    def new_connection(self) -> HttpConnection:
        return HttpConnection(self._porch, self._alarms, self._take_request)

    async def close(self) -> None:
        for socket in self._sockets:
            socket.close("the server is stopping", CloseCode.GOING_AWAY)
        await asyncio.sleep(_GOODBYE_SECONDS if self._sockets else 0)
        for socket in [*self._sockets]:
            socket.transport.abort()
        self._porch.drop_all()
        await asyncio.sleep(0)
        self._alarms.cancel_all()

    def _take_request(self, connection: HttpConnection, request: HttpRequest) -> None:
        self._tasks.start(self._answer(connection, request))

    async def _answer(self, connection: HttpConnection, request: HttpRequest) -> None:
        address = client_address(connection.peer, request.headers, self._settings)
        weight = 1 + len(request.headers) // 32
        wait = self._limits.http_pace.count(address, weight)
        # A server that is kept busy answers too slowly for the pace alone to hold anyone back.
        if wait > 0 or (self._settings.rate_limit and self._slow_lane.is_crowding(address)):
            await self._slow_lane.wait(address, wait, heavy=request.path == "/ws")
        if connection.transport.is_closing():
            return
        try:
            if request.method not in ("GET", "HEAD", "OPTIONS"):
                raise RefusalError("bad_method")
            if request.path == "/ws":
                self._upgrade(connection, request, address)
                return
            response = await self._routes.answer(request, address)
        except RefusalError as error:
            response = refuse(error)
        except Exception:
            log.exception("a route failed")
            response = refuse(RefusalError("unavailable"))
        connection.respond(response)

    def _upgrade(self, connection: HttpConnection, request: HttpRequest, address: str) -> None:
        if not origin_allowed(request.headers, self._settings):
            raise RefusalError("bad_origin")
        try:
            handshake = Request(request.path, request.headers, request.method)
            key, _, _ = self._handshakes.process_request(handshake)
        except InvalidHandshake:
            raise RefusalError("upgrade_required") from None
        early_data, transport = connection.hand_over(), connection.transport
        transport.write(_SWITCHING % key.encode())
        socket = WebSocket(transport, address, self._rules)
        session = Session(socket, address, reached_at(request.headers), self._on_session_end)
        socket.inbox = Inbox(session, self._dispatcher, self._tasks)
        transport.set_protocol(socket)
        transport.resume_reading()
        self._sockets[socket] = None
        if self.headcount.crowding(address, fighting=False):
            give_up = partial(self._admit, socket, False)
            self._on_probation[socket] = self._clock.call_later(PROBATION_SECONDS, give_up)
        else:
            self._count_in(socket)
        if early_data:
            socket.data_received(early_data)

    def _has_room(self, socket: WebSocket, fighting: bool) -> bool:
        is_counted = socket not in self._on_probation
        return is_counted or not self.headcount.crowding(socket.address, fighting=fighting)

    def _admit(self, socket: WebSocket, fighting: bool) -> bool:
        if socket not in self._on_probation:
            return True
        self._on_probation[socket].cancel()
        if crowding := self.headcount.crowding(socket.address, fighting=fighting):
            self._dispatcher.refusals[crowding.code] += 1
            socket.inbox.session.reply(crowding.as_message())
            socket.close(crowding.sentence, CloseCode.TRY_AGAIN_LATER)
            return False
        del self._on_probation[socket]
        self._count_in(socket)
        return True

    def _count_in(self, socket: WebSocket) -> None:
        self._porch.leave(socket.transport)
        self.headcount.count(socket.address, +1)

    def _socket_lost(self, socket: WebSocket) -> None:
        del self._sockets[socket]
        if probation := self._on_probation.pop(socket, None):
            probation.cancel()
            self._porch.leave(socket.transport)
        else:
            self.headcount.count(socket.address, -1)
