"""Getting a player ready, before any game begins."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from ..game.protocol.messages import Account, FightEnded, FightJoined, Welcome
from .address import read_token
from .client import Client
from .errors import RefusedError, raise_if_failed
from .identity import TokenFile

_AGAIN = "You are not signed in yet, so try again."
_UNKNOWN = "This lobby no longer knows you: your account was deleted, or its token replaced."


@dataclass(frozen=True, slots=True)
class Login:
    """What the command line asked for. None leaves a thing as it is."""

    password: str | None = None
    token: str | None = None
    name: str | None = None
    bot: bool = False
    remember: bool | None = None
    forget: bool = False

    def client(self, url: str) -> Client:
        return Client(url, name=self.name, token=self.token, password=self.password, bot=self.bot)


async def sign_in(
    url: str,
    login: Login,
    saved: TokenFile | None,
    warn: Callable[[str], None],
    confirm: Callable[[str], Awaitable[bool]] | None = None,
) -> Login:
    """Settle the account on a connection of its own, and return the login that gets back in.

    `confirm` is asked before the user becomes someone else. With nobody to ask, they are told.
    """
    own = saved.read() if saved else None
    token = read_token(login.token) if login.token else own
    if login.token and token != own and confirm:
        async with replace(login, token=token).client(url) as client:
            name = client.player.name
        instead = ", in place of your player here" if own else ""
        if not await confirm(f"Sign in as {name}{instead}?"):
            raise RefusedError("declined", "You were not signed in.")
    try:
        token = await _settle(url, replace(login, token=token), saved, warn)
    except RefusedError as error:
        if error.code != "bad_token" or login.token:
            raise
        named = f" called {login.name}" if login.name else ""
        if confirm and not await confirm(f"{_UNKNOWN} Start again as a new player{named}?"):
            raise
        token = await _settle(url, login, saved, warn)
        warn("This lobby no longer knows your saved token, so you are a new player here.")
    return Login(login.password, token)


async def leave_old_fight(client: Client) -> None:
    """Resign the fight, if any, that the player was in on connecting. A daily try is kept."""
    async for event in client:
        raise_if_failed(event, "resign", if_dropped=_AGAIN)
        match event:
            case Welcome(fight=None) | FightEnded() | FightJoined(daily=str()):
                return
            case FightJoined():
                await client.resign()
            case _:
                pass


async def _settle(
    url: str, login: Login, saved: TokenFile | None, warn: Callable[[str], None]
) -> str:
    async with login.client(url) as client:
        if login.bot and not client.player.bot:
            raise RefusedError("not_a_bot", "That token is a person's. A bot needs its own.")
        if saved:
            try:
                saved.write(client.token)
            except OSError as error:
                warn(f"Your identity will not be kept. {saved.path}: {error.strerror}.")
        # A bot brings its name to every run, and must not undo the host's renaming.
        returning = login.token and not login.bot
        if returning and login.name is not None and login.name != client.player.name:
            await client.rename(login.name)
            await _confirmation(client)
        if login.remember is not None:
            await client.remember(login.remember)
            await _confirmation(client)
        if login.forget:
            await client.forget()
            await _confirmation(client)
        return client.token


async def _confirmation(client: Client) -> None:
    async for event in client:
        raise_if_failed(event, "rename", "remember", "forget", if_dropped=_AGAIN)
        if isinstance(event, Account):
            return
