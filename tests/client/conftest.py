import asyncio
import contextlib
import json
import os
from dataclasses import asdict

import pytest
from textual.events import Key
from websockets import ConnectionClosed
from websockets.asyncio.server import serve

from support.commands import pipe, throwdown
from support.forking import THROWDOWN, launch
from support.terminal import TerminalPlayer, terminal
from throwdown.client import messages

PATIENCE = 60


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps tokens and offline games out of the real home folder."""
    home = tmp_path / "home"
    monkeypatch.setenv("HOME", str(home))
    for name in list(os.environ):
        if name.startswith(("XDG_", "THROWDOWN_", "NO_COLOR")):
            monkeypatch.delenv(name)
    return home


@pytest.fixture
def run():
    """Runs `throwdown` to its end. A traceback fails the test."""

    def run(*arguments, stdin=b""):
        done = throwdown(*arguments, stdin=stdin, encoding=None)
        done.lines = done.stdout.decode().splitlines()
        done.errors = done.stderr.decode().splitlines()
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return done

    return run


class Command:
    """A running `throwdown`, with both outputs read as one."""

    def __init__(self, arguments):
        (source, self.input), (self._output, sink) = pipe(), pipe()
        with source, sink:
            self.process = launch([THROWDOWN, *arguments], stdin=source, stdout=sink, stderr=sink)
        self.lines = []
        self._reader = asyncio.StreamReader()

    async def listen(self):
        protocol = asyncio.StreamReaderProtocol(self._reader)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, self._output)

    def type(self, line):
        self.input.write(f"{line}\n".encode())

    async def expect(self, text):
        async with asyncio.timeout(PATIENCE):
            while line := await self._reader.readline():
                self.lines.append(line.decode().rstrip())
                if text in self.lines[-1]:
                    return self.lines[-1]
        raise AssertionError(f"{text!r} was never said: {self.lines}")

    async def finish(self):
        async with asyncio.timeout(PATIENCE):
            self.lines += (await self._reader.read()).decode().splitlines()
        assert not any("Traceback" in line for line in self.lines), self.lines
        return await asyncio.to_thread(self.process.wait, PATIENCE)


@pytest.fixture
async def start():
    commands = []

    async def start(*arguments):
        commands.append(command := Command(arguments))
        await command.listen()
        return command

    yield start
    for command in commands:
        command.process.kill()
        command.input.close()
        await command.finish()


@pytest.fixture
def until():
    """Reads a client's events up to the first of a kind, and returns that one."""

    async def until(client, kind):
        async with asyncio.timeout(PATIENCE):
            async for event in client:
                if isinstance(event, kind):
                    return event
        return None

    return until


class Typist(TerminalPlayer):
    """Waits for what it expects to see, where `press` waits for the whole game to go idle."""

    def hit(self, *keys):
        for key in keys:
            self.game.post_message(Key(key, None))

    async def answers(self, key, question, *keys):
        self.hit(key)
        await self.sees(question)
        self.hit(*keys)

    async def clicks_away(self, text):
        """Or the notice would cover what is under it for 8 s."""
        await self.is_told(text)
        self.game.clear_notifications()


@pytest.fixture
def typist():
    @contextlib.asynccontextmanager
    async def typist(*arguments, **options):
        async with terminal(*arguments, **options) as player:
            yield Typist(player.game, player)

    return typist


class ScriptedLobby:
    """Welcomes each caller, and otherwise says only what the test tells it to."""

    def __init__(self):
        self.requests = asyncio.Queue()
        self.hellos = []
        self.refusals = []
        self.fight = None
        self.welcome = None

    async def handle(self, socket):
        self.socket = socket
        self.hellos.append(json.loads(await socket.recv()))
        if self.refusals:
            await self.say(messages.Error(self.refusals.pop(0), "No.", "hello"))
            return
        player = messages.PlayerInfo("P", "Ann")
        usual = messages.Welcome(1, player, "TOKEN", self.fight, True, self.url, False)
        await self.say(self.welcome or usual)
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                self.requests.put_nowait(json.loads(frame))

    async def say(self, *said):
        await self.socket.send(json.dumps([m if isinstance(m, dict) else asdict(m) for m in said]))

    async def hear(self):
        return await asyncio.wait_for(self.requests.get(), PATIENCE)

    async def hear_of(self, *types):
        while (request := await self.hear())["type"] not in types:
            pass
        return request

    def drop(self):
        self.socket.transport.abort()


@pytest.fixture
async def scripted():
    lobby = ScriptedLobby()
    async with serve(lobby.handle, "127.0.0.1", 0, close_timeout=0.1) as server:
        lobby.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        yield lobby
