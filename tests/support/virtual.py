"""The whole server on virtual time: real SQL and real frames, but no thread and no socket."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import looptime
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side, State

from support import postgres
from support.players import Conversation
from throwdown.server.addresses import PostgresUrl
from throwdown.server.app import start_server
from throwdown.server.languages import Languages
from throwdown.server.links import Links
from throwdown.server.net import routes
from throwdown.server.settings import Settings
from throwdown.server.store.sqlite import database
from throwdown.server.store.sqlite.file import migrate
from throwdown.server.store.sqlite.writing import WritingConnection

EPOCH = 1_800_000_000
HERE, ELSEWHERE = "192.0.2.1", "198.51.100.7"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


class InlineReader:
    """Stands in for aiosqlite, whose thread would run on real time."""

    def __init__(self, lobby, path):
        self.__dict__.update(lobby=lobby, db=sqlite3.connect(path))

    def __setattr__(self, name, value):
        setattr(self.db, name, value)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.db.close()

    async def execute_fetchall(self, sql, parameters):
        return await self.lobby.on_disk(lambda: self.db.execute(sql, parameters).fetchall())

    async def executescript(self, script):
        self.db.executescript(script)


class InlineWriter(WritingConnection):
    def __init__(self, lobby, path):
        super().__init__(path)
        self._db.executescript("PRAGMA synchronous = OFF; PRAGMA busy_timeout = 0")
        self._thread.run = lobby.on_disk
        self._thread.call = lambda work: work()


class Wire(asyncio.Transport):
    """The server's end of a connection. While `stalled`, the far end reads nothing."""

    def __init__(self, protocol, address, deliver):
        super().__init__({"peername": (address, 50000)})
        self.protocol, self.deliver = protocol, deliver
        self.incoming, self.backlog = b"", b""
        self.paused = self.closed = self.stalled = False
        protocol.connection_made(self)

    def feed(self, data):
        self.incoming += data
        asyncio.get_running_loop().call_soon(self._pump)

    def _pump(self):
        if self.incoming and not (self.paused or self.closed):
            data, self.incoming = self.incoming[:65536], self.incoming[65536:]
            self.protocol.data_received(data)
            self.feed(b"")

    def write(self, data):
        if not self.stalled:
            return self.deliver(data)
        if len(self.backlog) <= 65536 < len(self.backlog) + len(data):
            self.protocol.pause_writing()
        self.backlog += data
        return None

    def read_on(self):
        """The far end takes what has piled up, and reads from now on."""
        backlog, self.backlog, self.stalled = self.backlog, b"", False
        self.deliver(backlog)
        self.protocol.resume_writing()

    def abort(self):
        if not self.closed:
            self.closed = True
            asyncio.get_running_loop().call_soon(lambda: self.protocol.connection_lost(None))

    close = abort

    def write_eof(self):
        if not self.stalled:
            self.abort()

    def is_closing(self):
        return self.closed

    def get_write_buffer_size(self):
        return len(self.backlog)

    def set_protocol(self, protocol):
        self.protocol = protocol

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False
        self.feed(b"")


class Reply(NamedTuple):
    status: int
    head: str
    body: bytes

    @classmethod
    def parse(cls, data):
        head, _, body = data.partition(b"\r\n\r\n")
        return cls(int(head.split()[1]), head.decode(), body)

    @property
    def json(self):
        return json.loads(self.body)


def http_request(path, headers=None):
    lines = "".join(f"{k}: {v}\r\n" for k, v in {"Host": "lobby.test", **(headers or {})}.items())
    return f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode()


class Tab(Conversation):
    """A player's connection. `on_message`, if set, hears each message as it is written."""

    patience = 1000

    def __init__(self, gateway, address, headers):
        super().__init__()
        self.handshake = self.on_message = None
        self.frames = 0
        self.socket = Protocol(Side.CLIENT, max_size=None)
        self._news = asyncio.Event()
        self.wire = Wire(gateway.new_connection(), address, self._deliver)
        self.wire.feed(http_request("/ws", UPGRADE | headers))

    async def send_frame(self, frame):
        if self.socket.state is State.OPEN:
            self.socket.send_text(frame.encode() if isinstance(frame, str) else frame)
            self.flush()

    async def drop(self):
        self.wire.abort()
        await settle()

    def flush(self):
        self.wire.feed(b"".join(self.socket.data_to_send()))

    def _deliver(self, data):
        if self.handshake is None:
            self.handshake = Reply.parse(data)
            return
        self.socket.receive_data(data)
        self.flush()
        for frame in self.socket.events_received():
            if frame.opcode is Opcode.TEXT:
                self.frames += 1
                self.take_in(messages := json.loads(frame.data))
                for message in messages if self.on_message else ():
                    self.on_message(message)
        self._news.set()

    async def _read(self):
        self._news.clear()
        await self._news.wait()


def virtual_loop():
    return looptime.new_event_loop(start=0, noop_cycles=0)


def run_on_virtual_time(coroutine):
    """For a test that needs several loops, each starting at zero."""
    loop = virtual_loop()
    try:
        return loop.run_until_complete(coroutine)
    finally:
        loop.close()


async def settle():
    """Long enough for whatever is in flight, and too short for any clock."""
    await asyncio.sleep(0.1)


# Made once, since they would be most of a start, and the tests start a thousand lobbies.
_settings, _languages, _read_page = cache(Settings), cache(Languages), cache(routes.read_page)


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        migrate(path := Path(folder, "empty.db"))
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute("UPDATE lobby SET secret = zeroblob(32)")  # so that a seed replays
        return path.read_bytes()


class VirtualLobby:
    """`place` is a folder for a SQLite file, or a PostgresUrl, which lobbies may share.

    Each trip to the database takes `latency()` each way. While `cut_off`, PostgreSQL is silent.
    """

    def __init__(self, place, seed=0):
        self.on_postgres = isinstance(place, PostgresUrl)
        self.db = place if self.on_postgres else place / "lobby.db"
        self.cut_off = False
        self.chance = Random(seed)
        self.latency = lambda: 0.001
        self.powered_off = self.up = False
        self.days_skipped = 0
        self._stack = AsyncExitStack()

    @property
    def servers(self):
        return [self.server]

    def now(self):
        return EPOCH + asyncio.get_running_loop().time() + self.days_skipped * 24 * 3600

    async def on_disk(self, work):
        await asyncio.sleep(self.latency())
        if self.powered_off:
            raise sqlite3.DatabaseError("the power is off")
        result = work()
        await asyncio.sleep(self.latency())
        return result

    async def _fetch_slowly(self, db, _patiently, sql, parameters):
        """As over a network, so that the tests meet whatever can happen during a read."""
        return await self.on_disk(lambda: db.execute(sql, parameters).fetchall())

    async def start(self, **settings):
        self.powered_off = False
        if not (self.on_postgres or self.db.exists()):
            self.db.write_bytes(_empty_database())
        settings = _settings(**settings).model_copy(update={"db": self.db})
        links = Links("127.0.0.1", 8765, settings.public_url, False, list)
        with (
            patch("aiosqlite.connect", lambda path, **_: InlineReader(self, path)),
            patch.object(database, "_fetch_at_once", self._fetch_slowly),
            patch("throwdown.server.community.Languages", _languages),
            patch.object(routes, "read_page", _read_page),
            patch.object(database, "WritingConnection", partial(InlineWriter, self)),
            patch.object(database, "doze", asyncio.sleep),
            postgres.on_virtual_time(self),
        ):
            opening = start_server(settings, links, self.chance, self.now)
            self.server = await self._stack.enter_async_context(opening)
        self.gateway = self.server.gateway
        self.up = True
        return self

    async def stop(self):
        await self._stack.aclose()

    async def crash(self):
        """Nothing more reaches the disk or the players."""
        self.powered_off, self.up = True, False
        for socket in [*self.gateway._sockets]:
            socket.transport.abort()
        await asyncio.gather(self.server.tasks.cancel_all(), self.stop())

    async def restart(self, **settings):
        await self.crash()
        await self.start(**settings)

    def stall(self, seconds):
        """As SIGSTOP does: time passes, and nothing runs."""
        loop = asyncio.get_running_loop()
        loop.time = lambda before=loop.time: before() + seconds

    @contextmanager
    def locked(self):
        """Another program holds the database."""
        if self.on_postgres:
            with postgres.locked(self.db):
                yield
            return
        with closing(sqlite3.connect(self.db)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            yield

    def connect(self, address=HERE, headers=None):
        return Tab(self.gateway, address, headers or {})

    async def join(self, name=None, **fields):
        return await self.connect().hello(name, **fields)

    async def pair(self):
        return await self.join("Ann"), await self.join("Bob")

    async def raw(self, request, address=HERE):
        """The reply, or None if the server hung up without one."""
        received = bytearray()
        wire = Wire(self.gateway.new_connection(), address, received.extend)
        wire.feed(request)
        while not (received or wire.closed):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        wire.abort()
        return Reply.parse(bytes(received)) if received else None

    async def get(self, path, headers=None, address=HERE):
        return await self.raw(http_request(path, headers), address)

    def sql(self, statement, *parameters):
        """As another process would."""
        if self.on_postgres:
            return postgres.query(self.db, statement, *parameters)
        db = sqlite3.connect(self.db, isolation_level=None)
        try:
            return db.execute(statement, parameters).fetchall()
        finally:
            db.close()
