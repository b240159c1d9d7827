"""A fight's result, with all that follows from it, in one transaction."""

from asyncio import Future
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...game.events import FightEnded
from .database import Database
from .fights import Pairing
from .hands import end_hand
from .progress import RungTry, add_rung_try, end_daily
from .rows import Row
from .statements import HOT, ROWS, Statement

Outcome = Literal["won", "lost", "drew", "stopped", "abandoned"]


def _add_up(table: str, *more: str) -> str:
    columns = ("wins", "losses", "draws", *more)
    return ", ".join(f"{each} = {table}.{each} + excluded.{each}" for each in columns)


# The casts are for PostgreSQL, which takes a column of nothing but nulls for text.
_END_FIGHT = f"""
    WITH ended (id, at, score0, score1, winner, reason, stopped) AS ({ROWS})
    UPDATE fights SET (ended_at, score0, score1, winner, reason, stopped) = (
        at, ended.score0, ended.score1, CAST(ended.winner AS INTEGER), ended.reason, ended.stopped)
    FROM ended WHERE fights.id = ended.id"""
# Summed, since an update takes one row for each player, and two of their hands may end together.
_COUNT_FIGHT = f"""
    WITH side (player, threw, won, lost, drew) AS ({ROWS})
    UPDATE players SET (has_thrown, fights, wins, losses, draws)
        = (has_thrown OR threw > 0, fights + fought, wins + won, losses + lost, draws + drew)
    FROM (SELECT player, count(*) AS fought, sum(threw) AS threw, sum(won) AS won,
          sum(lost) AS lost, sum(drew) AS drew FROM side GROUP BY player) AS tally
    WHERE id = player"""
_ACCOUNT_EXISTS = "EXISTS (SELECT 1 FROM players WHERE players.id = player)"
# A second result for a fight breaks this one's key, and so undoes its whole transaction.
_ADD_RESULT = f"""
    WITH result (player, fight, seat, outcome, rating) AS ({ROWS})
    INSERT INTO results SELECT player, number, seat, outcome, CAST(rating AS INTEGER), remembered
    FROM result CROSS JOIN fights ON id = fight WHERE {_ACCOUNT_EXISTS}"""
_ADD_HEAD_TO_HEAD = f"""
    WITH meeting (player, opponent, built_in, won, lost, drew) AS ({ROWS})
    INSERT INTO head_to_head SELECT * FROM meeting WHERE {_ACCOUNT_EXISTS}
    ON CONFLICT (player, opponent) DO UPDATE SET {_add_up("head_to_head")}"""
_SET_RATING = f"""
    WITH rated (
        player, mu, sigma, rating, won, lost, drew, program, opponents, days, last_day, settled
    ) AS ({ROWS})
    INSERT INTO ratings SELECT * FROM rated WHERE {_ACCOUNT_EXISTS} ON CONFLICT (player) DO UPDATE
    SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating, {_add_up("ratings")},
        opponents = excluded.opponents, days = excluded.days, last_day = excluded.last_day,
        settled = excluded.settled"""
_ADD_BOT_RECORD = f"""{HOT}
    WITH fought (bot, won, lost, drew, score0, score1) AS ({ROWS})
    INSERT INTO bot_records SELECT bot, sum(won), sum(lost), sum(drew), sum(score0), sum(score1)
    FROM fought GROUP BY bot ORDER BY bot
    ON CONFLICT (bot) DO UPDATE SET {_add_up("bot_records", "rounds_won", "rounds_lost")}"""


class Experience(NamedTuple):
    """How far a rating has been tested. `opponents` stops growing once there are enough."""

    fights: int = 0
    opponents: tuple[str, ...] = ()
    days: int = 0
    last_day: str = ""


class Rated(NamedTuple):
    mu: float
    sigma: float
    rating: int
    experience: Experience
    settled: bool


class PlayerResult(NamedTuple):
    """One player's side of a result. `rated` is how they now stand, if it was rated."""

    player: str
    program: bool
    outcome: Outcome
    threw: bool
    rated: Rated | None

    @property
    def tally(self) -> tuple[int, int, int]:
        return int(self.outcome == "won"), int(self.outcome == "lost"), int(self.outcome == "drew")


class ResultStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self,
        pairing: Pairing,
        ended: FightEnded,
        sides: Sequence[PlayerResult],
        *,
        in_bot_record: bool,
        marks: str,
        rung: RungTry | None,
    ) -> Future[None]:
        """`sides` go by seat. `marks` are for a try at the daily bot."""
        fight, bot = ended.fight, pairing.bot
        ending = (*ended.score, ended.winner, ended.reason, ended.stopped)
        # Like statements stand together, so that the writer can run them as one.
        write: list[Statement] = [(_END_FIGHT, (fight, int(self._db.now()), *ending))]
        write += self._db.file_rounds_of(fight)
        write += [(_COUNT_FIGHT, (side.player, int(side.threw), *side.tally)) for side in sides]
        write += [
            (
                _ADD_RESULT,
                (side.player, fight, seat, side.outcome, side.rated and side.rated.rating),
            )
            for seat, side in enumerate(sides)
        ]
        write += [
            (_ADD_HEAD_TO_HEAD, (side.player, bot or other.player, bool(bot), *side.tally))
            for side, other in zip(sides, reversed(sides), strict=True)
            if any(side.tally)
        ]
        write += [_set_rating(side, side.rated) for side in sides if side.rated]
        if in_bot_record:
            write.append((_ADD_BOT_RECORD, (bot, *sides[0].tally, *ended.score)))
        if pairing.hand and pairing.challenge:
            write += end_hand(pairing.challenge, fight)
        if pairing.daily:
            write.append(end_daily(sides[0].player, pairing.daily, ended.score[0], marks))
        if rung and bot:
            write.append(add_rung_try(sides[0].player, bot, rung))
        return self._db.write(*write)

    async def ratings(self, left: str, right: str) -> dict[str, Rated]:
        """Of those who are rated."""
        sql = "SELECT * FROM ratings WHERE player IN (?, ?)"
        rows = await self._db.read_patiently(sql, left, right)
        return {row["player"]: _rated(row) for row in rows}


def _set_rating(side: PlayerResult, rated: Rated) -> Statement:
    _, opponents, days, last_day = rated.experience
    row = (side.player, rated.mu, rated.sigma, rated.rating, *side.tally, side.program)
    return _SET_RATING, (*row, ",".join(opponents), days, last_day, rated.settled)


def _rated(row: Row) -> Rated:
    fights = row["wins"] + row["losses"] + row["draws"]
    opponents = tuple(str(row["opponents"]).replace(",", " ").split())
    experience = Experience(fights, opponents, row["days"], row["last_day"])
    return Rated(row["mu"], row["sigma"], row["rating"], experience, bool(row["settled"]))
