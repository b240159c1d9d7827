"""Hands: throws that were left ahead for a friend."""

from asyncio import Future
from collections.abc import Sequence
from typing import NamedTuple

from ...game.rules import Move
from .database import Database
from .rows import THROWS
from .statements import ROWS, Statement

_WAITING = """
    SELECT code, player, recipient, length(moves), created_at FROM hands
    WHERE NOT EXISTS (SELECT 1 FROM fights WHERE challenge = code AND NOT listed)
    ORDER BY created_at, code"""
_ADD_UNSEEN = """
    INSERT INTO unseen_results SELECT player0, number FROM fights
    WHERE id = ? AND EXISTS (SELECT 1 FROM players WHERE players.id = player0)"""


class HandRow(NamedTuple):
    """All but its moves."""

    code: str
    player: str
    recipient: str | None
    rounds: int
    created_at: float


def end_hand(code: str, fight: str) -> list[Statement]:
    """Part of a result's transaction."""
    return [(f"DELETE FROM hands WHERE code IN ({ROWS})", (code,)), (_ADD_UNSEEN, (fight,))]


class HandStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, hand: HandRow, moves: Sequence[Move]) -> Future[None]:
        letters = "".join(move[0] for move in moves)
        row = (hand.code, hand.player, hand.recipient, letters, hand.created_at)
        return self._db.write((f"INSERT INTO hands {ROWS}", row))

    def delete(self, code: str) -> Future[None]:
        # With no ROWS, it can't overtake the hand's own insert.
        return self._db.write(("DELETE FROM hands WHERE code = ?", (code,)))

    def dismiss(self, player: str, fight: str) -> Future[None]:
        sql = """DELETE FROM unseen_results
                 WHERE player = ? AND fight = (SELECT number FROM fights WHERE id = ?)"""
        return self._db.write((sql, (player, fight)))

    async def waiting(self) -> list[HandRow]:
        """Those that have begun no fight, oldest first."""
        return [HandRow(*row) for row in await self._db.bulk.read(_WAITING)]

    async def moves(self, code: str) -> list[Move]:
        """None at all if its owner's account is gone."""
        rows = await self._db.read_patiently("SELECT moves FROM hands WHERE code = ?", code)
        return [THROWS[letter] for (letters,) in rows for letter in letters]
