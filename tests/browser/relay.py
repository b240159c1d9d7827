"""A reverse proxy in front of the lobby, with the faults of real ones."""

import asyncio
import contextlib
import re


class Relay:
    """Serves the lobby under any first path segment. One request a connection, as in nginx."""

    def __init__(self, upstream_port):
        self.drops_upgrade = False
        # While stalled, sockets stay open and whatever they carry is lost.
        self.stalled = False
        # Seconds, each way.
        self.latency = 0
        self.bytes_served = self.sockets_dialled = 0
        self._upstream_port = upstream_port
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.origin = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.url = f"{self.origin}/rps/"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._server.wait_closed()

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._forward(reader, writer)))

    async def _forward(self, from_browser, to_browser):
        with contextlib.closing(to_browser):
            head = await from_browser.readuntil(b"\r\n\r\n")
            head, found = re.subn(rb"^GET /\w+/", b"GET /", head)
            self.sockets_dialled += head.startswith(b"GET /ws ")
            if not found or self.stalled:
                return
            head = re.sub(rb"(?im)^connection: keep-alive\r", b"Connection: close\r", head)
            if self.drops_upgrade:
                head = re.sub(rb"(?im)^upgrade:.*\n", b"", head)
                head = re.sub(rb"(?im)^connection:.*\r", b"Connection: close\r", head)
            from_lobby, to_lobby = await asyncio.open_connection("127.0.0.1", self._upstream_port)
            with contextlib.closing(to_lobby):
                to_lobby.write(head)
                await asyncio.gather(
                    self._pipe(from_browser, to_lobby),
                    self._pipe(from_lobby, to_browser, counted=True),
                    return_exceptions=True,
                )

    async def _pipe(self, reader, writer, counted=False):
        with contextlib.closing(writer):
            while data := await reader.read(65536):
                await asyncio.sleep(self.latency)
                if not self.stalled:
                    self.bytes_served += len(data) * counted
                    writer.write(data)
