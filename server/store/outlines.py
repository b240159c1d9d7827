"""A fight in one row, for its link's preview."""

from typing import NamedTuple

from ...game.rules import Seat
from ...game.scoring import Format, Reason, Score, format_of
from .database import Reader

_OUTLINE = """
    SELECT fights.*, p0.name AS name0, coalesce(fights.bot, p1.name) AS name1, marks FROM fights
    LEFT JOIN players p0 ON p0.id = player0 AND NOT p0.banned
    LEFT JOIN players p1 ON p1.id = player1 AND NOT p1.banned
    LEFT JOIN dailies ON dailies.player = player0 AND dailies.day = daily
    WHERE fights.id = ?"""


class Outline(NamedTuple):
    """A deleted or banned player has no name. A live or stopped fight has no `reason`."""

    names: tuple[str | None, str | None]
    format: Format
    score: Score
    winner: Seat | None
    reason: Reason | None
    daily: str | None
    marks: str | None


class OutlineStore:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def of(self, fight: str) -> Outline | None:
        if (row := await self._db.read_one(_OUTLINE, fight)) is None:
            return None
        return Outline(
            (row["name0"], row["name1"]),
            format_of(row["first_to"], row["rounds"]),
            (row["score0"], row["score1"]),
            row["winner"],
            None if row["stopped"] else row["reason"],
            row["daily"],
            row["marks"],
        )
