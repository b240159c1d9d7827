"""The routes that need what the lobby holds in memory."""

from typing import Protocol

from websockets.http11 import Response

from ..errors import RefusalError
from ..fights.fights import Fights
from ..ids import is_id, read_invite_code
from ..languages import Language, Languages
from ..lobby.hands import Hand
from ..players.online import OnlinePlayers
from ..players.ratings import Skill
from ..sessions.challenging import Challenging
from ..sessions.limits import RateLimits
from ..sharing import Kind, Shared, Sharer, Sharing
from ..store.standings import Json
from ..store.store import Store
from .caller import reached_at
from .page import wanted_languages
from .party_routes import PartyRoutes
from .previews import Preview, Previews
from .record_routes import caller_of
from .requests import HttpRequest
from .responses import respond_json
from .solo_routes import SoloRoutes


class Desk(Protocol):
    """What HTTP asks of the lobby, wherever that is."""

    async def answer(self, path: list[str], request: HttpRequest, address: str) -> Response:
        """`path` is what follows /api/. Raises RefusalError."""
        ...

    async def preview(self, shared: Shared, language: Language) -> Preview | None:
        """None if the thing is gone."""


class LobbyRoutes(Desk):
    def __init__(
        self,
        store: Store,
        online: OnlinePlayers,
        fights: Fights,
        challenging: Challenging,
        solo: SoloRoutes,
        parties: PartyRoutes,
        previews: Previews,
        sharing: Sharing,
        languages: Languages,
        limits: RateLimits,
    ) -> None:
        self._store = store
        self._online = online
        self._fights = fights
        self._challenging = challenging
        self._solo = solo
        self._parties = parties
        self._previews = previews
        self._sharing = sharing
        self._languages = languages
        self._limits = limits

    async def answer(self, path: list[str], request: HttpRequest, address: str) -> Response:
        match path:
            case ["parties" | "contests", *_]:
                return await self._parties.answer(path, address)
            case ["fights", fight]:
                caller = await self._caller(request)
                async with self._limits.sending_history(address) as count:
                    transcript = await self._fights.transcript(fight, caller)
                    count(len(transcript.history))
                return respond_json(transcript)
            case _:
                async with self._limits.reading.take(address):
                    return respond_json(await self._look_up(path, request, address))

    async def preview(self, shared: Shared, language: Language) -> Preview | None:
        return await self._previews.of(shared, language)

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
            case ["me"]:
                if (caller := await self._caller(request)) is None:
                    raise RefusalError("bad_token")
                return await self._profile(caller)
            case ["players", player]:
                return await self._profile(player)
            case _:
                raise RefusalError("not_found.page")

    async def _profile(self, player: str) -> Json:
        if (profile := await self._store.standings.profile(player)) is None:
            raise RefusalError("not_found.player")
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
        if (used := await self._store.fights.begun_by_invite(read_invite_code(code))) is None:
            return RefusalError("not_found.invite")
        return RefusalError("not_found.invite_used", fight=used.fight)

    def _sharer(self, player: str | None, request: HttpRequest) -> Sharer:
        """A player's own client knows the page's address better than a proxy's headers do."""
        connections = self._online.connections(player) if player else ()
        known = connections[-1].sharer if connections else None
        sharer = known or self._sharing.sharer(reached_at(request.headers), None)
        wanted = wanted_languages(request.headers)
        return sharer._replace(language=self._languages.find(wanted).tag) if wanted else sharer

    async def _caller(self, request: HttpRequest) -> str | None:
        return await caller_of(request, self._store.players)
