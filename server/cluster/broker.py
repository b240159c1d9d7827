"""The connection to NATS. It delivers a packet at most once, and may lose it."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from urllib.parse import unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.errors import SecureConnWantedError

from ..errors import ServiceAwayError
from .link import MAX_PACKET

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 2
_PING_SECONDS = 2
_RETRY_SECONDS = 0.25
_FAILURES = (OSError, NatsError, TimeoutError, ValueError)


class Broker:
    """It connects again by itself, since the library gives up for good on some errors."""

    def __init__(self, urls: list[str]) -> None:
        self._urls = urls
        self._client = Client()
        self._unsent: list[tuple[str, bytes]] = []
        self._has_unsent = asyncio.Event()
        self._subscription: tuple[str, Callable[[bytes], None]] | None = None

    def publish(self, subject: str, packet: bytes) -> None:
        if self._client.is_connected:
            self._unsent.append((subject, packet))
            self._has_unsent.set()

    async def subscribe(self, subject: str, receive: Callable[[bytes], None]) -> None:
        """It has one subscription, which outlasts each connection."""

        async def deliver(message: Msg) -> None:
            receive(message.data)

        self._subscription = subject, receive
        with suppress(*_FAILURES):
            await self._client.subscribe(subject, cb=deliver)  # pyright: ignore[reportUnknownMemberType]

    async def connect(self) -> None:
        """Raises ServiceAwayError, for the last URL, if none answers."""
        for url in self._urls:
            try:
                return await self._connect_to(url)
            except ServiceAwayError:
                if url is self._urls[-1]:
                    raise
        return None

    async def stay_connected(self) -> None:
        urls = cycle(self._urls)
        while True:
            await self._send_while_connected()
            log.warning("the broker is away; fights between nodes wait")
            self._unsent.clear()
            while not self._client.is_connected:
                await asyncio.sleep(_RETRY_SECONDS)
                with suppress(ServiceAwayError):
                    await self._connect_to(next(urls))
            log.info("the broker is back")

    async def close(self) -> None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(0.5):
                await self._send()
                await self._client.close()

    async def _send_while_connected(self) -> None:
        """It polls: behind a full socket, the library's sending and closing both wait for good."""

        async def send_all() -> None:
            while not sending.cancelling():  # the library swallows a cancellation
                await self._has_unsent.wait()
                await self._send()

        sending = asyncio.create_task(send_all())
        try:
            while self._client.is_connected:  # noqa: ASYNC110
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            sending.cancel()

    async def _send(self) -> None:
        self._has_unsent.clear()
        client, unsent, self._unsent = self._client, self._unsent, []
        with suppress(*_FAILURES):
            for subject, packet in unsent:
                await client.publish(subject, packet)

    async def _connect_to(self, url: str) -> None:
        parts, client = urlsplit(url), Client()
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        user, password = (each and unquote(each) for each in (parts.username, parts.password))
        causes: list[Exception] = []

        async def note_error(error: Exception) -> None:
            causes[:] = [error]

        try:
            await client.connect(
                address,
                error_cb=note_error,
                user=user if password else None,
                password=password,
                token=None if password else user,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                connect_timeout=_CONNECT_SECONDS,
                ping_interval=_PING_SECONDS,
            )
        except _FAILURES as error:
            with suppress(*_FAILURES):
                await client.close()
            raise ServiceAwayError(_explained(address, causes[0] if causes else error)) from None
        if client.max_payload < MAX_PACKET:
            await client.close()
            fix = f"Set its max_payload to {MAX_PACKET} or more."
            raise ServiceAwayError(f"NATS at {address} takes only small messages. {fix}")
        self._client = client
        if self._subscription:
            await self.subscribe(*self._subscription)


@asynccontextmanager
async def open_broker(urls: str) -> AsyncGenerator[Broker]:
    """Raises ServiceAwayError."""
    broker = Broker(urls.replace(",", " ").split())
    await broker.connect()
    staying = asyncio.create_task(broker.stay_connected())
    try:
        yield broker
    finally:
        staying.cancel()
        await asyncio.wait([staying])
        await broker.close()


def _explained(address: str, error: Exception) -> str:
    cause = str(getattr(error, "verify_message", None) or error).removeprefix("nats: ").strip("'")
    credentials = "refused the credentials. Give USER:PASSWORD@ or TOKEN@ in --broker."
    if "authorization" in cause.lower():
        return f"NATS at {address} {credentials}"
    if isinstance(error, ConnectionResetError):  # which can overtake its reason
        return f"NATS at {address} hung up, and may have {credentials}"
    if isinstance(error, SecureConnWantedError):
        return (
            f"NATS at {address} offers no TLS. Give it a certificate, or use nats:// in --broker."
        )
    if hasattr(error, "verify_message"):
        fix = "If it is from a private authority, name that one's certificate in SSL_CERT_FILE."
        return (
            f"NATS at {address} has a certificate that can't be trusted: {cause.rstrip('.')}. {fix}"
        )
    fix = "Check that it is running, and that --broker names it."
    return f"Can't reach NATS at {address}: {cause or 'no answer'}. {fix}"
