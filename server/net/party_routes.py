"""The routes of parties and contests."""

import asyncio

from websockets.http11 import Response

from ..errors import RefusalError
from ..parties import results
from ..players.accounts import Accounts
from ..sessions.limits import RateLimits
from ..sessions.partying import Partying
from ..sessions.prices import ROWS_A_POINT
from ..store.store import Store
from ..turns import Turns
from .responses import respond, respond_json

# This list waits on no read, so asking again and again would leave the loop no rest.
_REST_A_MEMBER = 0.00003


class PartyRoutes:
    def __init__(
        self, partying: Partying, store: Store, accounts: Accounts, limits: RateLimits
    ) -> None:
        self._partying = partying
        self._store = store
        self._accounts = accounts
        self._limits = limits
        self._long_lists = Turns(in_all=1)

    async def answer(self, path: list[str], address: str) -> Response:
        """`path` is what follows /api/. Raises RefusalError."""
        async with self._long_lists.take(address):
            await asyncio.sleep(0)
            self._limits.work.check(address)
            match path:
                case ["parties", code]:
                    party = self._partying.find(code, address)
                    return respond_json(party.preview())
                case ["parties", code, "members"]:
                    members = [*self._partying.find(code, address).newest_first()]
                    self._limits.work.count(address, len(members) / ROWS_A_POINT)
                    await asyncio.sleep(len(members) * _REST_A_MEMBER)
                    return respond_json({"members": members})
                case ["contests", contest] | ["contests", contest, "results.csv"]:
                    return await self._contest(contest, address, as_csv=len(path) > 2)
                case _:
                    raise RefusalError("not_found.page")

    async def _contest(self, contest: str, address: str, *, as_csv: bool) -> Response:
        if (record := await self._store.contests.record(contest)) is None:
            raise RefusalError("not_found.contest")
        rows = len(record.entrants) + sum(map(len, record.stages))
        self._limits.work.count(address, rows / ROWS_A_POINT)
        names = await self._accounts.describe(record.entrants)
        if as_csv:
            sheet = results.as_csv(record, names)
            return respond(sheet, "text/csv; charset=utf-8")
        return respond_json(results.as_json(contest, record, names))
