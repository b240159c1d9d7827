"""The lobby's lists, for those who are looking at them."""

import asyncio
from itertools import islice

from ...game.protocol.messages import ListedPlayer, Lobby
from ..fights.fights import Fights
from ..players.online import OnlinePlayers
from ..wire import Connection, encode
from .board import ChallengeBoard
from .roll import Roll

MAX_PLAYERS = 30
MAX_CHALLENGES = 12
MAX_FIGHTS = 12
# Updates slow down as the audience grows, so their total traffic has a ceiling.
VIEWERS_A_SECOND = 200
_VIEWERS_AT_A_STRETCH = 50


class Listing:
    def __init__(
        self, online: OnlinePlayers, roll: Roll, board: ChallengeBoard, fights: Fights
    ) -> None:
        self._online = online
        self._roll = roll
        self._board = board
        self._fights = fights
        self._last_sent: dict[Connection, bytes] = {}
        self._fresh_snapshot: bytes | None = None

    def subscribe(self, viewer: Connection) -> None:
        if self._fresh_snapshot is None:  # after a restart they come by the dozen
            self._fresh_snapshot = self._snapshot()
            asyncio.get_running_loop().call_soon(self._drop_snapshot)
        self._send(viewer, self._fresh_snapshot)

    def unsubscribe(self, viewer: Connection) -> None:
        self._last_sent.pop(viewer, None)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(max(1, len(self._last_sent) / VIEWERS_A_SECOND))
            if not self._last_sent:
                continue
            snapshot = self._snapshot()
            for count, (viewer, last_sent) in enumerate([*self._last_sent.items()], 1):
                if self._last_sent.get(viewer) is last_sent and last_sent != snapshot:
                    self._send(viewer, snapshot)
                if count % _VIEWERS_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)

    def _drop_snapshot(self) -> None:
        self._fresh_snapshot = None

    def _send(self, viewer: Connection, snapshot: bytes) -> None:
        self._last_sent[viewer] = snapshot
        viewer.send(snapshot)

    def _snapshot(self) -> bytes:
        players = [
            ListedPlayer(row.id, row.name.shown, row.bot, bool(self._roll.fight_of(row.id)))
            for row in islice(self._online.newest_first(), MAX_PLAYERS)
        ]
        challenges = [*islice(self._board.listed(), MAX_CHALLENGES)]
        fights = [*islice(self._fights.listed(), MAX_FIGHTS)]
        return encode(Lobby(len(self._online), players, challenges, fights))
