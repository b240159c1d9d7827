"""The listening socket."""

import asyncio
import contextlib
import errno
import logging
import math
import socket
from collections.abc import Callable

from ..errors import StartupError
from ..tasks import Tasks

log = logging.getLogger(__name__)

# Room for a full lobby coming back at once after a restart.
_BACKLOG = 4096
_ACCEPTS_A_TICK = 128
_RETRY_SECONDS = 0.02


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                problem = f"Port {port} is in use. Stop what has it, or choose another with --port."
            case errno.EACCES:
                problem = f"This user may not listen on port {port}. Choose a --port above 1023."
            case _:
                problem = (
                    f"--host {host!r} is no address of this machine. Try 127.0.0.1 or 0.0.0.0."
                )
        raise StartupError(problem) from None


async def accept_all(
    listener: socket.socket, new_protocol: Callable[[], asyncio.Protocol], tasks: Tasks
) -> None:
    """In place of `create_server`, which on uvloop takes one a tick and so starves a crowd."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)

    async def adopt(connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(new_protocol, connection)
        except OSError:
            connection.close()

    warned_at = -math.inf
    while True:
        try:
            tasks.start(adopt((await loop.sock_accept(listener))[0]))
            with contextlib.suppress(BlockingIOError):
                for _ in range(_ACCEPTS_A_TICK):
                    tasks.start(adopt(listener.accept()[0]))
        except ConnectionError:
            pass  # the caller gave up while in the queue
        except OSError as error:
            if loop.time() - warned_at > 60:
                warned_at = loop.time()
                log.warning("can't accept connections", extra={"cause": error.strerror})
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.sleep(0)
