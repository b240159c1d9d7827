"""A loopback TCP relay that can lose what passes through it."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    """`lose(data)`, if set, may say what becomes of a client's message: "request" or "answer".

    Either hangs up on the client. A lost request is kept in `late`, and can still be delivered.
    While `silent`, a connection that is used is dead for good, and neither end is told.
    """

    def __init__(self, target):
        self.port = self.lose = None
        self.silent = False
        self.requests, self.late = [], []
        self._target, self._writers, self._tasks = target, [], []

    async def _serve(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        self._writers.append(to_client)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers.append(to_server)
        state = "open"

        async def answers():
            with suppress(OSError):
                while (data := await from_server.read(65536)) and state != "answer":
                    if state == "open" and not self.silent:
                        to_client.write(data)
            if state != "dead":
                to_client.close()

        self._tasks.append(asyncio.create_task(answers()))
        with suppress(OSError):
            while data := await from_client.read(65536):
                self.requests.append(data)
                if self.silent or state == "dead":
                    state = "dead"
                    continue
                state = (self.lose and self.lose(data)) or state
                if state == "request":
                    self.late.append(lambda data=data: to_server.write(data))
                    to_client.close()
                    return
                to_server.write(data)
        if state != "dead":
            to_server.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    listener = await asyncio.start_server(relay._serve, "127.0.0.1", 0)
    relay.port = listener.sockets[0].getsockname()[1]
    try:
        yield relay
    finally:
        listener.close()
        await asyncio.sleep(0.01)
        for writer in relay._writers:
            writer.transport.abort()
        await asyncio.gather(*relay._tasks, return_exceptions=True)
