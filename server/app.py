"""A whole server on one port, from start to stop."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

from .links import Links
from .net.gateway import Gateway
from .net.listener import accept_all, listen
from .services import open_services
from .settings import Settings
from .tasks import Tasks


@asynccontextmanager
async def open_server(settings: Settings) -> AsyncGenerator[Links]:
    """Raises StartupError. The port is taken first, so that failing to get it changes nothing."""
    with listen(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        links = Links(host, port, settings.public_url, settings.in_container)
        async with open_services(settings) as services:
            gateway, accepting = Gateway(services, links), Tasks()
            accepting.start(accept_all(listener, gateway.new_connection, accepting))
            try:
                yield links
            finally:
                await accepting.cancel_all()
                await gateway.close()
