"""index.html, with the preview of the link that led to it."""

import asyncio
import logging

from websockets.http11 import Response

from ..community import Community
from ..errors import RefusalError
from ..languages import Language
from ..sessions import prices
from ..sessions.limits import RateLimits
from ..sharing import Shared, Sharing
from .caller import reached_at
from .lobby_routes import Desk
from .page import Index, PageFile, language_of, respond_in_language
from .previews import Preview
from .requests import HttpRequest

log = logging.getLogger(__name__)

# A person who followed the link is waiting too, and has no use for the preview.
LOOKUP_SECONDS = 0.25
PAGES_KEPT = 64


class FrontPage:
    """It refuses nobody: past its allowance, an address gets the page without a preview."""

    def __init__(
        self, sharing: Sharing, desk: Desk, community: Community, limits: RateLimits
    ) -> None:
        self._sharing = sharing
        self._desk = desk
        self._title = community.title
        self._languages = community.languages
        self._limits = limits
        # By language and tags, the least recently used first.
        self._kept: dict[tuple[str, str], PageFile] = {}

    async def respond(self, index: Index, request: HttpRequest, address: str) -> Response:
        language = language_of(request.headers, self._languages)
        try:
            tags = await self._tags(request, language, address)
            key = (language.tag, tags)
            if (file := self._kept.pop(key, None)) is None:
                self._limits.work.spend(address, prices.NEW_PAGE)
                file = index.with_preview(*key)
        except RefusalError:
            return index.respond(request.headers)
        self._kept[key] = file
        if len(self._kept) > PAGES_KEPT:
            del self._kept[next(iter(self._kept))]
        return respond_in_language(file, request.headers)

    async def _tags(self, request: HttpRequest, language: Language, address: str) -> str:
        preview = None
        if shared := self._sharing.read(request.query):
            self._limits.work.spend(address, prices.PREVIEW)
            language = self._languages.find(shared.language) if shared.language else language
            preview = await self._look_up(shared, language)
        site = self._title or language.say("app.name")
        if preview is None:
            preview = Preview("lobby", site, (language.say("app.description"),))
        elif self._title:  # some apps don't show the site's name
            preview = preview._replace(details=(*preview.details, self._title))
        return preview.as_tags(self._sharing.sharer(reached_at(request.headers), None).page, site)

    async def _look_up(self, shared: Shared, language: Language) -> Preview | None:
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                return await self._desk.preview(shared, language)
        except (TimeoutError, RefusalError):
            pass
        except Exception:
            log.exception("a preview failed")
        return None
