"""A fight's result, with all that follows from it, in one transaction."""

import asyncio
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ...game.events import FightEnded, RatingChange
from ...game.rules import Moves
from ..ratings import Skill, rate
from .database import Database
from .fights import Pairing, file_rounds_of
from .transaction import ROWS, Statement
from .writer import RETRY_AFTER

Outcome = Literal["won", "lost", "drew", "stopped", "abandoned"]

_END_FIGHT = f"""
    WITH ended (id, at, score0, score1, winner, reason, stopped) AS ({ROWS})
    UPDATE fights SET (ended_at, score0, score1, winner, reason, stopped)
        = (at, ended.score0, ended.score1, ended.winner, ended.reason, ended.stopped)
    FROM ended WHERE fights.id = ended.id"""
_COUNT_FIGHT = f"""
    WITH tally (player, threw, won, lost, drew) AS ({ROWS})
    UPDATE players SET (has_thrown, fights, wins, losses, draws)
        = (has_thrown OR threw, fights + 1, wins + won, losses + lost, draws + drew)
    FROM tally WHERE id = player"""
_ADD_UP = (
    "wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws"
)
# Rows whose first column is a player, less those whose account is gone.
_OF_PLAYERS = f"({ROWS}) WHERE EXISTS (SELECT 1 FROM players WHERE id = column1)"
# A second result for a fight breaks this one's key, and so undoes its whole transaction.
_ADD_RESULT = f"""
    INSERT INTO results SELECT column1, (SELECT number FROM fights WHERE id = column2),
        column3, column4, column5, column6 FROM {_OF_PLAYERS}"""
_ADD_HEAD_TO_HEAD = f"""
    INSERT INTO head_to_head SELECT * FROM {_OF_PLAYERS}
    ON CONFLICT (player, opponent) DO UPDATE SET {_ADD_UP}"""
_SET_RATING = f"""
    INSERT INTO ratings SELECT * FROM {_OF_PLAYERS} ON CONFLICT (player) DO UPDATE
    SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating, {_ADD_UP}"""
_ADD_BOT_RECORD = f"""
    INSERT INTO bot_records {ROWS} ON CONFLICT (bot) DO UPDATE SET {_ADD_UP},
    rounds_won = rounds_won + excluded.rounds_won, rounds_lost = rounds_lost + excluded.rounds_lost
"""


class ResultStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(
        self, pairing: Pairing, ended: FightEnded, rounds: Sequence[Moves], *, with_program: bool
    ) -> FightEnded:
        """Store the result, and return it with any change in ratings.

        `with_program` says that an outsider's bot fought.
        """
        by_people = not with_program and any(map(all, rounds))
        skills = None
        if by_people and pairing.bot is None and ended.reason != "abandoned":
            # Each player is still in this fight, so nothing else can change their rating meanwhile.
            before = await self._skills(*pairing.players)
            skills = rate(before, ended.winner)
            left, right = map(_change, before, skills)
            ended = replace(ended, ratings=(left, right))

        result = (*ended.score, ended.winner, ended.reason, ended.stopped)
        statements: list[Statement] = [(_END_FIGHT, (ended.fight, int(self._db.now()), *result))]
        statements += file_rounds_of(ended.fight)
        for seat, player in enumerate(pairing.players):
            threw = any(moves[seat] for moves in rounds)
            statements.append((_COUNT_FIGHT, (player, threw, *_tally(ended, seat))))
            statements += _for_seat(pairing, ended, seat, skills[seat] if skills else None)
        if by_people and pairing.bot and ended.reason != "abandoned":
            statements.append((_ADD_BOT_RECORD, (pairing.bot, *_tally(ended, 0), *ended.score)))
        await self._db.write(*statements)
        return ended

    async def _skills(self, left: str, right: str) -> tuple[Skill, Skill]:
        sql = "SELECT player, mu, sigma FROM ratings WHERE player IN (?, ?)"
        rows = None
        while rows is None:
            try:
                rows = await self._db.read(sql, left, right)
            except sqlite3.OperationalError:
                # Like a write, a result waits out a fault of the disk.
                await asyncio.sleep(RETRY_AFTER)
        known = {player: Skill(mu, sigma) for player, mu, sigma in rows}
        return known.get(left, Skill()), known.get(right, Skill())


def _for_seat(
    pairing: Pairing, ended: FightEnded, seat: int, skill: Skill | None
) -> list[Statement]:
    player, tally = pairing.players[seat], _tally(ended, seat)
    result = (seat, _outcome(ended, seat), skill.rating if skill else None, pairing.remembered)
    statements: list[Statement] = [
        (_ADD_RESULT, (player, ended.fight, *result)),
    ]
    if any(tally):
        opponent = pairing.bot or pairing.players[1 - seat]
        statements.append((_ADD_HEAD_TO_HEAD, (player, opponent, bool(pairing.bot), *tally)))
    if skill:
        statements.append((_SET_RATING, (player, *skill, skill.rating, *tally)))
    return statements


def _change(before: Skill, after: Skill) -> RatingChange:
    return RatingChange(before.rating, after.rating)


def _outcome(ended: FightEnded, seat: int) -> Outcome:
    if ended.stopped:
        return "stopped"
    if ended.winner is None:
        return "abandoned" if ended.reason == "abandoned" else "drew"
    return "won" if ended.winner == seat else "lost"


def _tally(ended: FightEnded, seat: int) -> tuple[bool, bool, bool]:
    outcome = _outcome(ended, seat)
    return outcome == "won", outcome == "lost", outcome == "drew"
