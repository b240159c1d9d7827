"""HTTP's questions for the lobby, passed to whichever node leads."""

import asyncio
from contextlib import suppress

from websockets.http11 import Response

from ..errors import RefusalError
from ..languages import Language
from ..net.lobby_routes import Desk
from ..net.previews import Preview
from ..net.requests import HttpRequest
from ..net.responses import respond
from ..sharing import Shared
from . import notes
from .post import Answer, NodeGoneError, Post
from .roster import LEASE_SECONDS, RENEW_SECONDS, Roster

# Long enough for another to take over.
_PATIENCE_SECONDS = 3 * LEASE_SECONDS


class FarDesk(Desk):
    def __init__(self, post: Post, roster: Roster) -> None:
        self._post = post
        self._roster = roster

    async def answer(self, path: list[str], request: HttpRequest, address: str) -> Response:
        fetch = notes.Fetch(path, request.query, [*request.headers.raw_items()], address)
        fetched = await self._ask(fetch, notes.Fetched)
        if fetched.refusal:
            raise fetched.refusal.as_error()
        return respond(fetched.body, fetched.content_type)

    async def preview(self, shared: Shared, language: Language) -> Preview | None:
        return (await self._ask(notes.LookUp(shared, language.tag), notes.LookedUp)).preview

    async def _ask(self, question: notes.Note, expected: type[Answer]) -> Answer:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while self._roster.has_broker:
                    with suppress(NodeGoneError):
                        return await self._post.ask(self._roster.leader, question, expected)
                    await asyncio.sleep(RENEW_SECONDS)
        raise RefusalError("unavailable.cluster")
