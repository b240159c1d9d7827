"""Signing up and in, and keeping one Player for each account in use."""

import logging
from collections.abc import Iterable
from random import Random
from weakref import WeakValueDictionary

from ..game.protocol.messages import Account, SignOutReason
from .errors import RefusedError
from .ids import hash_token, new_id, new_token
from .names import DELETED, Name, generated_names, name_key, parse_name
from .players import Player
from .store.players import PlayerRow, PlayerStore

log = logging.getLogger(__name__)


class Accounts:
    """A Player stays in memory just as long as a connection, a challenge or a fight holds it."""

    def __init__(self, store: PlayerStore, chance: Random) -> None:
        self._store = store
        self._chance = chance
        self.loaded = WeakValueDictionary[str, Player]()
        self._by_name = WeakValueDictionary[str, Player]()

    async def sign_up(self, name: Name | None, *, bot: bool) -> tuple[Player, str]:
        """The new player and their token, once both are stored."""
        id_, token = new_id(self._chance), new_token(self._chance)
        names = iter([name]) if name else generated_names(self._chance)
        for candidate in names:
            row = PlayerRow(id_, candidate, hash_token(token), bot)
            if await self._store.add(row):
                return self._player_for(row), token
        assert name
        raise _taken(name)

    async def sign_in(self, token: str) -> Player:
        row = await self._store.by_token(hash_token(token))
        if row and row.banned:
            raise RefusedError("banned", "The host has banned you from this lobby.")
        if row is None or (player := self._player_for(row)).leaving:
            raise RefusedError("bad_token", "This lobby doesn't know that token.")
        if player.row.token_hash != row.token_hash or player.row.banned:
            self._update(player, row)
        return player

    async def load(self, ids: Iterable[str]) -> dict[str, Player]:
        """An account that is gone comes back as a player who never connects."""
        rows = await self._store.by_ids(ids := [*ids])
        nobody = Name(DELETED, "")
        return {id_: self._player_for(rows.get(id_) or PlayerRow(id_, nobody, b"")) for id_ in ids}

    def online_named(self, typed: str) -> Player:
        key = name_key(typed)
        player = self._by_name.get(key or "")
        if player is None or not player.clients or player.row.name.key != key:
            raise RefusedError("not_found", "Nobody of that name is online. Send them an invite.")
        return player

    async def rename(self, player: Player, typed: str) -> None:
        name = parse_name(typed)
        if not await self._store.rename(player.id, name):
            raise _taken(name)
        self._show(player, player.row._replace(name=name))

    async def set_remember(self, player: Player, remember: bool) -> None:
        await self._store.set_remember(player.id, remember)
        self._show(player, player.row._replace(remember=remember))

    async def forget(self, player: Player) -> None:
        await self._store.forget(player.id)
        self._show(player, player.row)

    async def delete(self, player: Player) -> None:
        await self._store.delete(player.id)
        _sign_out(player, "deleted")

    async def reload(self) -> list[Player]:
        """Take in what `throwdown admin` changed. Returns the players who are banned."""
        players = [(player, player.row) for player in self.loaded.values()]
        rows = await self._store.by_ids(player.id for player, _ in players)
        for player, row_before in players:
            row = rows.get(player.id, player.row)
            if player.row is not row_before:
                # Changed here during the read, so what the server itself writes is newer here.
                row = row._replace(name=player.row.name, remember=player.row.remember)
            if row != player.row:
                self._update(player, row)
        return [player for player, _ in players if player.row.banned]

    def _player_for(self, row: PlayerRow) -> Player:
        if (player := self.loaded.get(row.id)) is None:
            player = self.loaded[row.id] = self._by_name[row.name.key] = Player(row)
        return player

    def _update(self, player: Player, row: PlayerRow) -> None:
        if row.banned:
            _sign_out(player, "banned")
        elif row.token_hash != player.row.token_hash:
            _sign_out(player, "token_replaced")
        self._show(player, row)

    def _show(self, player: Player, row: PlayerRow) -> None:
        if self._by_name.get(player.row.name.key) is player:
            del self._by_name[player.row.name.key]
        player.row = row
        self._by_name[row.name.key] = player
        player.tell(Account(player.info, row.remember))


def _sign_out(player: Player, reason: SignOutReason) -> None:
    log.info("player signed out", extra={"player": player.id, "reason": reason})
    for client in [*player.clients]:
        client.sign_out(reason)


def _taken(name: Name) -> RefusedError:
    return RefusedError("name_taken", f"Someone is already called {name.shown}. Pick another name.")
