"""Players' accounts and their invites."""

from asyncio import Future
from collections.abc import Iterable
from typing import NamedTuple

from ...game.protocol.messages import PlayerInfo
from ...game.scoring import Format, format_of
from .database import Database
from .rows import Row, format_columns, id_list
from .statements import ROWS, ClashError, Statement

A_DAY = 24 * 3600
GUEST_DAYS = 30

_SELECT = """SELECT id, name, name_key, name_look, token_hash, bot, remember, banned,
             mute_emotes, refuse_strangers, seen_at FROM players"""
# Someone who has had a name since before look-alikes were refused may still respell it,
# if it then looks as it did: a change of case can turn an i into an l.
NAME_CLASH = """
    SELECT 1 FROM players WHERE id != ?1 AND (name_key = ?2 OR name_look = ?3
        AND NOT EXISTS (SELECT 1 FROM players WHERE (id, name_key, name_look) = (?1, ?2, ?3)))"""
_ADD_INVITE = """
    INSERT INTO invites VALUES (?, ?, ?, ?, ?, FALSE, ?) ON CONFLICT (player) DO UPDATE
    SET code = excluded.code, first_to = excluded.first_to, rounds = excluded.rounds,
        created_at = excluded.created_at, wait_skipped = FALSE, casual = excluded.casual"""


class Name(NamedTuple):
    """`key` is equal for names that are the same, and `look` for those that look it."""

    shown: str
    key: str
    look: str


class PlayerRow(NamedTuple):
    id: str
    name: Name
    token_hash: bytes
    bot: bool = False
    remember: bool = True
    banned: bool = False
    mute_emotes: bool = False
    refuse_strangers: bool = False

    @property
    def info(self) -> PlayerInfo:
        return PlayerInfo(self.id, self.name.shown, self.bot)


class InviteRow(NamedTuple):
    code: str
    player: str
    format: Format
    age: float
    wait_skipped: bool
    casual: bool


def drop_invite(code: str) -> Statement:
    return f"DELETE FROM invites WHERE code IN ({ROWS})", (code,)


class PlayerStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, player: PlayerRow) -> bool:
        """False if the name is taken."""
        sql = f"""INSERT INTO players
                  (id, name, name_key, name_look, token_hash, bot, created_at, seen_at) {ROWS}"""
        now = int(self._db.now())
        row = (player.id, *player.name, player.token_hash, player.bot, now, now)
        return await self._write_name(player.id, player.name, (sql, row))

    async def rename(self, player: str, name: Name) -> bool:
        """False if the name is taken."""
        sql = "UPDATE players SET name = ?, name_key = ?, name_look = ? WHERE id = ?"
        return await self._write_name(player, name, (sql, (*name, player)))

    async def by_token(self, token_hash: bytes) -> PlayerRow | None:
        """Also notes the visit, which keeps a guest's account."""
        row = await self._db.read_one(f"{_SELECT} WHERE token_hash = ?", token_hash)
        if row and (now := int(self._db.now())) - row["seen_at"] > A_DAY:
            sql = f"""WITH visits (player, at) AS ({ROWS})
                      UPDATE players SET seen_at = at FROM visits WHERE id = player"""
            self._db.write((sql, (row["id"], now)))
        return _player(row) if row else None

    async def by_ids(self, ids: Iterable[str]) -> dict[str, PlayerRow]:
        sql = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))"
        return {row["id"]: _player(row) for row in await self._db.bulk.read(sql, id_list(ids))}

    async def without_look(self) -> list[tuple[str, str]]:
        """The ids and names of those who signed up before names had a `look`."""
        rows = await self._db.bulk.read("SELECT id, name FROM players WHERE name_look IS NULL")
        return [(id_, name) for id_, name in rows]

    def set_looks(self, looks: Iterable[tuple[str, str]]) -> Future[None]:
        sql = f"""WITH looks (player, look) AS ({ROWS}) UPDATE players SET name_look = look
                  FROM looks WHERE id = player AND name_look IS NULL"""
        return self._db.write(*((sql, row) for row in looks))

    def set_remember(self, player: str, remember: bool) -> Future[None]:
        return self._db.write(("UPDATE players SET remember = ? WHERE id = ?", (remember, player)))

    def prefer(
        self, player: str, mute_emotes: bool | None, refuse_strangers: bool | None
    ) -> Future[None]:
        """None leaves one as it is."""
        sql = """UPDATE players SET mute_emotes = coalesce(?, mute_emotes),
                 refuse_strangers = coalesce(?, refuse_strangers) WHERE id = ?"""
        return self._db.write((sql, (mute_emotes, refuse_strangers, player)))

    def forget(self, player: str) -> Future[None]:
        """The fight that they are in comes first, since another node may be ending it."""
        live = "UPDATE fights SET remembered = FALSE WHERE reason IS NULL AND player0 = ?"
        finished = "UPDATE results SET remembered = FALSE WHERE player = ? AND remembered"
        return self._db.write((live, (player,)), (finished, (player,)))

    def delete(self, player: str) -> Future[None]:
        return self._db.write(("DELETE FROM players WHERE id = ?", (player,)))

    def delete_old_guests(self, keep: Iterable[str]) -> Future[None]:
        """Some of those who never threw and stopped coming; few, to keep it brief."""
        sql = """DELETE FROM players WHERE id IN (
                     SELECT id FROM players WHERE NOT has_thrown AND NOT banned AND seen_at < ?
                     AND id NOT IN (SELECT value FROM json_each(?)) LIMIT 500)"""
        return self._db.write((sql, (int(self._db.now()) - GUEST_DAYS * A_DAY, id_list(keep))))

    def add_invite(self, code: str, player: str, format_: Format, casual: bool) -> Future[None]:
        row = (code, player, *format_columns(format_), self._db.now(), casual)
        return self._db.write((_ADD_INVITE, row))

    def skip_invite_wait(self, code: str) -> Future[None]:
        return self._db.write(("UPDATE invites SET wait_skipped = TRUE WHERE code = ?", (code,)))

    def delete_invite(self, code: str) -> Future[None]:
        return self._db.write(drop_invite(code))

    async def invites(self) -> list[InviteRow]:
        rows = await self._db.read("SELECT * FROM invites ORDER BY code")
        now = self._db.now()
        return [
            InviteRow(code, player, format_of(first_to, rounds), now - at, skipped, bool(casual))
            for code, player, first_to, rounds, at, skipped, casual in rows
        ]

    async def _write_name(self, player: str, name: Name, statement: Statement) -> bool:
        if await self._db.read_one(NAME_CLASH, player, name.key, name.look):
            return False
        try:
            await self._db.write(statement)
        except ClashError:  # the host gave it to someone just now
            return False
        return True


def _player(row: Row) -> PlayerRow:
    id_, shown, key, look, token_hash, *flags, _ = row
    name = Name(shown, key, look or key)
    return PlayerRow(id_, name, token_hash, *map(bool, flags))
