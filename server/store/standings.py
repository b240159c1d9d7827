"""Leaderboards, profiles and history, shaped as the JSON routes give them."""

from collections.abc import Iterable

from ...game.protocol.messages import PlayerInfo
from ...game.rules import other
from ...game.scoring import format_of
from ...game.transcript import FighterInfo
from .database import Reader
from .rows import FIGHT_COLUMNS, FIGHTER_JOINS, Row, fighter_in, occasion_in, player_info

Json = dict[str, object]

PAGE_SIZE = 20
_BELOW_ALL = (False, -(2**62))

_RANKED = """id, name, rating, ratings.wins, ratings.losses, ratings.draws, settled
    FROM ratings CROSS JOIN players ON id = player"""
_OWN_ROW = f"SELECT bot, {_RANKED} WHERE player = ?"
_LEADERS = f"""SELECT {_RANKED}
    WHERE program = ? AND NOT banned ORDER BY settled DESC, rating DESC, player LIMIT 50"""
_RATED_ABOVE = """
    SELECT count(*) FROM ratings WHERE program = ? AND (settled, rating) > (?, ?)
    AND player NOT IN (SELECT id FROM players WHERE banned)"""
_BOT_RECORD = ("wins", "losses", "draws", "rounds_won", "rounds_lost")
_PLAYER = """
    SELECT players.*, rating, settled FROM players LEFT JOIN ratings ON player = id WHERE id = ?"""
_RATINGS = """
    SELECT ended_at AS at, rating FROM results CROSS JOIN fights ON number = fight
    WHERE player = ? AND rating IS NOT NULL ORDER BY fight DESC LIMIT 200"""
_OPPONENTS = """
    SELECT met.*, name, bot FROM head_to_head AS met LEFT JOIN players ON id = opponent
    WHERE player = ? ORDER BY met.wins + met.losses + met.draws DESC, opponent DESC LIMIT 20"""
_HISTORY = f"""
    SELECT {FIGHT_COLUMNS}, seat, outcome
    FROM results CROSS JOIN fights ON number = fight {FIGHTER_JOINS}
    WHERE player = ? AND fight < ? ORDER BY fight DESC LIMIT {PAGE_SIZE + 1}"""
_UNSEEN = f"""
    SELECT {FIGHT_COLUMNS}, seat, outcome
    FROM unseen_results CROSS JOIN results USING (player, fight)
    CROSS JOIN fights ON number = fight {FIGHTER_JOINS}
    WHERE player = ? ORDER BY fight DESC LIMIT {PAGE_SIZE}"""


class Standings:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def leaders(self, *, programs: bool) -> list[Json]:
        """Equal ratings share a place."""
        rows = await self._db.read(_LEADERS, programs)
        ranks = [*map(_rank, rows)]
        return [_ranked(row, ranks.index(_rank(row)) + 1) for row in rows]

    async def count_rated(self, *, programs: bool, above: tuple[bool, int] = _BELOW_ALL) -> int:
        ((count,),) = await self._db.read(_RATED_ABOVE, programs, *above)
        return count

    async def place_of(self, player: str) -> Json | None:
        """A rated player's row of their leaderboard."""
        if (row := await self._db.read_one(_OWN_ROW, player)) is None:
            return None
        return _ranked(row, await self.count_rated(programs=row["bot"], above=_rank(row)) + 1)

    async def bot_records(self, bots: Iterable[str]) -> list[Json]:
        rows = {row["bot"]: row for row in await self._db.read("SELECT * FROM bot_records")}
        return [
            {"name": bot, **{key: rows[bot][key] if bot in rows else 0 for key in _BOT_RECORD}}
            for bot in bots
        ]

    async def profile(self, player: str) -> Json | None:
        if (row := await self._db.read_one(_PLAYER, player)) is None:
            return None
        ratings = await self._db.read(_RATINGS, player)
        return {
            "player": PlayerInfo(player, row["name"], bool(row["bot"])),
            "rating": row["rating"],
            "provisional": not row["settled"],
            "record": _record(row),
            "ratings": [{"at": at, "rating": rating} for at, rating in reversed(ratings)],
            "opponents": [_meeting(row) for row in await self._db.read(_OPPONENTS, player)],
        }

    async def history(self, player: str, before: int | None, *, own: bool) -> Json | None:
        """Only the player's `own` history has the ids of unlisted fights."""
        if await self._db.read_one(_PLAYER, player) is None:
            return None
        rows = await self._db.read(_HISTORY, player, 2**62 if before is None else before)
        return {
            "fights": [_past_fight(row, own) for row in rows[:PAGE_SIZE]],
            "next": rows[PAGE_SIZE - 1]["number"] if len(rows) > PAGE_SIZE else None,
        }

    async def unseen_results(self, player: str) -> list[Json]:
        return [_past_fight(row, own=True) for row in await self._db.read(_UNSEEN, player)]


def _rank(row: Row) -> tuple[bool, int]:
    return row["settled"], row["rating"]


def _ranked(row: Row, place: int) -> Json:
    shown = {key: row[key] for key in ("id", "name", "rating")}
    return shown | _record(row) | {"place": place, "provisional": not row["settled"]}


def _record(row: Row) -> Json:
    return {key: row[key] for key in ("wins", "losses", "draws")}


def _meeting(row: Row) -> Json:
    if row["built_in"]:
        opponent = FighterInfo(row["opponent"], bot=True)
    else:
        opponent = player_info(row["opponent"], row["name"], row["bot"])
    return {"opponent": opponent, **_record(row)}


def _past_fight(row: Row, own: bool) -> Json:
    seat = row["seat"]
    return {
        "fight": row["id"] if own or row["listed"] else None,
        "at": row["ended_at"],
        "opponent": fighter_in(row, other(seat)),
        "format": format_of(row["first_to"], row["rounds"]),
        "score": (row[f"score{seat}"], row[f"score{other(seat)}"]),
        "outcome": row["outcome"],
        "reason": row["reason"],
        **dict(zip(("hand", "daily", "rung", "casual"), occasion_in(row), strict=True)),
    }
