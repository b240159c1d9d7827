"""A challenge that is waiting for a fight."""

from dataclasses import dataclass

from ...game.protocol.messages import (
    Challenged,
    ChallengeHeld,
    ChallengeKind,
    ChallengeOpened,
    PlayerInfo,
)
from ...game.scoring import Format
from ..clock import Timer
from ..sharing import Kind
from ..wire import Connection, encode


@dataclass(eq=False, slots=True)
class Challenge:
    """Once it is on the board, only the board changes it."""

    id: str
    kind: ChallengeKind
    by: PlayerInfo
    format: Format
    to: PlayerInfo | None = None
    rematch: str | None = None
    listed: bool = True  # whether its fight will be
    casual: bool = False
    unheard: bool = False  # `to` has blocked its challenger, to whom it looks like any other
    shown: bool = False  # an invite isn't until it is stored
    holder: PlayerInfo | None = None
    watcher_timer: Timer | None = None
    expiry_timer: Timer | None = None

    @property
    def concerned(self) -> list[str]:
        to = None if self.unheard else self.to
        return [player.id for player in (self.by, to, self.holder) if player]

    def is_for(self, player: str) -> bool:
        return self.to is not None and self.to.id == player

    def reaches(self, player: str) -> bool:
        return self.is_for(player) and not self.unheard

    def is_held_by(self, player: str) -> bool:
        return self.holder is not None and self.holder.id == player

    def stop_waiting_for_watcher(self) -> None:
        if self.watcher_timer:
            self.watcher_timer.cancel()
            self.watcher_timer = None

    def stop_expiring(self) -> None:
        if self.expiry_timer:
            self.expiry_timer.cancel()
            self.expiry_timer = None

    def stop_timers(self) -> None:
        self.stop_waiting_for_watcher()
        self.stop_expiring()

    def show_to(self, connection: Connection, player: str) -> None:
        """What this player should know of it, when it opens and when they connect."""
        if player == self.by.id and self.shown:
            left = round(self.watcher_timer.seconds_left, 3) if self.watcher_timer else 0.0
            link = connection.sharer.link(Kind.INVITE, self.id) if self.kind == "invite" else None
            opened = ChallengeOpened(self.id, left, self.kind, self.format, self.to, link)
            opened.casual = self.casual
            connection.send(encode(opened))
        if self.reaches(player):
            challenged = Challenged(self.id, self.by, self.format, self.rematch, casual=self.casual)
            connection.send(encode(challenged))
        if self.holder:
            connection.send(encode(ChallengeHeld(self.id, self.by, self.holder)))
