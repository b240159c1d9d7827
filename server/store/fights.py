"""Fights and their rounds."""

from asyncio import Future
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from ...game.events import Revealed
from ...game.history import EXCHANGES
from ...game.rules import SEATS, Exchange, Move
from ...game.scoring import MAX_ROUNDS, Format, format_of
from ...game.transcript import Round, Transcript
from .database import Database
from .players import drop_invite
from .progress import begin_daily
from .rows import (
    FIGHT_COLUMNS,
    FIGHTER_JOINS,
    LETTERS,
    MOVES,
    Row,
    fighter_in,
    format_columns,
    gathered,
    id_list,
    occasion_in,
)
from .statements import ROWS

RECENT_ROUNDS = 300

_ADD_FIGHT = f"""
    INSERT INTO fights (
        id, player0, player1, bot, first_to, rounds, listed, remembered, challenge, contest, clock,
        hand, daily, rung, casual, started_at
    ) {ROWS}"""
_ROUNDS = """
    SELECT id, round, move0, move1, salt0, salt1 FROM fights CROSS JOIN rounds ON fight = number
    WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id, round"""
# A recalled round is one number, which sorts by fight and round, and ends in its pair of moves.
_PLAYERS_SIDE = [EXCHANGES[mine, theirs] for mine in Move for theirs in Move]
_BOTS_SIDE = [EXCHANGES[theirs, mine] for mine, theirs in _PLAYERS_SIDE]
_PAIRS = len(_PLAYERS_SIDE)
_NUMBERS_A_FIGHT = (MAX_ROUNDS + 1) * _PAIRS
_MOVE0, _MOVE1 = (f"CASE move{seat} WHEN 'r' THEN 0 WHEN 'p' THEN 1 ELSE 2 END" for seat in SEATS)
# One row of JSON, since the reading thread waits for the GIL at every row. The bound on fights
# keeps the search short among pruned ones.
_RECENT_ROUNDS = f"""
    SELECT json_group_array(recalled) FROM (
    SELECT results.fight * {_NUMBERS_A_FIGHT} + round * {_PAIRS} + CASE seat
        WHEN 0 THEN 3 * {_MOVE0} + {_MOVE1} ELSE 3 * {_MOVE1} + {_MOVE0} END AS recalled
    FROM results CROSS JOIN rounds ON rounds.fight = results.fight
    WHERE player = ?1 {{only}} AND move0 IS NOT NULL AND move1 IS NOT NULL
    AND results.fight >= coalesce(
        (SELECT fight FROM results WHERE player = ?1 {{only}}
         ORDER BY fight DESC LIMIT 1 OFFSET {RECENT_ROUNDS}), 0)
    ORDER BY results.fight DESC, round DESC LIMIT ?2) AS latest"""


@dataclass(frozen=True, slots=True)
class Pairing:
    """What is settled when a fight starts. Seat 1 has either a player or a built-in bot."""

    fight: str
    players: tuple[str, ...]
    bot: str | None
    format: Format
    listed: bool
    remembered: bool
    challenge: str | None
    contest: str | None
    clock: float | None  # seconds a round, in place of the lobby's
    hand: bool  # seat 0's throws were left ahead, and `challenge` is their code
    daily: str | None  # the day, if the bot is the daily one
    rung: bool
    casual: bool

    @property
    def in_person(self) -> tuple[str, ...]:
        """The players who are taken up by this fight, which a hand's owner is not."""
        return self.players[1:] if self.hand else self.players

    @property
    def is_solo(self) -> bool:
        """Whether nobody is kept waiting: the other side is a bot or a hand."""
        return len(self.in_person) == 1

    @property
    def can_be_stopped(self) -> bool:
        """To make way for a person or a contest. That would waste the day's one try."""
        return self.bot is not None and self.daily is None

    def opponent_of(self, player: str) -> str:
        return self.players[self.players[0] == player]


class FightStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def start(self, pairing: Pairing) -> Future[None]:
        """If its challenge is an invite, that is used up in the same transaction."""
        row = (
            pairing.fight,
            *(*pairing.players, None)[:2],
            pairing.bot,
            *format_columns(pairing.format),
            pairing.listed,
            pairing.remembered,
            pairing.challenge,
            pairing.contest,
            pairing.clock,
            pairing.hand,
            pairing.daily,
            pairing.rung,
            pairing.casual,
            int(self._db.now()),
        )
        used = [drop_invite(pairing.challenge)] if pairing.challenge and not pairing.listed else []
        tried = [begin_daily(pairing.fight, pairing.daily)] if pairing.daily else []
        return self._db.write((_ADD_FIGHT, row), *used, *tried)

    def add_round(self, revealed: Revealed) -> Future[None]:
        (move0, move1), (salt0, salt1) = revealed.moves, revealed.salts
        row = (
            revealed.fight,
            revealed.round,
            LETTERS[move0],
            LETTERS[move1],
            salt0 and bytes.fromhex(salt0),
            salt1 and bytes.fromhex(salt1),
        )
        return self._db.add_round(row)

    def file_rounds(self) -> Future[None]:
        return self._db.file_rounds()

    async def live(self) -> list[tuple[Pairing, list[Round]]]:
        """To resume them. It only reads, so that a server can start on a full disk."""
        rows = await self._db.read("SELECT * FROM fights WHERE reason IS NULL ORDER BY number")
        filed = await self._db.bulk.read(_ROUNDS, id_list(row["id"] for row in rows))
        rounds = defaultdict[str, list[Round]](list)
        for each in sorted((*filed, *await self._db.unfiled_rounds()), key=itemgetter(1)):
            if each[1] > len(rounds[each[0]]):  # a commit that was tried again may be there twice
                rounds[each[0]].append(_round(each))
        return [(_pairing(row), rounds[row["id"]]) for row in rows]

    async def pairing(self, fight: str) -> Pairing | None:
        row = await self._db.read_one("SELECT * FROM fights WHERE id = ?", fight)
        return _pairing(row) if row else None

    async def begun_by_invite(self, code: str) -> Pairing | None:
        row = await self._db.read_one(
            "SELECT * FROM fights WHERE challenge = ? AND NOT listed", code
        )
        return _pairing(row) if row else None

    async def transcript_patiently(self, fight: str) -> Transcript | None:
        return await self._db.patiently(lambda: self.transcript(fight))

    async def transcript(self, fight: str) -> Transcript | None:
        """Of a finished fight. A live one's is in memory."""
        sql = f"SELECT {FIGHT_COLUMNS} FROM fights {FIGHTER_JOINS} WHERE fights.id = ?"
        row = await self._db.read_one(sql, fight)
        if row is None or row["reason"] is None:
            return None
        rounds = () if row["pruned"] else await self._db.bulk.read(_ROUNDS, id_list([fight]))
        return Transcript(
            fight,
            (fighter_in(row, 0), fighter_in(row, 1)),
            format_of(row["first_to"], row["rounds"]),
            (row["score0"], row["score1"]),
            [*map(_round, rounds)],
            row["winner"],
            row["reason"],
            bool(row["stopped"]),
            bool(row["pruned"]),
            row["contest"],
            *occasion_in(row),
        )

    async def recent_rounds(self, player: str) -> list[list[Exchange]]:
        """The player's latest rounds from their own side, by fight, oldest first."""
        rounds = await self._recent(self._db.bulk.read, player, only="")
        fights = groupby(rounds, key=lambda each: each // _NUMBERS_A_FIGHT)
        return [[_PLAYERS_SIDE[each % _PAIRS] for each in fight] for _, fight in fights]

    async def past_for_bots(self, player: str, most: int = RECENT_ROUNDS) -> list[Exchange]:
        """What the bots remember of a player, from the bots' side, oldest first."""
        rounds = await self._recent(self._db.bulk.read_patiently, player, "AND remembered", most)
        return [_BOTS_SIDE[each % _PAIRS] for each in rounds]

    async def _recent(
        self,
        read: Callable[[str, str, int], Awaitable[Sequence[Row]]],
        player: str,
        only: str,
        most: int = RECENT_ROUNDS,
    ) -> list[int]:
        ((rounds,),) = await read(_RECENT_ROUNDS.format(only=only), player, most)
        return gathered(rounds)


def _pairing(row: Row) -> Pairing:
    return Pairing(
        row["id"],
        (row["player0"],) if row["bot"] else (row["player0"], row["player1"]),
        row["bot"],
        format_of(row["first_to"], row["rounds"]),
        bool(row["listed"]),
        bool(row["remembered"]),
        row["challenge"],
        row["contest"],
        row["clock"],
        *occasion_in(row),
    )


def _round(row: Row) -> Round:
    fight, number, move0, move1, salt0, salt1 = row
    salts = (salt0 and salt0.hex(), salt1 and salt1.hex())
    return Round.of(fight, number, (MOVES[move0], MOVES[move1]), salts)
