"""Wires a lobby, near or far, to the full-screen game or to plain mode."""

import contextlib
import os
import sys

from ..client import wording
from ..client.address import Address
from ..client.identity import TokenFile
from ..client.opening import Opening
from ..client.sign_in import Login, sign_in
from ..client.terminal.lines import InputLines
from ..client.terminal.plain import PlainGame
from ..game.scoring import Format
from .player_options import say, warn


def has_terminal() -> bool:
    streams = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return streams and os.environ.get("TERM") != "dumb"


async def play_at(
    address: Address | None, login: Login, format_: Format, opening: Opening | None, *, plain: bool
) -> None:
    """With no address, plays offline."""
    place = address and address.url
    notes: list[str] = []
    note = warn if plain else notes.append
    async with contextlib.AsyncExitStack() as stack:
        if address:
            login = await sign_in(address.url, login, TokenFile.of(address.server), note)
        else:
            from ..bots.registry import FALLBACK
            from .offline import private_lobby

            address, login = await stack.enter_async_context(private_lobby(login, note))
            if plain:
                opening = opening or Opening("bot", format_, FALLBACK)
        client = await stack.enter_async_context(login.client(address.url))
        if plain:
            lines = InputLines(sys.stdin.fileno() if sys.stdin else None)
            opening = opening or Opening("open", format_)
            await PlainGame(client, opening, lines.read, say, online=bool(place)).run()
            return

        from ..client.terminal.full_screen import FullScreenGame
        from ..client.terminal.state import GameState, fetch_bots

        bots = await fetch_bots(address, login.password)
        game = FullScreenGame(GameState(client, place, bots, format_), opening, notes)
        await game.run_async()
        if game.failure:
            raise game.failure
        if game.return_code:
            sys.exit(game.return_code)
        if (fight := client.fight) and fight.result:
            say(wording.result(fight, fight.result))
