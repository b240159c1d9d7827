"""Keeping pests away: blocking, muting, refusing strangers, and reporting a name."""

from ...game.protocol import peace_requests
from ...game.protocol.messages import NameReported, Preferences
from ..errors import RefusalError
from ..players.accounts import Accounts
from ..players.blocks import Blocks
from ..players.online import OnlinePlayers
from ..store.store import Store
from . import prices
from .limits import RateLimits
from .session import Feature, Handlers, Session


class Peace(Feature):
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        online: OnlinePlayers,
        blocks: Blocks,
        limits: RateLimits,
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._online = online
        self._blocks = blocks
        self._limits = limits

    def handlers(self) -> Handlers:
        return {
            peace_requests.Block: self._block,
            peace_requests.Unblock: self._unblock,
            peace_requests.Prefer: self._prefer,
            peace_requests.ReportName: self._report_name,
        }

    async def _block(self, session: Session, request: peace_requests.Block) -> None:
        player = session.require_player()
        await self._require_someone_else(player, request.player)
        self._limits.blocks.spend(session.address)
        await self._blocks.add(player, request.player)
        await self._answer(session, player, to_all=True)

    async def _unblock(self, session: Session, request: peace_requests.Unblock) -> None:
        await self._blocks.remove(player := session.require_player(), request.player)
        await self._answer(session, player, to_all=True)

    async def _prefer(self, session: Session, request: peace_requests.Prefer) -> None:
        player, wishes = session.require_player(), (request.mute_emotes, request.refuse_strangers)
        if changed := wishes != (None, None):
            await self._accounts.prefer(player, *wishes)
        await self._answer(session, player, to_all=changed)

    async def _report_name(self, session: Session, request: peace_requests.ReportName) -> None:
        await self._require_someone_else(player := session.require_player(), request.player)
        self._limits.name_reports.spend(session.address)
        await self._store.pests.report_name(player, request.player)
        session.reply(NameReported(request.player))

    async def _require_someone_else(self, player: str, other: str) -> None:
        if other == player:
            raise RefusalError("bad_message.yourself")
        if other not in self._online and not await self._store.players.by_ids([other]):
            raise RefusalError("not_found.player")

    async def _answer(self, session: Session, player: str, *, to_all: bool) -> None:
        ids = {*self._blocks.blocked_by(player)}
        rows = await self._store.players.by_ids(ids) if ids else {}
        self._blocks.forget(player, ids - rows.keys())
        if (own := self._online.get(player)) is None:
            return
        blocked = sorted((row.info for row in rows.values()), key=lambda each: each.name)
        preferences = Preferences(own.mute_emotes, own.refuse_strangers, blocked)
        copies = len(self._online.connections(player)) if to_all else 1
        self._limits.work.count(session.address, copies * len(blocked) / prices.ROWS_A_POINT)
        if to_all:
            self._online.tell(player, preferences)
        else:
            session.reply(preferences)
