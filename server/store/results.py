"""A fight's result, with all that follows from it, in one transaction."""

from dataclasses import replace
from typing import Literal

from ...game.events import FightEnded, RatingChange
from ..ratings import Skill, rate
from .database import Database
from .fights import Pairing
from .writer import Statement

Outcome = Literal["won", "lost", "drew", "stopped", "abandoned"]

_END_FIGHT = """
    UPDATE fights SET ended_at = ?, score0 = ?, score1 = ?, winner = ?, reason = ?, stopped = ?
    WHERE id = ?"""
_COUNT_FIGHT = """
    UPDATE players SET fights = fights + 1, wins = wins + ?, losses = losses + ?, draws = draws + ?
    WHERE id = ?"""
# Each of the next three selects from `players`, so that it skips an account that is gone.
# A second result for a fight breaks this one's key, and so undoes its whole transaction.
_ADD_RESULT = """
    INSERT INTO results SELECT players.id, number, ?3, ?4, ?5, ?6
    FROM players, fights WHERE players.id = ?1 AND fights.id = ?2"""
_ADD_UP = (
    "wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws"
)
_ADD_HEAD_TO_HEAD = f"""
    INSERT INTO head_to_head SELECT id, ?2, ?3, ?4, ?5, ?6 FROM players WHERE id = ?1
    ON CONFLICT (player, opponent) DO UPDATE SET {_ADD_UP}"""
_SET_RATING = f"""
    INSERT INTO ratings SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1
    ON CONFLICT (player) DO UPDATE SET mu = ?2, sigma = ?3, rating = ?4, {_ADD_UP}"""
_ADD_BOT_RECORD = f"""
    INSERT INTO bot_records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (bot) DO UPDATE SET {_ADD_UP},
    rounds_won = rounds_won + excluded.rounds_won, rounds_lost = rounds_lost + excluded.rounds_lost
"""


class ResultStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, pairing: Pairing, ended: FightEnded, *, by_people: bool) -> FightEnded:
        """Store the result, and return it with any change in ratings.

        `by_people` says that no outsider's bot fought and that both seats threw in some round.
        """
        skills = None
        if by_people and pairing.bot is None and ended.reason != "abandoned":
            # Each player is still in this fight, so nothing else can change their rating meanwhile.
            before = await self._skills(*pairing.players)
            skills = rate(before, ended.winner)
            left, right = map(_change, before, skills)
            ended = replace(ended, ratings=(left, right))

        result = (*ended.score, ended.winner, ended.reason, ended.stopped)
        statements: list[Statement] = [(_END_FIGHT, (int(self._db.now()), *result, ended.fight))]
        for seat in range(len(pairing.players)):
            statements += _for_seat(pairing, ended, seat, skills[seat] if skills else None)
        if by_people and pairing.bot:
            statements.append((_ADD_BOT_RECORD, (pairing.bot, *_tally(ended, 0), *ended.score)))
        await self._db.write(*statements)
        return ended

    async def _skills(self, left: str, right: str) -> tuple[Skill, Skill]:
        sql = "SELECT player, mu, sigma FROM ratings WHERE player IN (?, ?)"
        rows = await self._db.read(sql, left, right)
        known = {player: Skill(mu, sigma) for player, mu, sigma in rows}
        return known.get(left, Skill()), known.get(right, Skill())


def _for_seat(
    pairing: Pairing, ended: FightEnded, seat: int, skill: Skill | None
) -> list[Statement]:
    player, tally = pairing.players[seat], _tally(ended, seat)
    result = (seat, _outcome(ended, seat), skill.rating if skill else None, pairing.remembered)
    statements: list[Statement] = [
        (_ADD_RESULT, (player, ended.fight, *result)),
        (_COUNT_FIGHT, (*tally, player)),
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
