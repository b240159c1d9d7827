"""What a host does to the players and fights, from outside a server that may be running.

Every write is brief, since the server's own commits wait for it.
"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...game.rules import Seat
from ...game.scoring import Format, format_of
from ...game.transcript import FighterInfo
from ..addresses import PostgresUrl, require_extra
from ..errors import RefusalError
from .outside import Place
from .players import A_DAY, NAME_CLASH, Name
from .rows import FIGHT_COLUMNS, FIGHTER_JOINS, Row, fighter_in
from .sqlite.admin import SqlitePlace

_PAGE_SIZE = 1000
_ROWS_A_BATCH = 2000
_PAUSE_SECONDS = 0.025
_FORMAT_WITH_LOOKS = 2
_FORMAT_WITH_REPORTS = 5
_NAME_CLASH_WITHOUT_LOOKS = "SELECT 1 FROM players WHERE id != ?1 AND name_key = ?2"


class AccountSummary(NamedTuple):
    id: str
    name: str
    bot: bool
    banned: bool
    fights: int
    rating: int | None
    seen_at: int


class ReportedName(NamedTuple):
    id: str
    name: str
    renamed: bool
    banned: bool
    reporters: int
    last_at: int


class Result(NamedTuple):
    fight: str
    started_at: int
    ended_at: int
    fighters: tuple[FighterInfo, FighterInfo]
    format: Format
    score: tuple[int, int]
    winner: Seat | None
    reason: str
    stopped: bool


def place_of(db: Path | PostgresUrl) -> Place:
    if isinstance(db, Path):
        return SqlitePlace(db)
    require_extra("asyncpg", "PostgreSQL")
    from .postgres.admin import PostgresPlace

    return PostgresPlace(db)


class AdminStore:
    """Methods raise StartupError or RefusalError. They work on any earlier release's file too."""

    def __init__(self, db: Path | PostgresUrl) -> None:
        self._open = place_of(db).open

    def accounts(self) -> list[AccountSummary]:
        """Those seen last come first."""
        sql = """SELECT id, name, bot, banned, fights, rating, seen_at
                 FROM players LEFT JOIN ratings ON player = id ORDER BY seen_at DESC, name_key"""
        with self._open() as db:
            return [AccountSummary(*row) for row in db.read(sql)]

    def reported_names(self) -> list[ReportedName]:
        """Those that still stand come first, and then the newest."""
        sql = """SELECT id, reports.name, reports.name != players.name AS renamed, banned, count(*),
                 max(at) FROM name_reports AS reports JOIN players ON id = player
                 GROUP BY id, reports.name
                 ORDER BY reports.name != players.name OR banned, max(at) DESC, id, reports.name"""
        with self._open() as db:
            if not db.has_format(_FORMAT_WITH_REPORTS):
                return []
            return [ReportedName(*row) for row in db.read(sql)]

    def find(self, id_: str | None, name_key: str | None) -> tuple[str, str] | None:
        """That player's id and name."""
        # An id comes first, or a player could hide behind a name that is someone else's id.
        sql = "SELECT id, name FROM players WHERE id = ?1 OR name_key = ?2 ORDER BY id = ?1 DESC"
        with self._open() as db:
            rows = db.read(sql, id_, name_key)
        return (rows[0]["id"], rows[0]["name"]) if rows else None

    def rename(self, player: str, name: Name) -> None:
        with self._open() as db, db.transaction():
            if db.has_format(_FORMAT_WITH_LOOKS):
                clash, values, columns = NAME_CLASH, name[:], "name, name_key, name_look"
            else:
                clash, values, columns = _NAME_CLASH_WITHOUT_LOOKS, name[:2], "name, name_key"
            if db.read(clash, player, *values[1:]):
                raise RefusalError("name_taken", name=name.shown)
            marks = ", ".join("?" * len(values))
            db.change(f"UPDATE players SET ({columns}) = ({marks}) WHERE id = ?", *values, player)

    def set_banned(self, player: str, banned: bool) -> None:
        with self._open() as db:
            db.change("UPDATE players SET banned = ? WHERE id = ?", banned, player)

    def set_token(self, player: str, token_hash: bytes) -> None:
        # Counting it as a visit keeps a guest's account until they can use the token.
        sql = "UPDATE players SET token_hash = ?, seen_at = ? WHERE id = ?"
        with self._open() as db:
            db.change(sql, token_hash, int(time.time()), player)

    def prune(self, days: float) -> tuple[int, int]:
        """Delete the rounds of fights that ended that long ago. Returns the fights and rounds."""
        sql = f"""SELECT number, (SELECT max(round) FROM rounds WHERE fight = number) FROM fights
                  WHERE number > ? AND ended_at <= ? AND NOT pruned
                  ORDER BY number LIMIT {_PAGE_SIZE}"""
        cutoff, fights, rounds, last = int(max(time.time() - days * A_DAY, -1)), 0, 0, 0
        while True:
            # Opened for each batch: with no server running, it is closing that empties a WAL.
            with self._open() as db:
                batch: list[str] = []
                room = _ROWS_A_BATCH
                for number, length in db.read(sql, last, cutoff):
                    batch.append(str(last := number))
                    if (room := room - 1 - (length or 0)) <= 0:
                        break
                if not (due := ", ".join(batch)):
                    return fights, rounds
                with db.transaction():
                    rounds += db.change(f"DELETE FROM rounds WHERE fight IN ({due})")
                    fights += db.change(f"UPDATE fights SET pruned = TRUE WHERE number IN ({due})")
            time.sleep(_PAUSE_SECONDS)

    def results(self) -> Iterator[Result]:
        """Finished fights in the order they began. A missing database is refused at the call."""

        def follow(page: Sequence[Row]) -> Iterator[Result]:
            while page:
                yield from map(_result, page)
                page = self._results_after(page[-1]["number"])

        return follow(self._results_after(0))

    def _results_after(self, number: int) -> Sequence[Row]:
        """A page at a time: one long read, behind a slow pipe, would let the WAL grow and grow."""
        sql = f"""SELECT {FIGHT_COLUMNS} FROM fights {FIGHTER_JOINS}
                  WHERE number > ? AND reason IS NOT NULL ORDER BY number LIMIT {_PAGE_SIZE}"""
        with self._open() as db:
            return db.read(sql, number)


def _result(row: Row) -> Result:
    return Result(
        row["id"],
        row["started_at"],
        row["ended_at"],
        (fighter_in(row, 0), fighter_in(row, 1)),
        format_of(row["first_to"], row["rounds"]),
        (row["score0"], row["score1"]),
        row["winner"],
        row["reason"],
        bool(row["stopped"]),
    )
