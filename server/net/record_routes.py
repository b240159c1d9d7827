"""The JSON routes that need only what is stored."""

from urllib.parse import parse_qs

from ...bots.analysis.tells import read_tells
from ...bots.registry import ROSTER
from ..errors import RefusalError
from ..ids import hash_token
from ..sessions.limits import RateLimits
from ..store.players import PlayerStore
from ..store.standings import Json
from ..store.store import Store
from ..turns import Turns
from .caller import header
from .requests import HttpRequest

_BOTS = [
    {
        "name": bot.name,
        "description": bot.description,
        "difficulty": bot.difficulty,
        "key": bot.description.key,
        "args": bot.description.args,
        "title": bot.title,
        "title_key": bot.title.key,
    }
    for bot in ROSTER.values()
]


async def caller_of(request: HttpRequest, players: PlayerStore) -> str | None:
    token = header(request.headers, "Throwdown-Token")
    row = await players.by_token(hash_token(token)) if token else None
    return row.id if row and not row.banned else None


class RecordRoutes:
    def __init__(self, store: Store, limits: RateLimits) -> None:
        self._store = store
        self._limits = limits
        # A report replays every bot.
        self._reporting = Turns(in_all=1)

    async def answer(self, path: list[str], request: HttpRequest, address: str) -> object | None:
        """`path` is what follows /api/. None if it is not one of these. Raises RefusalError."""
        players = self._store.players
        match path:
            case ["bots"]:
                return {"bots": _BOTS}
            case ["tells"]:
                return await self._tells(await caller_of(request, players), address)
            case ["leaderboard"]:
                async with self._limits.reading.take(address):
                    return await self._leaderboard(await caller_of(request, players))
            case ["players", player, "fights"]:
                async with self._limits.reading.take(address):
                    own = await caller_of(request, players) == player
                    history = await self._store.standings.history(player, _before(request), own=own)
                if history is None:
                    raise RefusalError("not_found.player")
                return history
            case _:
                return None

    async def _leaderboard(self, caller: str | None) -> Json:
        standings = self._store.standings
        return {
            "players": await standings.leaders(programs=False),
            "total": await standings.count_rated(programs=False),
            "programs": await standings.leaders(programs=True),
            "programs_total": await standings.count_rated(programs=True),
            "you": caller and await standings.place_of(caller),
            "bots": await standings.bot_records(ROSTER),
        }

    async def _tells(self, player: str | None, address: str) -> object:
        if player is None:
            raise RefusalError("bad_token.report")
        self._limits.reports.spend(player)
        self._limits.reports_here.spend(address)
        async with self._reporting.take(address):
            return await read_tells(await self._store.fights.recent_rounds(player))


def _before(request: HttpRequest) -> int | None:
    for value in parse_qs(request.query).get("before", ()):
        if not (value.isascii() and value.isdigit() and len(value) < 18):
            raise RefusalError("bad_message.before")
        return int(value)
    return None
