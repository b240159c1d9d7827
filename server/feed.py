"""The lobby's lists, for those who are looking at them."""

import asyncio
from itertools import islice

from ..game.protocol import messages
from ..game.protocol.messages import ListedChallenge, ListedFight, ListedPlayer
from .lobby import Lobby
from .wire import Client, encode

MAX_PLAYERS = 30
MAX_CHALLENGES = 12
MAX_FIGHTS = 12
# Updates slow down as the audience grows, so their total traffic has a ceiling.
VIEWERS_A_SECOND = 200
_VIEWERS_AT_A_STRETCH = 50


class Feed:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._last_sent: dict[Client, bytes] = {}

    def subscribe(self, client: Client) -> None:
        self._send(client, self._snapshot())

    def unsubscribe(self, client: Client) -> None:
        self._last_sent.pop(client, None)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(max(1, len(self._last_sent) / VIEWERS_A_SECOND))
            if not self._last_sent:
                continue
            snapshot = self._snapshot()
            for count, (client, last_sent) in enumerate([*self._last_sent.items()], 1):
                if self._last_sent.get(client) is last_sent and last_sent != snapshot:
                    self._send(client, snapshot)
                if count % _VIEWERS_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)

    def _send(self, client: Client, snapshot: bytes) -> None:
        self._last_sent[client] = snapshot
        client.send(snapshot)

    def _snapshot(self) -> bytes:
        lobby = self._lobby
        players = [
            ListedPlayer(player.id, player.row.name.shown, player.row.bot, bool(player.fight))
            for player in islice(reversed(lobby.online.values()), MAX_PLAYERS)
        ]
        challenges = [
            ListedChallenge(challenge.id, challenge.by.info, challenge.format)
            for challenge in islice(reversed(lobby.board.open.values()), MAX_CHALLENGES)
        ]
        listed = (f for f in reversed(lobby.fights.live.values()) if f.shown and f.pairing.listed)
        fights = [
            ListedFight(fight.id, fight.fighters, fight.pairing.format, fight.score)
            for fight in islice(listed, MAX_FIGHTS)
        ]
        return encode(messages.Lobby(len(lobby.online), players, challenges, fights))
