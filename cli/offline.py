"""The private lobby that `throwdown play` runs when it is given no address."""

import contextlib
import secrets
import tempfile
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from pathlib import Path

from platformdirs import user_data_path

from ..client.address import Address, parse_address
from ..client.identity import TokenFile
from ..client.sign_in import Login, leave_old_fight, sign_in
from ..server.app import open_server
from ..server.errors import DatabaseInUseError
from ..server.settings import Settings


@contextlib.asynccontextmanager
async def private_lobby(
    login: Login, warn: Callable[[str], None]
) -> AsyncGenerator[tuple[Address, Login]]:
    """Gives its address, and the login of a player who is free, or in a daily try."""
    # Other users of this machine can reach a loopback port.
    password = secrets.token_urlsafe()
    db = user_data_path("throwdown", appauthor=False) / "offline.db"
    saved = TokenFile.of("offline")
    async with contextlib.AsyncExitStack() as stack:
        try:
            links = await stack.enter_async_context(open_server(Settings.private(db, password)))
        except DatabaseInUseError:
            warn("Another offline game is running, so this one's results will not be kept.")
            db, saved = Path(stack.enter_context(tempfile.TemporaryDirectory())) / db.name, None
            links = await stack.enter_async_context(open_server(Settings.private(db, password)))
        login = await sign_in(links.local, replace(login, password=password), saved, warn)
        async with login.client(links.local) as client:
            await leave_old_fight(client)
        yield parse_address(links.local), login
