"""What the server does by itself, each second and each minute."""

import asyncio
from contextlib import suppress
from itertools import count

from ..errors import RefusalError
from ..lobby.attendance import Attendance
from ..lobby.cool_downs import CoolDowns
from ..lobby.hands import Hands
from ..parties.parties import Parties
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..store.store import Store
from ..tasks import Tasks

_TIDY_SECONDS = 60


class Chores:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        online: OnlinePlayers,
        attendance: Attendance,
        hands: Hands,
        cool_downs: CoolDowns,
        parties: Parties,
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._online = online
        self._attendance = attendance
        self._hands = hands
        self._cool_downs = cool_downs
        self._parties = parties

    async def run(self, tasks: Tasks) -> None:
        for second in count():
            tasks.start(self._do(tidy=second % _TIDY_SECONDS == 0))
            await asyncio.sleep(1)

    async def _do(self, *, tidy: bool) -> None:
        store = self._store
        if tidy:
            self._cool_downs.forget_the_old()
        if store.fault:
            return
        if await store.changed_elsewhere():
            with suppress(RefusalError):  # an outage, after which the store reports it again
                await self._accounts.reload(self._involved())
        # Even with nothing to file this takes the lock, so /healthz learns of trouble first.
        await store.fights.file_rounds()
        if tidy:
            self._parties.tidy()
            self._hands.close_expired()
            await store.players.delete_old_guests(keep=(*self._online, *self._involved()))

    def _involved(self) -> tuple[str, ...]:
        absent = self._attendance.absent_but_involved()
        return (*absent, *self._hands.people(), *self._parties.people())
