"""Blocks, and reports of names."""

from asyncio import Future

from .database import Database

_ADD_BLOCK = """
    INSERT INTO blocks SELECT blocker.id, pest.id FROM players blocker, players pest
    WHERE blocker.id = ? AND pest.id = ? ON CONFLICT DO NOTHING"""
_ADD_REPORT = """
    INSERT INTO name_reports SELECT id, name, ?, ? FROM players WHERE id = ?
    ON CONFLICT (player, name, reporter) DO UPDATE SET at = excluded.at"""


class PestStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def blocks(self) -> list[tuple[str, str]]:
        """Each has the blocker first."""
        rows = await self._db.bulk.read("SELECT player, blocked FROM blocks")
        return [(player, blocked) for player, blocked in rows]

    def block(self, player: str, pest: str) -> Future[None]:
        return self._db.write((_ADD_BLOCK, (player, pest)))

    def unblock(self, player: str, pest: str) -> Future[None]:
        sql = "DELETE FROM blocks WHERE player = ? AND blocked = ?"
        return self._db.write((sql, (player, pest)))

    def report_name(self, reporter: str, player: str) -> Future[None]:
        return self._db.write((_ADD_REPORT, (reporter, int(self._db.now()), player)))

    async def have_met(self, player: str, other: str) -> bool:
        """In a fight that had a result."""
        sql = "SELECT 1 FROM head_to_head WHERE player = ? AND opponent = ?"
        return await self._db.read_one(sql, player, other) is not None
