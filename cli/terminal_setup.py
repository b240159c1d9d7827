"""Wires a lobby, near or far, to the full-screen game or to plain mode."""

import contextlib
import os
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import replace

from ..client import Client, RefusedError, wording
from ..client.address import Address
from ..client.fetch import Api
from ..client.identity import TokenFile
from ..client.opening import Opening
from ..client.sign_in import Login, sign_in
from ..client.terminal.keys import latin_key
from ..client.terminal.lines import InputLines
from ..client.terminal.plain import PlainGame
from ..client.terminal.reports import ReportName, read_report
from ..client.terminal.solo_reports import SoloReportName, read_solo_report
from ..client.terminal.solo_wording import TRY_KEPT
from ..game.scoring import Format
from .player_options import say, warn
from .solo import settle_opening


def has_terminal() -> bool:
    streams = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return streams and os.environ.get("TERM") != "dumb"


async def play_at(
    address: Address | None,
    login: Login,
    format_: Format,
    opening: Opening | None,
    *,
    casual: bool,
    plain: bool,
) -> None:
    """With no address, plays offline."""
    if plain:
        await _play_plainly(address, login, opening or _by_default(address, format_, casual))
        return
    from ..client.terminal.endings import run_to_the_end
    from ..client.terminal.full_screen import FullScreenGame
    from ..client.terminal.roster import fetch_bots
    from ..client.terminal.state import GameState

    notes: list[str] = []
    async with _signed_in(address, login, notes.append) as (lobby, login):
        while True:
            async with login.client(lobby.url) as client:
                api = Api(lobby, login.password, login.token)
                state = GameState(
                    client, api, address and address.url, await fetch_bots(api), format_
                )
                state.casual = casual
                opening = opening and await settle_opening(opening, client)
                game = FullScreenGame(state, opening, notes)
                await run_to_the_end(game)
            if game.failure:
                raise game.failure
            if game.return_code:
                sys.exit(game.return_code)
            if not state.next_token:
                _say_goodbye(client, online=bool(address))
                return
            notes, format_, casual, opening = [], state.format, state.casual, None
            try:
                login = await _sign_in_at(
                    lobby, replace(login, token=state.next_token), notes.append
                )
            except RefusedError as error:
                notes.append(str(error))


async def show_report(
    address: Address | None, login: Login, name: ReportName | SoloReportName
) -> None:
    async with _connected(address, login) as (client, api):
        if name in ("ranks", "record", "tells"):
            lines = await read_report(name, api, client.player)
        else:
            lines = await read_solo_report(name, client, api)
        for line in lines:
            say(line.text)


async def run_errand(
    address: Address, login: Login, errand: Callable[[Client], Awaitable[None]]
) -> None:
    async with _connected(address, login) as (client, _):
        await errand(client)


def _by_default(address: Address | None, format_: Format, casual: bool) -> Opening:
    if address:
        return Opening("open", format_, casual=casual)
    from ..bots.registry import FALLBACK

    return Opening("bot", format_, FALLBACK)


async def _play_plainly(address: Address | None, login: Login, asked: Opening) -> None:
    async with _connected(address, login) as (client, api):
        opening = await settle_opening(asked, client)
        if asked.kind == "daily" and opening.kind == "watch":
            for line in await read_solo_report("daily", client, api):
                say(line.text)
            raise RefusedError("busy", "You have had your try today.")
        lines = InputLines(sys.stdin.fileno() if sys.stdin else None)
        typed = bool(sys.stdin and sys.stdin.isatty())
        game = PlainGame(client, api, opening, lines.read, say, online=bool(address), typed=typed)
        await game.run()


@contextlib.asynccontextmanager
async def _connected(address: Address | None, login: Login) -> AsyncGenerator[tuple[Client, Api]]:
    async with (
        _signed_in(address, login, warn) as (lobby, login),
        login.client(lobby.url) as client,
    ):
        yield client, Api(lobby, login.password, login.token)


@contextlib.asynccontextmanager
async def _signed_in(
    address: Address | None, login: Login, note: Callable[[str], None]
) -> AsyncGenerator[tuple[Address, Login]]:
    if address:
        yield address, await _sign_in_at(address, login, note)
    else:
        from .offline import private_lobby

        async with private_lobby(login, note) as entrance:
            yield entrance


async def _sign_in_at(address: Address, login: Login, note: Callable[[str], None]) -> Login:
    confirm = _confirm if has_terminal() else None
    return await sign_in(address.url, login, TokenFile.of(address.server), note, confirm)


async def _confirm(question: str) -> bool:
    say(f"{question} Type y or n, then Enter.")
    answer = await InputLines(sys.stdin.fileno()).read()
    return answer is not None and latin_key(answer) in ("y", "yes")


def _say_goodbye(client: Client, *, online: bool) -> None:
    if client.contesting:
        say("You are still in the contest, which goes on. The same command takes you back.")
        return
    if not (fight := client.fight) or fight.contest:
        return
    if fight.result:
        for line in (*wording.aftermath(fight, fight.result), wording.result(fight, fight.result)):
            say(line)
    elif fight.daily:
        say(TRY_KEPT)
    elif online:
        say("Your fight goes on, and so does its clock. The same command takes you back.")
