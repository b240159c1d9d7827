"""One player's socket to a lobby, which comes back by itself."""

import asyncio
import contextlib
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.metadata import version

from websockets import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from ..game.protocol.messages import PROTOCOL, Delayed, Error, Message, Pong, SignedOut, Welcome
from ..game.protocol.requests import Hello, Ping, Presence, Request
from . import old_lobby
from .address import Address
from .codec import decode, encode
from .errors import RefusedError, UnreachableError, unreachable
from .notices import Disconnected

# Cloudflare refuses urllib's own.
USER_AGENT = f"Throwdown/{version('throwdown')}"
LONGEST_RETRY = 5.0
WELCOME_TIMEOUT = 15.0
# A socket that has gone silent is noticed within the sum of these, well inside a round clock.
PING_INTERVAL = 4.0
PING_TIMEOUT = 6.0
MAX_FRAME_BYTES = 8 << 20

TRY_LATER = frozenset({"rate_limited", "too_many_connections", "unavailable"})

_SIGN_OUTS = {
    "deleted": "This player's account was deleted.",
    "banned": "The host has banned this player.",
    "token_replaced": "The host has replaced this player's token. Ask them for the new one.",
}


def retry_delays(dice: random.Random) -> Iterator[float]:
    """Jittered, so that a restarted server isn't met by everyone at once."""
    ceiling = 0.25
    while True:
        yield dice.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, LONGEST_RETRY)


@dataclass(frozen=True, slots=True)
class ThrowAnswered:
    """Stands for the pong of a ping that the client sent by itself, after a throw."""

    fight: str
    round: int


@dataclass(frozen=True, slots=True)
class CaughtUp:
    """Stands for the pong that follows all that the lobby repeats after a welcome."""


PingAnswer = Pong | ThrowAnswered | CaughtUp


class LobbyConnection:
    """Queues all that arrives. An error in the queue is the last thing in it."""

    def __init__(self, address: Address, hello: Hello) -> None:
        self.inbox = asyncio.Queue[Message | Disconnected | PingAnswer | Exception]()
        # The one that began the present socket's stay, or None between sockets.
        self.welcome: Welcome | None = None
        self.lobby_is_old = False
        self._address = address
        self._hello = hello
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._pongs_due = deque[PingAnswer]()

    async def open(self) -> Welcome:
        """Only this first attempt raises for a server that is down."""
        socket, welcome = await self._sign_in()
        self._reader = asyncio.create_task(self._stay_connected(socket))
        return welcome

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        self.welcome = None
        if self._socket:
            await self._socket.close()

    async def send(self, request: Request) -> bool:
        if self._socket and self.welcome:
            if self.lobby_is_old and (refusal := old_lobby.refusal_of(request)):
                self.inbox.put_nowait(refusal)
                return True
            with contextlib.suppress(ConnectionClosed):
                await self._socket.send(encode(request))
                return True
        return False

    async def set_away(self, away: bool) -> bool:
        """Each later socket says so too, before the lobby can start a fight on it."""
        self._hello = replace(self._hello, away=away or None)
        return await self.send(Presence(away))

    async def ping(self, answer: PingAnswer) -> bool:
        """`answer` is queued in the place of its pong."""
        if self.welcome:
            self._pongs_due.append(answer)
        return await self.send(Ping())

    async def _stay_connected(self, socket: ClientConnection) -> None:
        try:
            while True:
                with contextlib.suppress(ConnectionClosed, ValueError):
                    async for frame in socket:
                        self._deliver(decode(frame))
                self.welcome = None
                self._pongs_due.clear()
                self.inbox.put_nowait(Disconnected())
                await socket.close()
                socket = await self._come_back()
        except Exception as error:
            self.welcome = None
            self.inbox.put_nowait(error)

    def _deliver(self, messages: list[Message]) -> None:
        for message in messages:
            asked_for = isinstance(message, Pong) and self._pongs_due
            self.inbox.put_nowait(self._pongs_due.popleft() if asked_for else message)
            if isinstance(message, SignedOut):
                why = _SIGN_OUTS.get(message.reason, f"You were signed out ({message.reason}).")
                raise RefusedError(message.reason, why)

    async def _come_back(self) -> ClientConnection:
        loop = asyncio.get_running_loop()
        delays = retry_delays(random.Random())
        last_try = loop.time()
        while True:
            await asyncio.sleep(last_try + next(delays) - loop.time())
            last_try = loop.time()
            try:
                socket, _ = await self._sign_in()
            except UnreachableError:
                continue
            except RefusedError as error:
                if error.code not in TRY_LATER:
                    raise
            else:
                return socket

    async def _sign_in(self) -> tuple[ClientConnection, Welcome]:
        self._socket = socket = await self._dial()
        away = self._hello.away
        try:
            welcome, rest = await self._greet(socket)
            self._hello = replace(self._hello, token=welcome.token)
            self._deliver([welcome, *rest])
        except BaseException:
            await socket.close()
            raise
        self.welcome = welcome
        if away != self._hello.away:
            await self.set_away(bool(self._hello.away))
        return socket, welcome

    async def _dial(self) -> ClientConnection:
        url = self._address.url
        try:
            return await connect(
                self._address.socket_url,
                proxy=None if self._address.on_this_machine else True,
                user_agent_header=USER_AGENT,
                compression=None,
                open_timeout=LONGEST_RETRY,
                ping_interval=PING_INTERVAL,
                ping_timeout=PING_TIMEOUT,
                close_timeout=1,
                max_size=MAX_FRAME_BYTES,
            )
        except InvalidStatus as error:
            raise unreachable(url, _explain_status(error.response.status_code)) from error
        except InvalidURI as error:
            raise unreachable(url, f"it redirects to {error.uri}, so try that") from error
        # ImportError: the environment names a SOCKS proxy, which needs another package.
        except (OSError, WebSocketException, ValueError, ImportError) as error:
            raise unreachable(url, error) from error

    async def _greet(self, socket: ClientConnection) -> tuple[Welcome, list[Message]]:
        url = self._address.url
        try:
            async with asyncio.timeout(WELCOME_TIMEOUT) as patience:
                # A full lobby says why and hangs up, perhaps before it is greeted.
                with contextlib.suppress(ConnectionClosed):
                    await socket.send(encode(self._hello))
                while not (messages := _without_delays(decode(frame := await socket.recv()))):
                    # The lobby is there, and waiting on its database.
                    patience.reschedule(asyncio.get_running_loop().time() + WELCOME_TIMEOUT)
                self.lobby_is_old = old_lobby.is_old_welcome(frame)
        except TimeoutError as error:
            raise unreachable(url, error) from error
        except ConnectionClosed as error:
            raise unreachable(url, "it closed the connection") from error
        except ValueError:
            messages = []
        match messages:
            case [Welcome(protocol=spoken), *_] if spoken != PROTOCOL:
                raise RefusedError(
                    "bad_protocol",
                    f"{url} speaks protocol {spoken}, and this client speaks {PROTOCOL}.",
                )
            case [Welcome() as welcome, *rest]:
                return welcome, rest
            case [Error(code=code, message=message), *_]:
                raise RefusedError(code, message)
            case _:
                raise unreachable(url, "what answered is not a Throwdown lobby")


def _explain_status(status: int) -> str:
    if status == 404:
        return "there is no lobby at that path (HTTP 404)"
    if status in (200, 400, 426):
        return f"it is not a lobby, or a proxy drops the Upgrade header (HTTP {status})"
    return f"it answered HTTP {status}"


def _without_delays(messages: list[Message]) -> list[Message]:
    return [message for message in messages if not isinstance(message, Delayed)]
