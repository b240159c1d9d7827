"""Signing up and in, and every change to an account."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random

from ...game.protocol.messages import Account, PlayerInfo, SignOutReason
from ..errors import RefusalError
from ..ids import hash_token, new_id, new_token
from ..languages import Language
from ..signals import Signal
from ..store.players import Name, PlayerRow, PlayerStore
from ..store.rows import DELETED
from ..turns import Turns
from .name_filter import NameFilter
from .names import generated_names, look_of, parse_name
from .online import OnlinePlayers

log = logging.getLogger(__name__)

# A list that refuses so many generated names refuses them all, and must not lock people out.
_MAX_SUGGESTIONS_REFUSED = 20


def described(player: str, rows: Mapping[str, PlayerRow]) -> PlayerInfo:
    """An account that is gone comes back as a player who never connects."""
    return rows[player].info if player in rows else PlayerInfo(player, DELETED)


class Accounts:
    """`renamed` gives a player as they are now. `expelled` gives a banned or departing one's id."""

    def __init__(
        self, store: PlayerStore, online: OnlinePlayers, name_filter: NameFilter, chance: Random
    ) -> None:
        self.renamed = Signal[PlayerInfo]()
        self.expelled = Signal[str]()
        self._store = store
        self._online = online
        self._name_filter = name_filter
        self._chance = chance
        self._naming = Turns()
        self._leaving: set[str] = set()

    def allowed_name(self, typed: str, own: Name | None = None) -> Name:
        """A player may respell their `own`, if that would itself be refused today."""
        name = parse_name(typed, own=own.shown if own else "")
        refusal_of = self._name_filter.refusal_of
        is_from_before = own and own.key == name.key and refusal_of(own.shown)
        if not is_from_before and (error := refusal_of(name.shown)):
            raise error
        return name

    async def sign_up(
        self, name: Name | None, language: Language, *, bot: bool, still_wanted: Callable[[], bool]
    ) -> tuple[PlayerRow, str]:
        """The new player and their token, once both are stored."""
        id_, token = new_id(self._chance), new_token(self._chance)
        for candidate in [name] if name else self._suggestions(language):
            if not name and self._naming.is_taken(candidate.look):
                continue
            async with self._naming.take(candidate.look):
                if await self._store.add(row := PlayerRow(id_, candidate, hash_token(token), bot)):
                    if not still_wanted():
                        # Nobody will ever have this token, and their next try is waiting its turn.
                        await self._store.delete(id_)
                    return row, token
        assert name
        raise RefusalError("name_taken", name=name.shown)

    async def by_token(self, token: str) -> PlayerRow | None:
        return await self._store.by_token(hash_token(token))

    def sign_in(self, row: PlayerRow | None) -> PlayerRow:
        """Takes what `by_token` has just found."""
        if row and row.banned:
            raise RefusalError("banned")
        if row is None or row.id in self._leaving:
            raise RefusalError("bad_token")
        if (known := self._online.get(row.id)) and known.token_hash != row.token_hash:
            self._sign_out(row.id, "token_replaced")
        return self._online.get(row.id) or row

    def is_leaving(self, player: str) -> bool:
        return player in self._leaving

    def require_staying(self, player: str) -> str:
        """For after an `await`, during which they may have gone, or begun to delete themselves."""
        if not player or self.is_leaving(player):
            raise RefusalError("hello_first")
        return player

    async def describe(self, ids: Iterable[str]) -> dict[str, PlayerInfo]:
        rows = await self._store.by_ids(ids := [*ids])
        return {id_: described(id_, rows) for id_ in ids}

    async def rename(self, player: PlayerRow, typed: str) -> None:
        name = self.allowed_name(typed, own=player.name)
        async with self._naming.take(name.look):
            if not await self._store.rename(player.id, name):
                raise RefusalError("name_taken", name=name.shown)
        row = self._online.get(player.id) or player
        self._show(row := row._replace(name=name))
        self.renamed.publish(row.info)

    async def set_remember(self, player: str, remember: bool) -> None:
        await self._store.set_remember(player, remember)
        if row := self._online.get(player):
            self._show(row._replace(remember=remember))

    async def prefer(
        self, player: str, mute_emotes: bool | None, refuse_strangers: bool | None
    ) -> None:
        """None leaves one as it is."""
        await self._store.prefer(player, mute_emotes, refuse_strangers)
        if row := self._online.get(player):
            mute = row.mute_emotes if mute_emotes is None else mute_emotes
            refuse = row.refuse_strangers if refuse_strangers is None else refuse_strangers
            self._online.update(row._replace(mute_emotes=mute, refuse_strangers=refuse))

    async def forget(self, player: str) -> None:
        await self._store.forget(player)
        if row := self._online.get(player):
            self._show(row)

    def begin_deleting(self, player: str) -> None:
        """From now on they can do nothing, on any connection."""
        self._leaving.add(player)
        self.expelled.publish(player)

    async def delete(self, player: str) -> None:
        try:
            await self._store.delete(player)
            self._sign_out(player, "deleted")
        finally:
            self._leaving.discard(player)

    async def reload(self, others: Iterable[str]) -> None:
        """Take in what `throwdown admin` did to those who are online, and to these others."""
        before = {id_: self._online.get(id_) for id_ in (*self._online, *others)}
        for row in (await self._store.by_ids(before)).values():
            if known := self._online.get(row.id):
                if known is not before[row.id]:
                    # Changed here during the read, so what the server itself writes is newer here.
                    row = known._replace(banned=row.banned, token_hash=row.token_hash)
                if row.banned or row.token_hash != known.token_hash:
                    self._sign_out(row.id, "banned" if row.banned else "token_replaced")
                elif row != known:
                    self._show(row)
            if row.banned:
                self.expelled.publish(row.id)
            elif row != known:
                self.renamed.publish(row.info)

    async def add_missing_looks(self) -> None:
        """Queues the write and doesn't wait for it, so that a server can start on a full disk."""
        if names := await self._store.without_look():
            self._store.set_looks((id_, look_of(name)) for id_, name in names)

    def _suggestions(self, language: Language) -> Iterator[Name]:
        for attempt, name in enumerate(generated_names(self._chance, language.player_names)):
            if attempt >= _MAX_SUGGESTIONS_REFUSED or not self._name_filter.refused.is_in(
                name.shown
            ):
                yield name

    def _show(self, row: PlayerRow) -> None:
        self._online.update(row)
        self._online.tell(row.id, Account(row.info, row.remember))

    def _sign_out(self, player: str, reason: SignOutReason) -> None:
        log.info("player signed out", extra={"player": player, "reason": reason})
        for connection in self._online.connections(player):
            connection.sign_out(reason)
