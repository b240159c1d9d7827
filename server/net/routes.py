"""What each HTTP path answers."""

import asyncio
from pathlib import Path
from urllib.parse import parse_qs, unquote

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ...bots.analysis.tells import read_tells
from ...bots.registry import ROSTER
from ..errors import RefusedError
from ..ids import hash_token
from ..services import Services
from .caller import header, is_forwarded
from .page import read_page
from .responses import respond, respond_json

MAX_REPORTS_WAITING = 50

# Found by path, since the server may not import the client.
_PAGE_FOLDER = Path(__file__).parents[2] / "client" / "web"


class Routes:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._page = read_page(_PAGE_FOLDER)
        self._writing_report = asyncio.Lock()
        self._report_queue = asyncio.Semaphore(MAX_REPORTS_WAITING)

    async def answer(self, request: Request, address: str) -> Response:
        """Raises RefusedError."""
        target, _, query = request.path.partition("?")
        if file := self._page.get(target):
            return file.respond(request.headers)
        path = [unquote(part) for part in target.removeprefix("/").removesuffix("/").split("/")]
        if path == ["healthz"]:
            if fault := self._store.db.writer.fault:
                raise RefusedError("unavailable", f"Fights are waiting on the database: {fault}.")
            return respond(b"ok\n", "text/plain")
        if path[0] not in ("api", "metrics"):
            raise _no_such_page()
        self._services.limits.api_requests.spend(address)
        self._services.limits.check_password(_bearer(request.headers), address)
        if path == ["metrics"]:
            # A tunnel has no rules for paths, so this one is ours.
            if is_forwarded(request.headers) and not self._services.settings.password:
                raise RefusedError("not_found", "Metrics are not served through a proxy.")
            return respond(generate_latest(self._services.metrics.registry), CONTENT_TYPE_LATEST)
        return respond_json(await self._api(path, query, request.headers, address))

    async def _api(self, path: list[str], query: str, headers: Headers, address: str) -> object:
        standings, lobby = self._store.standings, self._services.lobby
        match path:
            case ["api", "fights", fight]:
                async with self._services.limits.sending_history(address) as count:
                    transcript = await lobby.fights.transcript(fight)
                    count(len(transcript.history))
                return transcript
            case ["api", "invites", code]:
                return self._invite(code, address)
            case ["api", "bots"]:
                fields = ("name", "description", "difficulty")
                return {"bots": [{f: getattr(bot, f) for f in fields} for bot in ROSTER.values()]}
            case ["api", "leaderboard"]:
                bots = await standings.bot_records(ROSTER)
                return {"players": await standings.leaders(), "bots": bots}
            case ["api", "players", player]:
                return {**_found(await standings.profile(player)), "online": player in lobby.online}
            case ["api", "players", player, "fights"]:
                own = await self._token_holder(headers) == player
                return _found(await standings.history(player, _before(query), own=own))
            case ["api", "tells"]:
                return await self._tells(await self._token_holder(headers), address)
            case _:
                raise _no_such_page()

    def _invite(self, code: str, address: str) -> object:
        invite = self._services.find_challenge(code, address)
        if invite.kind != "invite":
            raise _no_such_page()
        held = invite.holder is not None
        return {"challenge": invite.id, "by": invite.by.info, "format": invite.format, "held": held}

    async def _tells(self, player: str | None, address: str) -> object:
        if player is None:
            raise RefusedError("bad_token", "This report is private: it needs Throwdown-Token.")
        self._services.limits.reports.spend(player)
        self._services.limits.reports_here.spend(address)
        if self._report_queue.locked():
            raise RefusedError("rate_limited", "Many reports are being written. Try again soon.")
        # A report replays every bot, so they take turns and leave the loop to the fights.
        async with self._report_queue, self._writing_report:
            return await read_tells(await self._store.fights.recent_rounds(player))

    async def _token_holder(self, headers: Headers) -> str | None:
        token = header(headers, "Throwdown-Token")
        row = await self._store.players.by_token(hash_token(token)) if token else None
        return row.id if row and not row.banned else None


def _bearer(headers: Headers) -> str | None:
    scheme, _, password = (header(headers, "Authorization") or "").partition(" ")
    return unquote(password.strip()) if scheme.lower() == "bearer" else None


def _before(query: str) -> int | None:
    for value in parse_qs(query).get("before", ()):
        if not (value.isascii() and value.isdigit() and len(value) < 18):
            raise RefusedError("bad_message", "before should be the `next` of an earlier page.")
        return int(value)
    return None


def _found(profile: dict[str, object] | None) -> dict[str, object]:
    if profile is None:
        raise RefusedError(
            "not_found", "This lobby has no such player. They may have left for good."
        )
    return profile


def _no_such_page() -> RefusedError:
    return RefusedError("not_found", "Nothing is at this address. The game is at the lobby's root.")
