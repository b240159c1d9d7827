"""This node's sessions: a throw goes to its fight's node, and every other request to the leader."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable
from contextlib import suppress
from itertools import count

from ...game.protocol.messages import Pong
from ...game.protocol.party_requests import WatchParty
from ...game.protocol.requests import Hello, Ping, Request, Resign, Throw, WatchLobby, write_request
from ..assembly import Server
from ..sessions import prices
from ..sessions.session import Dispatching, Pending, Session
from ..wire import encode
from . import notes
from .fight_host import FightHost
from .following import Followers
from .post import NodeGoneError, Post
from .roster import Roster
from .visitor import Visitor

_SUBSCRIPTIONS = (WatchLobby, WatchParty)


class Relay(Dispatching):
    """`is_served` is whether the present leader has taken this node's sessions on."""

    def __init__(self, server: Server, post: Post, roster: Roster) -> None:
        self.refusals = Counter[str]()
        self.is_served = self.was_ever_served = False
        self.host = FightHost(server.runner, post, roster, self.refusals)
        self._server = server
        self._post = post
        self._roster = roster
        self._loop = asyncio.get_running_loop()
        self._numbers = count(1)
        self._by_session: dict[Session, Visitor] = {}
        self._visitors: dict[int, Visitor] = {}
        self._followers = Followers(
            self._visitors, post, self.host, server.runner, server.store.fights
        )
        post.on(notes.Ready, self._note_ready)
        post.on(notes.Say, self._say)
        for kind in notes.ForSession.__subclasses__():
            post.on(kind, self._take)
        roster.led.listen(self._attach)

    def handle(self, session: Session, request: Request) -> Pending:
        if not self._roster.may_act():
            return None  # the socket is about to close
        if (visitor := self._by_session.get(session)) is None:
            visitor = Visitor(next(self._numbers), session)
            self._by_session[session] = self._visitors[visitor.number] = visitor
        if session.player and isinstance(request, Throw | Resign):
            return self._act(visitor, request)
        if isinstance(request, Ping):
            return self._pong(visitor)
        visitor.unanswered = self._ask(visitor, request, awaited=True)
        visitor.subscribing = type(request) if isinstance(request, _SUBSCRIPTIONS) else None
        visitor.done = self._loop.create_future()
        return self._until_done(visitor, request, visitor.done)

    def on_end(self, session: Session) -> None:
        if visitor := self._by_session.pop(session, None):
            del self._visitors[visitor.number]
            for fight in [*visitor.following]:
                self._followers.unfollow(visitor, fight)
            self._post.send(self._roster.leader, notes.Gone(visitor.number))
            self._finish(visitor, notes.Done(visitor.number, None, None))

    def _act(self, visitor: Visitor, request: Throw | Resign) -> None:
        thrown = notes.Thrown(request.round, request.move) if isinstance(request, Throw) else None
        if thrown and request.fight in visitor.stranded:
            return  # The round will restart with new seals, and this was made against the old.
        if (following := self._followers.act(visitor, request.fight, thrown)) is None:
            visitor.acted_on = self._roster.leader
            self._ask(visitor, request, awaited=False)
        elif following.against_bot:
            self._server.limits.message_pace.count(visitor.session.address, prices.BOTS_MOVE)

    def _pong(self, visitor: Visitor) -> Pending:
        """It comes after all that is already on its way, a refusal of a throw included."""
        node, visitor.acted_on = visitor.acted_on, None
        pong = notes.Say(encode(Pong()), [visitor.number])

        async def after_flush(node: int) -> None:
            with suppress(NodeGoneError):
                await self._post.ask(node, notes.Flush(), notes.Flush)
            self._say(node, pong)

        return after_flush(node) if node else self._say(self._post.own, pong)

    def _ask(self, visitor: Visitor, request: Request, *, awaited: bool) -> notes.Relayed:
        session, peer = visitor.session, visitor.session.peer
        room = (peer.has_room(fighting=False), peer.has_room(fighting=True))
        origin = (session.address, session.reached_at, room)
        ask = notes.Relayed(
            visitor.number, write_request(request), *origin, visitor.last_ended, awaited
        )
        self._post.send(self._roster.leader, ask)
        return ask

    async def _until_done(
        self, visitor: Visitor, request: Request, done: Awaitable[notes.Done]
    ) -> None:
        if refusal := (await done).refusal:
            error, leads = refusal.as_error(), self._roster.leader == self._post.own
            if isinstance(request, Hello) and error.code == "bad_name" and not leads:
                # The leader has counted it, but a socket is paced by its own node.
                self._server.limits.message_pace.count(visitor.session.address, prices.REFUSED_NAME)
            raise error

    def _attach(self, leader: int) -> None:
        """A request that the last leader left unanswered is made again, as a client would."""
        self.is_served, now = False, self._server.clock.time()
        visitors = self._visitors.values()
        visits = [each.as_visit(each.identity, now) for each in visitors if each.identity]
        fights = [pairing.fight for pairing, _ in self._server.runner.newest_first()]
        self._post.send(leader, notes.Attach(visits, fights))
        for visitor in visitors:
            if visitor.unanswered:
                self._post.send(leader, visitor.unanswered)

    def _note_ready(self, _leader: int, _: notes.Ready) -> None:
        self.is_served = self.was_ever_served = True

    def _say(self, _leader: int, note: notes.Say) -> None:
        for number in note.sessions:
            if visitor := self._visitors.get(number):
                if visitor.backlog is None:
                    visitor.session.send(note.message)
                else:
                    visitor.backlog.append(note)

    def _take(self, _leader: int, note: notes.ForSession) -> None:
        if (visitor := self._visitors.get(note.session)) is None:
            return
        if isinstance(note, notes.Done):  # ahead of its turn, for the sake of the next leader
            visitor.note_answer(note)
        if visitor.backlog is not None:
            visitor.backlog.append(note)
        elif pending := self._carry_out(visitor, note):
            visitor.backlog = deque()
            task = self._server.tasks.start(self._work_off(visitor, pending, visitor.backlog))
            task.add_done_callback(lambda _: pending.close())

    async def _work_off(
        self, visitor: Visitor, pending: Pending, backlog: deque[notes.ForSession | notes.Say]
    ) -> None:
        while pending or (backlog and not visitor.session.ended):
            if pending:
                await pending
            ended = visitor.session.ended
            pending = self._carry_out(visitor, backlog.popleft()) if backlog and not ended else None
        visitor.backlog = None

    def _carry_out(self, visitor: Visitor, note: notes.ForSession | notes.Say) -> Pending:
        session = visitor.session
        match note:
            case notes.Follow():
                return self._followers.follow(visitor, note)
            case notes.Finished():
                return self._followers.see_out(visitor, note.fight)
            case notes.Unfollow():
                self._followers.unfollow(visitor, note.fight)
            case notes.Done():
                self._finish(visitor, note)
            case notes.Say():
                session.send(note.message)
            case notes.Keep():
                visitor.waiting = (
                    (note.waiting, self._server.clock.time()) if note.waiting else None
                )
            case notes.Admit():
                session.peer.admit(fighting=note.fighting)
            case notes.Close():
                session.end()
                session.peer.close(note.reason)
            case _:
                pass
        return None

    def _finish(self, visitor: Visitor, done: notes.Done) -> None:
        if identity := done.identity:
            visitor.session.player, visitor.session.is_screen = identity.player, identity.is_screen
        awaited, visitor.done = visitor.done, None
        if awaited and not awaited.done():
            awaited.set_result(done)
