"""What lies between one tab and the virtual server, with the faults of a phone's connection."""

import asyncio
import json
from collections import deque


class Network:
    def __init__(self, lobby, act):
        self.latency = 0.005
        # Puts a liar in the server's place: it turns each message into a list of them.
        self.rewrite = lambda message: [message]
        self.sent, self.received, self.dialled = [], [], 0
        self._lobby, self._act = lobby, act
        self._sockets = {}
        self._fetches = set()
        self._in_flight = deque()
        self._stalled = False

    @property
    def socket_id(self):
        """Of the latest one."""
        return [*self._sockets][-1]

    def stall(self):
        """Nothing gets through, and nothing closes."""
        self._stalled = True

    def recover(self):
        """What was held up arrives late."""
        self._stalled = False
        self._deliver()

    def lose_sockets(self):
        """As on a change of network: the open sockets carry nothing again, and no end is told."""
        for socket in self._sockets.values():
            socket.wire.stalled = True
        self._sockets.clear()

    def drop(self):
        """The sockets close, and both ends know."""
        for socket in [*self._sockets.values()]:
            socket.wire.abort()

    def unplug(self):
        self.stall()
        for fetch in self._fetches:
            fetch.cancel()

    def dial(self, id_):
        self.dialled += 1
        self._carry(self._connect, id_)

    def send(self, id_, frame):
        self.sent.append(json.loads(frame))
        self._carry(self._write, id_, frame)

    def hang_up(self, id_):
        self._carry(lambda: id_ in self._sockets and self._sockets[id_].wire.abort())

    def fetch(self, id_, path, headers):
        async def get():
            reply = await self._lobby.get(f"/{path}", headers) if self._lobby.up else None
            answer = (reply.status, reply.body.decode()) if reply else (0, "")
            self._carry(self._act, "fetched", id_, *answer)

        self._carry(lambda: self._fetches.add(asyncio.create_task(get())))

    def _connect(self, id_):
        if not self._lobby.up:
            return self._carry(self._act, "socketClosed", id_)
        socket = self._sockets[id_] = self._lobby.connect()
        abort = socket.wire.abort

        def close():
            abort()
            self._carry(lambda: self._sockets.pop(id_, None) and self._act("socketClosed", id_))

        socket.wire.abort = socket.wire.close = close
        socket.on_message = lambda message: self._carry(self._read, id_, message)
        return self._carry(self._act, "socketOpened", id_)

    def _write(self, id_, frame):
        if (socket := self._sockets.get(id_)) and not socket.socket.close_sent:
            socket.socket.send_text(frame.encode())
            socket.flush()

    def _read(self, id_, message):
        if id_ in self._sockets:
            self.received.append(message)
            self._act("socketReceived", id_, self.rewrite(message))

    def _carry(self, step, *arguments):
        loop = asyncio.get_running_loop()
        self._in_flight.append((loop.time() + self.latency, step, arguments))
        loop.call_later(self.latency + 1e-5, self._deliver)

    def _deliver(self):
        now = asyncio.get_running_loop().time()
        while self._in_flight and not self._stalled and self._in_flight[0][0] <= now:
            _, step, arguments = self._in_flight.popleft()
            step(*arguments)
