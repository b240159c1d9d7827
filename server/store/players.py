"""Players' accounts and their invites."""

import json
import sqlite3
from asyncio import Future
from collections.abc import Iterable
from typing import NamedTuple

from ...game.scoring import Format, format_of
from ..names import Name
from .database import Database
from .rows import format_columns
from .transaction import ROWS, Statement

A_DAY = 24 * 3600
GUEST_DAYS = 30

_SELECT = "SELECT id, name, name_key, token_hash, bot, remember, banned, seen_at FROM players"


class PlayerRow(NamedTuple):
    id: str
    name: Name
    token_hash: bytes
    bot: bool = False
    remember: bool = True
    banned: bool = False


class InviteRow(NamedTuple):
    code: str
    player: str
    format: Format
    age: float
    wait_skipped: bool


def drop_invite(code: str) -> Statement:
    return f"DELETE FROM invites WHERE code IN ({ROWS})", (code,)


class PlayerStore:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._names_in_flight: set[str] = set()

    async def add(self, player: PlayerRow) -> bool:
        """False if the name is taken."""
        sql = f"""INSERT INTO players (id, name, name_key, token_hash, bot, created_at, seen_at)
                  {ROWS}"""
        now = int(self._db.now())
        row = (player.id, *player.name, player.token_hash, player.bot, now, now)
        return await self._write_name(player.id, player.name, (sql, row))

    async def rename(self, player: str, name: Name) -> bool:
        """False if the name is taken."""
        sql = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
        return await self._write_name(player, name, (sql, (*name, player)))

    async def by_token(self, token_hash: bytes) -> PlayerRow | None:
        """Also notes the visit, which keeps a guest's account."""
        row = await self._db.read_one(f"{_SELECT} WHERE token_hash = ?", token_hash)
        if row and (now := int(self._db.now())) - row["seen_at"] > A_DAY:
            sql = f"UPDATE players SET seen_at = column2 FROM ({ROWS}) WHERE id = column1"
            self._db.write((sql, (row["id"], now)))
        return _player(row) if row else None

    async def by_ids(self, ids: Iterable[str]) -> dict[str, PlayerRow]:
        sql = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?))"
        return {
            row["id"]: _player(row) for row in await self._db.bulk.read(sql, json.dumps([*ids]))
        }

    def set_remember(self, player: str, remember: bool) -> Future[None]:
        return self._db.write(("UPDATE players SET remember = ? WHERE id = ?", (remember, player)))

    def forget(self, player: str) -> Future[None]:
        sql = "UPDATE results SET remembered = 0 WHERE player = ? AND remembered"
        return self._db.write((sql, (player,)))

    def delete(self, player: str) -> Future[None]:
        return self._db.write(("DELETE FROM players WHERE id = ?", (player,)))

    def delete_old_guests(self, keep: Iterable[str]) -> Future[None]:
        """Some of those who never threw and stopped coming; few, to keep it brief."""
        sql = """DELETE FROM players WHERE id IN (
                     SELECT id FROM players WHERE NOT has_thrown AND NOT banned AND seen_at < ?
                     AND id NOT IN (SELECT value FROM json_each(?)) LIMIT 500)"""
        return self._db.write((sql, (self._db.now() - GUEST_DAYS * A_DAY, json.dumps([*keep]))))

    def add_invite(self, code: str, player: str, format_: Format) -> Future[None]:
        row = (code, player, *format_columns(format_), self._db.now())
        return self._db.write(("INSERT OR REPLACE INTO invites VALUES (?, ?, ?, ?, ?, 0)", row))

    def skip_invite_wait(self, code: str) -> Future[None]:
        return self._db.write(("UPDATE invites SET wait_skipped = 1 WHERE code = ?", (code,)))

    def delete_invite(self, code: str) -> Future[None]:
        return self._db.write(drop_invite(code))

    async def invites(self) -> list[InviteRow]:
        rows = await self._db.read("SELECT * FROM invites")
        return [
            InviteRow(
                code, player, format_of(first_to, rounds), self._db.now() - created_at, skipped
            )
            for code, player, first_to, rounds, created_at, skipped in rows
        ]

    async def _write_name(self, player: str, name: Name, statement: Statement) -> bool:
        # The constraint decides. The two looks before it spare the writer a failed group.
        if name.key in self._names_in_flight:
            return False
        self._names_in_flight.add(name.key)
        try:
            sql = "SELECT 1 FROM players WHERE name_key = ? AND id != ?"
            if await self._db.read_one(sql, name.key, player):
                return False
            await self._db.write(statement)
        except sqlite3.IntegrityError:
            return False
        finally:
            self._names_in_flight.remove(name.key)
        return True


def _player(row: sqlite3.Row) -> PlayerRow:
    id_, name, key, token_hash, bot, remember, banned, _ = row
    return PlayerRow(id_, Name(name, key), token_hash, bool(bot), bool(remember), bool(banned))
