"""The one port: sends each request to its route or opens its socket, and counts connections."""

import asyncio
import logging
from collections import Counter
from contextlib import closing
from http import HTTPStatus

from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.server import ServerProtocol

from ...game.protocol.messages import Error
from ..errors import RefusedError, server_fault
from ..inbox import Inbox
from ..links import Links
from ..services import Services
from ..session import Session
from ..wire import encode
from .caller import client_address, header, origin_allowed, reached_at
from .http import HttpConnection
from .outbox import Outbox
from .responses import refuse
from .routes import Routes
from .websocket import WebSocket

log = logging.getLogger(__name__)

MAX_HTTP_CONNECTIONS = 2000
# One that has sent nothing yet costs little, and a restart can bring a whole lobby of them.
MAX_SILENT_CONNECTIONS = 10_000
_GOODBYE_SECONDS = 0.1


class Gateway:
    def __init__(self, services: Services, links: Links) -> None:
        self._services = services
        self._settings = services.settings
        self._links = links
        self._routes = Routes(services)
        self._outbox = Outbox()
        self._silent: dict[HttpConnection, None] = {}
        self._speaking: dict[HttpConnection, None] = {}
        self._sockets: dict[WebSocket, str] = {}
        self._by_address = Counter[str]()
        services.metrics.connections.set_function(lambda: len(self._sockets))

    def new_connection(self) -> HttpConnection:
        return HttpConnection(self._note_silent, self._note_speaking, self._dispatch, self._forget)

    async def close(self) -> None:
        for socket in self._sockets:
            socket.close("the server is stopping", CloseCode.GOING_AWAY)
        await asyncio.sleep(_GOODBYE_SECONDS if self._sockets else 0)
        for connection in [*self._sockets, *self._silent, *self._speaking]:
            connection.transport.abort()
        await asyncio.sleep(0)

    def _note_silent(self, connection: HttpConnection) -> None:
        _admit(connection, self._silent, MAX_SILENT_CONNECTIONS)

    def _note_speaking(self, connection: HttpConnection) -> None:
        self._silent.pop(connection, None)
        _admit(connection, self._speaking, MAX_HTTP_CONNECTIONS)

    def _forget(self, connection: HttpConnection) -> None:
        self._silent.pop(connection, None)
        self._speaking.pop(connection, None)

    def _dispatch(self, connection: HttpConnection, request: Request) -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            raise RefusedError("bad_method", "Every route here is a GET.")
        address = client_address(connection.peer, request.headers, self._settings)
        if request.path.partition("?")[0] == "/ws":
            self._upgrade(connection, request, address)
        else:
            self._services.tasks.start(self._answer(connection, request, address))

    async def _answer(self, connection: HttpConnection, request: Request, address: str) -> None:
        try:
            response = await self._routes.answer(request, address)
        except RefusedError as error:
            response = refuse(error)
        except Exception:
            log.exception("a route failed")
            response = refuse(server_fault())
        if request.method == "HEAD":
            response.body = b""
        # Browsers ask for this by name, and it saves a round trip on each of the page's files.
        asked = (header(request.headers, "Connection") or "").lower() == "keep-alive"
        connection.respond(response, keep_alive=asked and "ETag" in response.headers)

    def _upgrade(self, connection: HttpConnection, request: Request, address: str) -> None:
        if not origin_allowed(request.headers, self._settings):
            fix = "Its host can list it in --allowed-origins."
            raise RefusedError("bad_origin", f"This lobby refuses pages from that site. {fix}")
        handshake = ServerProtocol()
        with closing(handshake.parser):  # it refers back, and would wait for the collector
            response = handshake.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            hint = "A proxy in front of it must use HTTP/1.1 and pass on the Upgrade header."
            raise RefusedError("upgrade_required", f"This is the lobby's WebSocket. {hint}")
        early_data, transport = connection.finish(), connection.transport
        transport.write(response.serialize())
        socket = WebSocket(transport, self._services, self._outbox, self._socket_lost)
        reached = reached_at(request.headers)
        session = Session(self._services, socket, self._links, address, reached)
        socket.inbox = Inbox(session, socket, self._services)
        transport.set_protocol(socket)
        crowding = self._crowding(address)
        self._sockets[socket] = address
        self._by_address[address] += 1
        if crowding:
            self._services.metrics.refusals.labels("too_many_connections").inc()
            socket.send(encode(Error("too_many_connections", crowding)))
            socket.close(crowding, CloseCode.TRY_AGAIN_LATER)
            transport.close()
        elif early_data:
            socket.data_received(early_data)

    def _crowding(self, address: str) -> str | None:
        if 0 < self._settings.max_connections <= len(self._sockets):
            return "This lobby is full. Try again in a while."
        if 0 < self._settings.max_per_address <= self._by_address[address]:
            return "Too many connections from your address. Close some, or try again in a while."
        return None

    def _socket_lost(self, socket: WebSocket) -> None:
        address = self._sockets.pop(socket)
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


def _admit(connection: HttpConnection, room: dict[HttpConnection, None], capacity: int) -> None:
    """An honest request is over in moments, so when the room is full the oldest is dropped."""
    room[connection] = None
    if len(room) > capacity:
        oldest = next(iter(room))
        oldest.finish()
        oldest.transport.abort()
