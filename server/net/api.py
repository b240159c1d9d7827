"""The JSON routes."""

from urllib.parse import parse_qs

from ...bots.analysis.tells import read_tells
from ...bots.registry import ROSTER
from ..errors import RefusalError
from ..fights.fights import Fights
from ..ids import is_id, read_invite_code
from ..languages import Languages
from ..lobby.hands import Hand
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..players.ratings import Skill
from ..sessions.challenging import Challenging
from ..sessions.limits import RateLimits
from ..sharing import Kind, Sharer, Sharing
from ..store.fights import FightStore
from ..store.standings import Json, Standings
from ..turns import Turns
from .caller import header, reached_at
from .page import wanted_languages
from .requests import HttpRequest
from .solo_routes import SoloRoutes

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


class JsonRoutes:
    def __init__(
        self,
        standings: Standings,
        past_fights: FightStore,
        accounts: Accounts,
        online: OnlinePlayers,
        fights: Fights,
        challenging: Challenging,
        solo: SoloRoutes,
        sharing: Sharing,
        languages: Languages,
        limits: RateLimits,
    ) -> None:
        self._standings = standings
        self._past_fights = past_fights
        self._accounts = accounts
        self._online = online
        self._fights = fights
        self._challenging = challenging
        self._solo = solo
        self._sharing = sharing
        self._languages = languages
        self._limits = limits
        # Seating a bot reads through the same connection, and must not queue behind one address.
        self._reading = Turns()
        # A report replays every bot.
        self._reporting = Turns(in_all=1)

    async def answer(self, path: list[str], request: HttpRequest, address: str) -> object:
        """`path` is what follows /api/. Raises RefusalError."""
        match path:
            case ["bots"]:
                return {"bots": _BOTS}
            case ["fights", fight]:
                caller = await self._caller(request)
                async with self._limits.sending_history(address) as count:
                    transcript = await self._fights.transcript(fight, caller)
                    count(len(transcript.history))
                return transcript
            case ["tells"]:
                return await self._tells(await self._caller(request), address)
            case _:
                async with self._reading.take(address):
                    return await self._look_up(path, request, address)

    async def _look_up(self, path: list[str], request: HttpRequest, address: str) -> Json:
        match path:
            case ["invites", code]:
                return await self._invite(code, address)
            case ["fights", fight, "link"]:
                if not is_id(fight):
                    raise RefusalError("not_found.fight")
                sharer = self._sharer(await self._caller(request), request)
                return {"link": sharer.link(Kind.FIGHT, fight)}
            case ["hands"]:
                caller = await self._caller(request)
                return await self._solo.hands(caller, self._sharer(caller, request))
            case ["daily"]:
                caller = await self._caller(request)
                return await self._solo.daily(caller, self._sharer(caller, request))
            case ["ladder"]:
                return await self._solo.ladder(await self._caller(request))
            case ["leaderboard"]:
                return await self._leaderboard(await self._caller(request))
            case ["me"]:
                if (caller := await self._caller(request)) is None:
                    raise RefusalError("bad_token")
                return await self._profile(caller)
            case ["players", player]:
                return await self._profile(player)
            case ["players", player, "fights"]:
                own = await self._caller(request) == player
                return _found(await self._standings.history(player, _before(request), own=own))
            case _:
                raise RefusalError("not_found.page")

    async def _profile(self, player: str) -> Json:
        profile = _found(await self._standings.profile(player))
        return profile | {"online": player in self._online, "starting_rating": Skill().rating}

    async def _invite(self, code: str, address: str) -> Json:
        try:
            invite = self._challenging.find(code, address)
        except RefusalError as error:
            if error.code != "not_found":
                raise
            raise await self._why_no_invite(code) from None
        terms: Json = {"challenge": invite.id, "by": invite.by, "format": invite.format}
        if isinstance(invite, Hand):
            return terms | {"held": False, "hand": True, "casual": False}
        if invite.kind != "invite":
            raise RefusalError("not_found.page")
        return terms | {"held": invite.holder is not None, "hand": False, "casual": invite.casual}

    async def _why_no_invite(self, code: str) -> RefusalError:
        if (used := await self._past_fights.begun_by_invite(read_invite_code(code))) is None:
            return RefusalError("not_found.invite")
        return RefusalError("not_found.invite_used", fight=used.fight)

    async def _leaderboard(self, caller: str | None) -> Json:
        standings = self._standings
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
            return await read_tells(await self._past_fights.recent_rounds(player))

    def _sharer(self, player: str | None, request: HttpRequest) -> Sharer:
        """A player's own client knows the page's address better than a proxy's headers do."""
        connections = self._online.connections(player) if player else ()
        known = connections[-1].sharer if connections else None
        sharer = known or self._sharing.sharer(reached_at(request.headers), None)
        wanted = wanted_languages(request.headers)
        return sharer._replace(language=self._languages.find(wanted).tag) if wanted else sharer

    async def _caller(self, request: HttpRequest) -> str | None:
        token = header(request.headers, "Throwdown-Token")
        row = await self._accounts.by_token(token) if token else None
        return row.id if row and not row.banned else None


def _before(request: HttpRequest) -> int | None:
    for value in parse_qs(request.query).get("before", ()):
        if not (value.isascii() and value.isdigit() and len(value) < 18):
            raise RefusalError("bad_message.before")
        return int(value)
    return None


def _found(profile: Json | None) -> Json:
    if profile is None:
        raise RefusalError("not_found.player")
    return profile
