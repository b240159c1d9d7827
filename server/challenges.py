"""A challenge that is waiting for a fight."""

import asyncio
from dataclasses import dataclass

from ..game.protocol.messages import Challenged, ChallengeHeld, ChallengeKind, ChallengeOpened
from ..game.scoring import Format
from .players import Player
from .wire import Client, encode


@dataclass(eq=False, slots=True)
class Challenge:
    id: str
    kind: ChallengeKind
    by: Player
    format: Format
    to: Player | None = None
    rematch: str | None = None
    listed: bool = True  # whether its fight will be
    shown: bool = False  # an invite isn't until it is stored
    holder: Player | None = None
    watcher_at: float = 0  # on the loop's clock
    watcher_timer: asyncio.TimerHandle | None = None
    expiry_timer: asyncio.TimerHandle | None = None

    def stop_waiting_for_watcher(self) -> None:
        self.watcher_at = 0
        if self.watcher_timer:
            self.watcher_timer.cancel()

    def stop_timers(self) -> None:
        self.stop_waiting_for_watcher()
        if self.expiry_timer:
            self.expiry_timer.cancel()

    def show_to(self, client: Client, player: Player) -> None:
        """What this player should know of it, when it opens and when they connect."""
        if player is self.by and self.shown:
            left = round(max(0, self.watcher_at - asyncio.get_running_loop().time()), 3)
            link = f"{client.link}#/invite/{self.id}" if self.kind == "invite" else None
            to = self.to.info if self.to else None
            client.send(encode(ChallengeOpened(self.id, left, self.kind, self.format, to, link)))
        if player is self.to:
            client.send(encode(Challenged(self.id, self.by.info, self.format, self.rematch)))
        if self.holder and player in (self.by, self.holder):
            client.send(encode(ChallengeHeld(self.id, self.by.info, self.holder.info)))

    def show(self) -> None:
        self.shown = True
        for player in filter(None, (self.by, self.to)):
            for client in player.clients:
                self.show_to(client, player)
