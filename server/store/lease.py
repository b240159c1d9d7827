"""A server's right to write to a database that others may share."""

import asyncio
from typing import Protocol


class Lease(Protocol):
    """A row of `nodes`, which every commit checks. No clock is involved.

    `epoch` is higher than that of every server that joined before. `cluster` is random hex, the
    same for all on this database. Once `lost` is set, no write ever ends, well or badly.
    """

    epoch: int
    cluster: str
    lost: asyncio.Event

    async def renew(self, *, beat: bool) -> dict[int, int] | None:
        """Every row's beats by epoch, after adding one to ours if `beat`. None in an outage."""
        ...

    async def evict(self, epoch: int, beats: int | None) -> None:
        """Delete that row, unless its beats have moved on, ours is gone, or there is an outage."""
        ...
