"""Parties and their members."""

from asyncio import Future
from typing import NamedTuple

from ...game.contests.record import ContestKind, Goal
from .database import Database
from .rows import gathered
from .statements import ROWS

_SAVE_PARTY = f"""INSERT INTO parties {ROWS} ON CONFLICT (code) DO UPDATE
    SET host = excluded.host, locked = excluded.locked, used_at = excluded.used_at"""
_SAVE_MEMBER = f"""INSERT INTO members (party, player, removed) {ROWS}
    ON CONFLICT (party, player) DO UPDATE SET removed = excluded.removed"""
_PARTIES = """
    SELECT code, host, locked, used_at,
        (SELECT json_group_array(json_array(rowid, player, removed))
         FROM members WHERE party = code),
        (SELECT json_group_array(json_array(number, id, kind, goal, json(chosen))) FROM (
            SELECT * FROM contests WHERE party = code AND ended_at IS NOT NULL AND NOT called_off
            ORDER BY number DESC LIMIT ?) AS past),
        (SELECT id FROM contests WHERE party = code ORDER BY number DESC LIMIT 1)
    FROM parties ORDER BY code"""


class PastRow(NamedTuple):
    contest: str
    kind: ContestKind
    goal: Goal
    chosen: list[str]


class PartyRow(NamedTuple):
    """`members` and `past` are oldest first."""

    code: str
    host: str
    locked: bool
    used_at: float
    members: list[str]
    removed: list[str]
    past: list[PastRow]
    last_contest: str | None


class PartyStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    def open(self, code: str, host: str) -> Future[None]:
        party = (code, host, False, int(self._db.now()))
        return self._db.write((_SAVE_PARTY, party), (_SAVE_MEMBER, (code, host, False)))

    def save(self, code: str, host: str, locked: bool, used_at: float) -> Future[None]:
        return self._db.write((_SAVE_PARTY, (code, host, locked, int(used_at))))

    def close(self, code: str) -> Future[None]:
        return self._db.write(
            ("DELETE FROM parties WHERE code = ?", (code,)),
            ("DELETE FROM members WHERE party = ?", (code,)),
        )

    def save_member(self, code: str, player: str, *, removed: bool) -> Future[None]:
        return self._db.write((_SAVE_MEMBER, (code, player, removed)))

    def delete_member(self, code: str, player: str) -> Future[None]:
        sql = "DELETE FROM members WHERE party = ? AND player = ?"
        return self._db.write((sql, (code, player)))

    async def all(self, past_kept: int) -> list[PartyRow]:
        parties: list[PartyRow] = []
        for code, host, locked, used_at, *lists, last in await self._db.read(_PARTIES, past_kept):
            people, contests = map(gathered, lists)
            members = [player for _, player, removed in people if not removed]
            removed = [player for _, player, removed in people if removed]
            past = [PastRow(*each[1:]) for each in contests]
            parties.append(
                PartyRow(code, host, bool(locked), used_at, members, removed, past, last)
            )
        return parties
