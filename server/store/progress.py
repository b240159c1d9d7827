"""What each player has done against the daily bot and on the ladder."""

from datetime import date, timedelta
from typing import NamedTuple

from .database import Reader
from .statements import Statement

_BEGIN_DAILY = """
    INSERT INTO dailies (player, day, fight, streak) SELECT player0, daily, number, 1 + coalesce(
        (SELECT streak FROM dailies WHERE player = player0 AND day = ?), 0)
    FROM fights WHERE id = ?"""
_END_DAILY = "UPDATE dailies SET score = ?, marks = ? WHERE player = ? AND day = ?"
_LATEST_DAILY = """
    SELECT day, id, streak, score, marks FROM dailies CROSS JOIN fights ON number = fight
    WHERE player = ? ORDER BY day DESC LIMIT 1"""
_SCORED_ABOVE = """
    SELECT count(*) FROM dailies WHERE day = ? AND score > ?
    AND player NOT IN (SELECT id FROM players WHERE banned)"""
_ADD_RUNG_TRY = """
    INSERT INTO rungs SELECT id, ?2, ?3, ?4, CAST(NOT ?4 AS INTEGER) FROM players WHERE id = ?1
    ON CONFLICT (player, bot) DO UPDATE SET
        best = CASE WHEN rungs.best IS NULL OR excluded.best > rungs.best
            THEN excluded.best ELSE rungs.best END,
        passed = rungs.passed OR excluded.passed, failures = rungs.failures + excluded.failures"""


class DailyTry(NamedTuple):
    """`score` and `marks` are None while it is live."""

    day: str
    fight: str
    streak: int
    score: int | None
    marks: str | None


class RungTry(NamedTuple):
    """`lead` is None if it was not played to its end."""

    lead: int | None
    passed: bool


class RungRecord(NamedTuple):
    best: int | None = None
    passed: bool = False
    failures: int = 0


def begin_daily(fight: str, day: str) -> Statement:
    """A second try on one day breaks the table's key, and so undoes its fight's start."""
    return _BEGIN_DAILY, (str(date.fromisoformat(day) - timedelta(days=1)), fight)


def end_daily(player: str, day: str, score: int, marks: str) -> Statement:
    return _END_DAILY, (score, marks, player, day)


def add_rung_try(player: str, bot: str, attempt: RungTry) -> Statement:
    return _ADD_RUNG_TRY, (player, bot, *attempt)


class ProgressStore:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def has_tried(self, player: str, day: str) -> bool:
        sql = "SELECT 1 FROM dailies WHERE player = ? AND day = ?"
        return await self._db.read_one(sql, player, day) is not None

    async def latest_daily(self, player: str) -> DailyTry | None:
        row = await self._db.read_one(_LATEST_DAILY, player)
        return DailyTry(*row) if row else None

    async def count_dailies(self, day: str, above: int = -1) -> int:
        """Finished tries."""
        ((count,),) = await self._db.read(_SCORED_ABOVE, day, above)
        return count

    async def rungs(self, player: str) -> dict[str, RungRecord]:
        sql = "SELECT bot, best, passed, failures FROM rungs WHERE player = ?"
        rows = await self._db.read(sql, player)
        return {bot: RungRecord(best, bool(passed), fails) for bot, best, passed, fails in rows}
