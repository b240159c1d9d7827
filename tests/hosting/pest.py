"""One address that repeats one request on many connections, as fast as it is let.

It runs as a process of its own, so that its work is not in the bystanders' timings:
`pest.py PORT ADDRESS CONNECTIONS`, with JSON on one line of standard input. That has a `path`, or
the `first` requests and the one to `repeat`; with none to repeat, it throws in every round. It says
when it is first answered. At the next line of input it says how many bytes it was sent, and stops.
"""

import json
import re
import select
import socket
import sys
from contextlib import suppress

UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
)
ROUND_STARTED = re.compile(r'"fight":"(\w+)","round":(\d+),"seconds_left"')


def head(path, address, more=""):
    return f"GET {path} HTTP/1.1\r\nX-Forwarded-For: {address}\r\n{more}\r\n".encode()


def frame(request):
    text = json.dumps(request, ensure_ascii=False).encode()
    size = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
    return b"\x81" + size + bytes(4) + text


def throws_for(received):
    for fight, number in ROUND_STARTED.findall(received.decode("latin-1")):
        yield frame({"type": "throw", "fight": fight, "round": int(number), "move": "rock"})


def main(port, address, count):
    plan = json.loads(input())
    if "path" in plan:
        token = f"Throwdown-Token: {plan['token']}\r\n"
        opening, batch = b"", head(plan["path"], address, token) * 5
    else:
        opening = head("/ws", address, UPGRADE) + b"".join(map(frame, plan["first"]))
        batch = frame(plan["repeat"]) * 20 if "repeat" in plan else b""
    unsent, received, answered = {}, 0, False
    for _ in range(int(count)):
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
        connection.connect(("127.0.0.1", int(port)))
        connection.setblocking(False)
        unsent[connection] = opening + batch
    while not select.select([sys.stdin], [], [], 0.02)[0]:
        before = answered
        for connection, data in unsent.items():
            with suppress(OSError):
                unsent[connection] = data[connection.send(data) :] or batch
            with suppress(OSError):
                received += len(answer := connection.recv(2**20))
                answered |= bool(answer) if batch else b'"revealed"' in answer
                if not batch:
                    unsent[connection] += b"".join(throws_for(answer))
        if answered and not before:
            print("answered", flush=True)
    print(received)


if __name__ == "__main__":
    main(*sys.argv[1:])
