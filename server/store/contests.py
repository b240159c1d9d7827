"""Contests: their entrants, bouts and showdown rounds."""

import json
from asyncio import Future
from collections.abc import Iterable, Sequence

from ...game.contests.record import Bout, ContestRecord, ContestRules, Throws
from .database import Database
from .rows import LETTERS, MOVES, gathered
from .statements import ROWS, Statement

_SAVE_ENTRANT = f"""INSERT INTO entrants {ROWS} ON CONFLICT (contest, draw) DO UPDATE
    SET player = excluded.player, withdrawn = excluded.withdrawn"""
_SAVE_BOUT = f"""INSERT INTO bouts {ROWS} ON CONFLICT (contest, stage, slot) DO UPDATE
    SET player0 = excluded.player0, player1 = excluded.player1, done = excluded.done,
        winner = excluded.winner, fight_id = excluded.fight_id,
        score0 = excluded.score0, score1 = excluded.score1"""
_ADD_CONTEST = f"""INSERT INTO contests
    (id, party, kind, goal, first_to, clock, pause, starters, started_at) {ROWS}"""
# One row, since the reading thread waits for the GIL at every row.
_CONTEST = """
    SELECT *,
        (SELECT json_group_array(json_array(draw, player, withdrawn))
         FROM entrants WHERE contest = ?1) AS entrants,
        (SELECT json_group_array(
             json_array(stage, slot, player0, player1, done, winner, fight_id, score0, score1))
         FROM bouts WHERE contest = ?1) AS bouts,
        (SELECT json_group_array(json_array(round, json(throws)))
         FROM showdown_rounds WHERE contest = ?1) AS rounds
    FROM contests WHERE id = ?1"""


class ContestStore:
    """Each write takes what it is to store from the record, as that is now."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def start(self, contest: str, party: str, record: ContestRecord) -> Future[None]:
        rules = record.rules
        terms = (rules.kind, rules.goal, rules.first_to, rules.clock, rules.pause)
        row = (contest, party, *terms, record.starters, int(self._db.now()))
        drawn = enumerate(record.entrants)
        entrants = ((_SAVE_ENTRANT, (contest, at, player, False)) for at, player in drawn)
        return self._db.write((_ADD_CONTEST, row), *entrants)

    def save(
        self,
        contest: str,
        record: ContestRecord,
        *,
        entrants: Iterable[str] = (),
        slots: Iterable[int] = (),
    ) -> Future[None]:
        """These entrants, and these bouts of the latest stage."""
        write: list[Statement] = []
        for player in entrants:
            row = (contest, record.entrants.index(player), player, player in record.withdrawn)
            write.append((_SAVE_ENTRANT, row))
        for slot in slots:
            bout = record.stages[-1][slot]
            place = (contest, len(record.stages), slot, *(*bout.players, None, None)[:2])
            write.append((_SAVE_BOUT, (*place, bout.done, bout.winner, bout.fight, *bout.score)))
        return self._db.write(*write)

    def add_round(self, contest: str, number: int, throws: Throws) -> Future[None]:
        letters = json.dumps({player: LETTERS[move] for player, move in throws.items()})
        return self._db.write((f"INSERT INTO showdown_rounds {ROWS}", (contest, number, letters)))

    def call_off(self, contest: str) -> Future[None]:
        return self._db.write(("UPDATE contests SET called_off = TRUE WHERE id = ?", (contest,)))

    def end(self, contest: str, chosen: Sequence[str]) -> Future[None]:
        sql = "UPDATE contests SET ended_at = ?, chosen = ? WHERE id = ?"
        return self._db.write((sql, (int(self._db.now()), json.dumps(chosen), contest)))

    async def unfinished(self) -> list[tuple[str, str]]:
        """Each with its party, which may have closed."""
        sql = "SELECT id, party FROM contests WHERE ended_at IS NULL ORDER BY number"
        return [(contest, party) for contest, party in await self._db.read(sql)]

    async def record(self, contest: str) -> ContestRecord | None:
        if (row := await self._db.bulk.read_one(_CONTEST, contest)) is None:
            return None
        entrants, bouts, rounds = (gathered(row[each]) for each in ("entrants", "bouts", "rounds"))
        record = ContestRecord(
            ContestRules(row["kind"], row["goal"], row["first_to"], row["clock"], row["pause"]),
            [player for _, player, _ in entrants],
            row["starters"],
            withdrawn={player for _, player, withdrawn in entrants if withdrawn},
            rounds=[{each: MOVES[move] for each, move in throws.items()} for _, throws in rounds],
            finished=row["ended_at"] is not None,
            called_off=bool(row["called_off"]),
        )
        for _, slot, left, right, done, winner, fight, score0, score1 in bouts:
            if slot == 0:
                record.stages.append([])
            players = tuple(each for each in (left, right) if each)
            record.stages[-1].append(Bout(players, bool(done), winner, fight, (score0, score1)))
        return record
