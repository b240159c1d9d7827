"""How long someone must wait before they challenge the same player again."""

import asyncio
import math
from typing import NamedTuple

from ...game.protocol.messages import ClosingReason, PlayerInfo
from ..errors import RefusalError
from ..store.fights import Pairing
from ..store.players import A_DAY

FIRST_WAIT, GROWTH, LONGEST_WAIT = 10, 3, 3600
# Or a pest could ring without end, by withdrawing each challenge before it is declined.
WITHDRAWALS_A_DECLINE = 5
_WEIGHTS: dict[ClosingReason, int] = {"declined": WITHDRAWALS_A_DECLINE, "cancelled": 1}


class _Record(NamedTuple):
    withdrawals: int
    at: float

    @property
    def wait(self) -> int:
        declines = min(self.withdrawals // WITHDRAWALS_A_DECLINE, 10)
        return declines and min(FIRST_WAIT * GROWTH ** (declines - 1), LONGEST_WAIT)


class CoolDowns:
    def __init__(self) -> None:
        self._records: dict[tuple[str, str], _Record] = {}
        self._loop = asyncio.get_running_loop()

    def require_over(self, by: str, to: PlayerInfo) -> None:
        record = self._records.get((by, to.id))
        if record and (wait := record.wait - (self._loop.time() - record.at)) > 0:
            raise RefusalError("rate_limited.cool_down", name=to.name, seconds=math.ceil(wait))

    def note_closed(self, by: PlayerInfo, to: PlayerInfo | None, reason: ClosingReason) -> None:
        if to and reason in _WEIGHTS:
            before = self._records.get((by.id, to.id), _Record(0, 0)).withdrawals
            self._records[by.id, to.id] = _Record(before + _WEIGHTS[reason], self._loop.time())

    def note_begun(self, pairing: Pairing) -> None:
        """A fight that both chose wipes the slate."""
        if self._records and not (pairing.bot or pairing.contest):
            for player in pairing.players:
                self._records.pop((player, pairing.opponent_of(player)), None)

    def forget_the_old(self) -> None:
        cutoff = self._loop.time() - A_DAY
        self._records = {pair: each for pair, each in self._records.items() if each.at > cutoff}
