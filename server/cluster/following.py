"""Which of this node's sessions follow which fight, and on which node that is."""

import asyncio
from collections.abc import Mapping

from ..fights.live_fight import view_of
from ..fights.runner import LocalRunner
from ..fights.running import result_of
from ..sessions.session import Pending
from ..store.fights import FightStore
from . import notes
from .fight_host import FightHost
from .post import NodeGoneError, Post
from .visitor import Following, Visitor

_RETRY_SECONDS = 0.05


class Followers:
    """What has to wait for another node comes back as a coroutine."""

    def __init__(
        self,
        visitors: Mapping[int, Visitor],
        post: Post,
        host: FightHost,
        runner: LocalRunner,
        store: FightStore,
    ) -> None:
        self._visitors = visitors
        self._post = post
        self._host = host
        self._runner = runner
        self._store = store
        self._by_fight: dict[str, dict[Visitor, None]] = {}
        post.on(notes.Show, self._show)
        post.on(notes.Ended, lambda _, note: self._note_ended(note.fight))
        post.gone.listen(self._note_gone)
        runner.ended.listen(lambda ending: self._note_ended(ending.fight))

    def follow(self, visitor: Visitor, note: notes.Follow) -> Pending:
        fight, session, before = note.fight, visitor.session, visitor.following.get(note.fight)
        if not note.again and (before is None or before.node == note.node):
            return None
        following = visitor.following[fight] = Following(note.node, note.against_bot)
        following.resigned = before is not None and before.resigned
        self._by_fight.setdefault(fight, {})[visitor] = None
        visitor.stranded -= {fight}
        arrival = notes.Arrive(fight, visitor.number, note.player, session.address)
        if note.node == self._post.own and self._host.arrive(arrival, session):
            return self._resign_again(visitor, fight, following)
        return self._arrive(visitor, arrival, following, note.leader)

    def unfollow(self, visitor: Visitor, fight: str) -> None:
        if (following := self._drop(visitor, fight)) and following.node:
            if following.node == self._post.own:
                self._runner.leave(fight, visitor.session)
            else:
                self._post.send(following.node, notes.Leave(fight, visitor.number))

    def see_out(self, visitor: Visitor, fight: str) -> Pending:
        """The leader has heard that the fight is over. Make sure that the visitor has too."""
        if visitor.last_ended == fight:
            visitor.last_ended = None
        return self._see_out(visitor, fight) if fight in visitor.following else None

    def act(self, visitor: Visitor, fight: str, thrown: notes.Thrown | None) -> Following | None:
        """A throw or a resignation. None if where the fight runs is not known here."""
        player, following = visitor.session.player, visitor.following.get(fight)
        if following is None or following.node is None:
            return None
        following.resigned |= thrown is None
        if following.node == self._post.own:
            self._host.act(fight, player, thrown)
        else:
            visitor.acted_on = following.node
            self._post.send(following.node, notes.Act(fight, visitor.number, player, thrown))
        return following

    async def _arrive(
        self, visitor: Visitor, arrival: notes.Arrive, following: Following, leader: int
    ) -> None:
        fight = arrival.fight
        while (node := following.node) and not visitor.session.ended:
            if node == self._post.own:
                greeted = self._host.arrive(arrival, visitor.session)
            else:
                try:
                    greeted = (await self._post.ask(node, arrival, notes.Arrived)).greeted
                except NodeGoneError:
                    following.node = None
                    return
            if greeted:
                self._resign_again(visitor, fight, following)
            if greeted or await self._show_if_finished(visitor, fight):
                return
            if self._post.is_gone(leader):  # the next one will say where the fight is
                following.node = None
                return
            await asyncio.sleep(_RETRY_SECONDS)  # the leader's word to that node is late

    def _resign_again(self, visitor: Visitor, fight: str, following: Following) -> None:
        if following.resigned and following.node:
            act = notes.Act(fight, None, visitor.session.player, None)
            self._post.send(following.node, act)

    async def _see_out(self, visitor: Visitor, fight: str) -> None:
        if (following := visitor.following.get(fight)) and following.node:
            following.over = asyncio.Event()
            await following.over.wait()
        if fight in visitor.following:
            await self._show_if_finished(visitor, fight)
            self._drop(visitor, fight)

    async def _show_if_finished(self, visitor: Visitor, fight: str) -> bool:
        if kept := await self._store.transcript_patiently(fight):
            self._drop(visitor, fight)
            visitor.last_ended = fight
            visitor.session.reply(view_of(kept))
            visitor.session.reply(result_of(kept))
        return kept is not None

    def _show(self, _node: int, note: notes.Show) -> None:
        for number in note.sessions:
            if visitor := self._visitors.get(number):
                visitor.session.send(note.message)

    def _note_ended(self, fight: str) -> None:
        for visitor in [*self._by_fight.get(fight, ())]:
            self._drop(visitor, fight)
            visitor.last_ended = fight

    def _note_gone(self, node: int) -> None:
        for fight, visitors in self._by_fight.items():
            for visitor in visitors:
                if (following := visitor.following[fight]).node == node:
                    following.node = None
                    visitor.stranded |= {fight}
                    if following.over:
                        following.over.set()

    def _drop(self, visitor: Visitor, fight: str) -> Following | None:
        if following := visitor.following.pop(fight, None):
            del self._by_fight[fight][visitor]
            if not self._by_fight[fight]:
                del self._by_fight[fight]
            if following.over:
                following.over.set()
        return following
