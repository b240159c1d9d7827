"""What a host does to the players and fights, from outside a server that may be running.

Every write is brief, since the server's own commits wait for it.
"""

import sqlite3
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from ...game.rules import Seat
from ...game.scoring import Format, format_of
from ...game.transcript import FighterInfo
from ..errors import RefusedError, StartupError
from ..ids import hash_token, new_token
from ..names import name_key, parse_name
from .file import check_ours, check_writable, explained, read_migrations
from .players import A_DAY
from .rows import FIGHT_COLUMNS, FIGHTER_JOINS, fighter_in

_BUSY_SECONDS = 10
_PAGE_SIZE = 1000
_ROWS_A_BATCH = 2000
_PAUSE_SECONDS = 0.025


class Account(NamedTuple):
    id: str
    name: str
    bot: bool
    banned: bool
    fights: int
    rating: int | None
    seen_at: int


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


@contextmanager
def open_existing(path: Path) -> Generator[sqlite3.Connection]:
    """Raises StartupError rather than make a database where there is none."""
    with explained(path):
        if not path.exists() or path.stat().st_size == 0:
            fix = "Name the server's file with --db or THROWDOWN_DB."
            raise StartupError(f"There is no database at {path}. {fix}")
        check_ours(path)
        # Even a reader writes to the files beside the database.
        check_writable(path)
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True)) as db:
            db.row_factory = sqlite3.Row
            yield db


class Admin:
    """A `player` is an id or a name. Methods raise StartupError or RefusedError."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def accounts(self) -> list[Account]:
        """Those seen last come first."""
        sql = """SELECT id, name, bot, banned, fights, rating, seen_at
                 FROM players LEFT JOIN ratings ON player = id ORDER BY seen_at DESC, name_key"""
        with self._open() as db:
            return [Account(*row) for row in db.execute(sql)]

    def rename(self, player: str, typed: str) -> tuple[str, str]:
        """Returns the old name and the new."""
        name = parse_name(typed)
        return self._update(player, name=name.shown, name_key=name.key), name.shown

    def set_banned(self, player: str, banned: bool) -> str:
        """Returns their name."""
        return self._update(player, banned=banned)

    def replace_token(self, player: str) -> tuple[str, str]:
        """Returns their name and the new token."""
        token = new_token(SystemRandom())
        # Counting it as a visit keeps a guest's account until they can use the token.
        return self._update(player, token_hash=hash_token(token), seen_at=int(time.time())), token

    def prune(self, days: float) -> tuple[int, int]:
        """Delete the rounds of fights that ended that long ago. Returns the fights and rounds."""
        sql = """SELECT number FROM fights WHERE number > ? AND ended_at <= ? AND NOT pruned
                 ORDER BY number LIMIT ?"""
        cutoff, fights, rounds, last = time.time() - days * A_DAY, 0, 0, 0
        with self._open() as db:
            while due := db.execute(sql, (last, cutoff, _PAGE_SIZE)).fetchall():
                db.execute("BEGIN IMMEDIATE")
                enough = db.total_changes + _ROWS_A_BATCH
                for (last,) in due:
                    rounds += db.execute("DELETE FROM rounds WHERE fight = ?", (last,)).rowcount
                    db.execute("UPDATE fights SET pruned = 1 WHERE number = ?", (last,))
                    fights += 1
                    if db.total_changes >= enough:
                        break
                db.commit()
                time.sleep(_PAUSE_SECONDS)
        return fights, rounds

    def results(self) -> Iterator[Result]:
        """Finished fights in the order they began. A missing database is refused at the call."""

        def follow(page: list[sqlite3.Row]) -> Iterator[Result]:
            while page:
                yield from map(_result, page)
                page = self._results_after(page[-1]["number"])

        return follow(self._results_after(0))

    def _results_after(self, number: int) -> list[sqlite3.Row]:
        """A page at a time: one long read, behind a slow pipe, would let the WAL grow and grow."""
        sql = f"""SELECT {FIGHT_COLUMNS} FROM fights {FIGHTER_JOINS}
                  WHERE number > ? AND reason NOT NULL ORDER BY number LIMIT {_PAGE_SIZE}"""
        with self._open() as db:
            return db.execute(sql, (number,)).fetchall()

    def _update(self, player: str, **columns: object) -> str:
        """Returns the name that they had."""
        # An id comes first, or a player could hide behind a name that is someone else's id.
        find = """SELECT id, name FROM players WHERE id = :id OR name_key = :key
                  ORDER BY id = :id DESC"""
        change = f"UPDATE players SET {', '.join(f'{name} = ?' for name in columns)} WHERE id = ?"
        wanted = {"id": player if player.isascii() else None, "key": name_key(player)}
        with self._open() as db:
            db.execute("BEGIN IMMEDIATE")
            if (row := db.execute(find, wanted).fetchone()) is None:
                hint = "`throwdown admin list` shows them all."
                raise RefusedError("not_found", f"No player has the name or id {player!r}. {hint}")
            try:
                db.execute(change, (*columns.values(), row["id"]))
            except sqlite3.IntegrityError:
                taken = f"Someone is already called {columns['name']}."
                raise RefusedError("name_taken", taken) from None
            db.commit()
            return row["name"]

    @contextmanager
    def _open(self) -> Generator[sqlite3.Connection]:
        with open_existing(self._path) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] != len(read_migrations()):
                fix = "Use the same version as the server, which upgrades the file when it starts."
                raise StartupError(f"{self._path} is from another version of Throwdown. {fix}")
            yield db


def _result(row: sqlite3.Row) -> Result:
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
