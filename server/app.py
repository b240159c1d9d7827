"""A whole server on one port, from start to stop."""

import asyncio
import errno
import socket
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import NamedTuple

from .errors import StartupError
from .links import Links
from .net.gateway import Gateway
from .services import open_services
from .settings import Settings

# Room for a full lobby coming back at once after a restart.
_BACKLOG = 4096


class Server(NamedTuple):
    links: Links

    @property
    def url(self) -> str:
        return self.links.local


@asynccontextmanager
async def open_server(settings: Settings) -> AsyncGenerator[Server]:
    """Raises StartupError. The port is taken first, so that failing to get it changes nothing."""
    with _listen(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        links = Links(host, port, settings.public_url, settings.in_container)
        async with open_services(settings) as services:
            gateway = Gateway(services, links)
            loop = asyncio.get_running_loop()
            server = await loop.create_server(
                gateway.new_connection, sock=listener, backlog=_BACKLOG
            )
            try:
                yield Server(links)
            finally:
                server.close()
                await gateway.close()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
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
