"""The lobby, on the one node that leads, serving the sessions of all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from websockets.datastructures import Headers

from ...game.protocol.messages import SignOutReason
from ...game.protocol.requests import parse_request
from ..assembly import LobbyParts, Server
from ..errors import RefusalError
from ..net.requests import HttpRequest
from ..sessions.inbox import as_refusal
from ..store.players import PlayerRow
from . import notes
from .far_session import FarPeer, FarSession
from .post import Post
from .spread_runner import SpreadRunner
from .waiting import WaitingCopies

log = logging.getLogger(__name__)

# Takes the type of a request, and its error if it had one.
_Answer = Callable[[str | None, Exception | None], None]


class Leader:
    """Every node has one, since others may learn before it does that it leads.

    Their notes wait here until `take_over` has rebuilt the lobby.
    """

    _lobby: LobbyParts
    _runner: SpreadRunner

    def __init__(self, server: Server, post: Post) -> None:
        self._server = server
        self._post = post
        self._attached: dict[int, notes.Attach] = {}
        self._news = asyncio.Event()
        self._ready = asyncio.Event()
        self._early: list[tuple[int, Callable[[], None]]] = []
        self._sessions: dict[int, dict[int, FarSession]] = {}
        post.on(notes.Attach, self._note_attached)
        post.on(notes.Relayed, self._when_ready(self._ask))
        post.on(notes.Gone, self._when_ready(self._end))
        post.on(notes.Over, self._when_ready(self._note_over))
        post.on(notes.Scores, self._when_ready(self._note_scores))
        post.answer(notes.Fetch, self._fetch)
        post.answer(notes.LookUp, self._look_up)
        post.gone.listen(self._note_gone)

    async def take_over(self) -> None:
        """A stored fight that no node says it runs has none, so all must have spoken first."""
        server, post = self._server, self._post
        while not self._attached.keys() >= {*post.nodes}:
            self._news.clear()
            await self._news.wait()
        running = {fight: node for node, each in self._attached.items() for fight in each.fights}
        self._runner = SpreadRunner(post, server.runner, server.store.fights, server.tasks, running)
        self._lobby = LobbyParts(server, self._runner)
        copies = WaitingCopies(self._lobby)
        await self._lobby.restore()
        players = (visit.identity.player for _, visit in self._visits())
        rows = await server.store.players.by_ids(filter(None, players))
        for node, visit in self._visits():
            self._runner.followed = visit.fights
            self._attach(node, visit, rows)
        self._runner.followed = ()
        copies.restore(copy for _, visit in self._visits() for copy in visit.waiting)
        server.tasks.start(self._runner.place_the_unfollowed())
        self._ready.set()
        for node in self._attached:
            post.send(node, notes.Ready())
        for node, handle in self._early:
            if not post.is_gone(node):
                handle()
        self._attached, self._early = {}, []
        log.info("this node leads", extra={"node": post.own, "players": len(self._lobby.online)})

    def _when_ready(self, handler: Callable[[int, Any], None]) -> Callable[[int, Any], None]:
        def handle(node: int, note: notes.Note) -> None:
            if self._ready.is_set():
                handler(node, note)
            else:
                self._early.append((node, partial(handler, node, note)))

        return handle

    def _note_attached(self, node: int, note: notes.Attach) -> None:
        if self._ready.is_set():  # it is new, so it brings nothing
            self._post.send(node, notes.Ready())
        else:
            self._attached[node] = note
            self._news.set()

    def _note_gone(self, node: int) -> None:
        self._attached.pop(node, None)
        self._news.set()
        for session in self._sessions.pop(node, {}).values():
            session.end()

    def _note_over(self, _node: int, note: notes.Over) -> None:
        self._runner.note_ended(note.ending)

    def _note_scores(self, _node: int, note: notes.Scores) -> None:
        self._runner.note_progress(note.fights)

    def _visits(self) -> list[tuple[int, notes.Visit]]:
        return [(node, visit) for node, each in self._attached.items() for visit in each.visits]

    def _session(self, node: int, number: int, address: str, reached_at: str | None) -> FarSession:
        sessions = self._sessions.setdefault(node, {})
        if (session := sessions.get(number)) is None:
            peer, on_end = FarPeer(self._post, node, number), self._lobby.dispatcher.on_end
            session = sessions[number] = FarSession(peer, address, reached_at, on_end)
        return session

    def _end(self, node: int, note: notes.Gone) -> None:
        if session := self._sessions.get(node, {}).pop(note.session, None):
            session.end()

    def _attach(self, node: int, visit: notes.Visit, rows: Mapping[str, PlayerRow]) -> None:
        identity = visit.identity
        session = self._session(node, visit.session, visit.address, identity.reached_at)
        session.identity, session.waiting = identity, bool(visit.waiting)
        session.is_screen, session.away = identity.is_screen, identity.away
        if identity.player:
            row = rows.get(identity.player)
            if row is None or row.banned or row.token_hash.hex() != identity.token:
                session.sign_out(_why_out(row))
                return
            session.sharer = self._server.sharing.sharer(identity.reached_at, identity.language)
            session.player = row.id
            self._lobby.attendance.arrive(row, session)
        own = self._lobby.roll.fight_of(identity.player)
        for fight in visit.fights:
            if not self._lobby.fights.is_live(fight):
                session.far.tell(notes.Finished(visit.session, fight))
            elif not (own and own.fight == fight):
                with suppress(RefusalError):
                    self._lobby.watching.carry_on(session, fight)
        for request in visit.requests:
            self._carry_out(session, request, lambda _request, _error: None)

    def _ask(self, node: int, ask: notes.Relayed) -> None:
        session = self._session(node, ask.session, ask.address, ask.reached_at)
        session.far.room, answer = ask.room, partial(self._answer, session, ask.awaited)
        if over := self._runner.until_over(ask.after):
            self._server.tasks.start(self._carry_out_later(over, session, ask.request, answer))
        else:
            self._carry_out(session, ask.request, answer)

    async def _carry_out_later(
        self, over: asyncio.Event, session: FarSession, message: bytes, answer: _Answer
    ) -> None:
        await over.wait()
        self._carry_out(session, message, answer)

    def _carry_out(self, session: FarSession, message: bytes, answer: _Answer) -> None:
        if session.ended:
            return
        try:
            request = parse_request(message)
        except ValueError as error:  # from a node of a later release
            answer(None, RefusalError("bad_message", problem=str(error)))
            return
        done = partial(answer, request.type)
        try:
            pending = self._lobby.dispatcher.handle(session, request)
        except Exception as error:
            done(error)
            return
        if pending:
            task = self._server.tasks.start(_then(pending, done))
            task.add_done_callback(lambda _: pending.close())  # if a stop came before it began
        else:
            done(None)

    def _answer(
        self, session: FarSession, awaited: bool, request: str | None, error: Exception | None
    ) -> None:
        refusal = error and as_refusal(error, request)
        if awaited:
            identity = self._identity(session)
            news, session.identity = identity if identity != session.identity else None, identity
            session.far.tell(
                notes.Done(session.far.number, refusal and notes.Refusal.of(refusal), news)
            )
        elif refusal:
            session.reply(refusal.as_message(request))

    def _identity(self, session: FarSession) -> notes.Identity | None:
        if not (session.player or session.is_screen) or session.ended:
            return session.identity
        player, token, language = session.player, "", None
        if player:
            token, language = self._lobby.online[player].token_hash.hex(), session.sharer.language
        place = (session.away, session.reached_at, language)
        return notes.Identity(player, token, session.is_screen, *place)

    async def _fetch(self, _node: int, note: notes.Fetch) -> notes.Fetched:
        await self._ready.wait()
        request = HttpRequest("GET", "", note.query, Headers(note.headers), keep_alive=False)
        try:
            response = await self._lobby.desk.answer(note.path, request, note.address)
        except Exception as error:
            return notes.Fetched(notes.Refusal.of(as_refusal(error, note.path[0])))
        return notes.Fetched(None, response.headers["Content-Type"], bytes(response.body))

    async def _look_up(self, _node: int, note: notes.LookUp) -> notes.LookedUp:
        await self._ready.wait()
        language = self._server.community.languages.find(note.language)
        try:
            return notes.LookedUp(await self._lobby.desk.preview(note.shared, language))
        except RefusalError:
            return notes.LookedUp(None)


async def _then(pending: Awaitable[None], done: Callable[[Exception | None], None]) -> None:
    try:
        await pending
    except Exception as error:
        done(error)
    else:
        done(None)


def _why_out(row: PlayerRow | None) -> SignOutReason:
    return "deleted" if row is None else "banned" if row.banned else "token_replaced"
