"""Who has blocked whom. All are held in memory, since the lobby decides without waiting."""

from asyncio import Future
from collections.abc import Collection

from ...game.protocol.messages import PlayerInfo
from ..errors import RefusalError
from ..signals import Signal
from ..store.pests import PestStore
from .online import OnlinePlayers

MAX_BLOCKS = 500


class Blocks:
    """`added` and `removed` hear of each change, as the blocker's id and the pest's."""

    def __init__(self, store: PestStore, online: OnlinePlayers) -> None:
        self.added = Signal[tuple[str, str]]()
        self.removed = Signal[tuple[str, str]]()
        self._store = store
        self._online = online
        self._by_player: dict[str, set[str]] = {}

    async def restore(self) -> None:
        for player, pest in await self._store.blocks():
            self._by_player.setdefault(player, set()).add(pest)

    def blocked_by(self, player: str) -> Collection[str]:
        return self._by_player.get(player, ())

    def between(self, one: str, other: str) -> bool:
        return one in self.blocked_by(other) or other in self.blocked_by(one)

    def require_unblocked(self, player: str, other: PlayerInfo) -> None:
        """Only of the player's own block: someone else's is a secret."""
        if other.id in self.blocked_by(player):
            raise RefusalError("busy.blocked", name=other.name)

    def hears(self, listener: str, sender: str) -> bool:
        """Whether an emote or a cheer should reach them. Their own always does."""
        muted = (row := self._online.get(listener)) is not None and row.mute_emotes
        return listener == sender or not (muted or sender in self.blocked_by(listener))

    def add(self, player: str, pest: str) -> Future[None]:
        blocked = self._by_player.setdefault(player, set())
        if len(blocked - {pest}) >= MAX_BLOCKS:
            raise RefusalError("rate_limited.own_blocks", count=MAX_BLOCKS)
        blocked.add(pest)
        self.added.publish((player, pest))
        return self._store.block(player, pest)

    def remove(self, player: str, pest: str) -> Future[None]:
        self.forget(player, [pest])
        self.removed.publish((player, pest))
        return self._store.unblock(player, pest)

    def forget(self, player: str, pests: Collection[str]) -> None:
        """In memory alone, which is enough for those whose accounts are gone."""
        if kept := {*self.blocked_by(player)}.difference(pests):
            self._by_player[player] = kept
        else:
            self._by_player.pop(player, None)
