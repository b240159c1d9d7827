"""The waiting challenges: where each is noted, its timers, and who is told when it goes."""

import asyncio
from collections.abc import Callable

from ..game.protocol.messages import (
    ChallengeClosed,
    ChallengeHeld,
    ChallengeReleased,
    ClosingReason,
)
from ..game.scoring import Format
from .challenges import Challenge
from .ids import read_invite_code
from .players import Player
from .store.players import A_DAY, PlayerStore

INVITE_LIFETIME = A_DAY


class Board:
    """`on_wait_over` hears of each challenge that nobody accepted in time."""

    def __init__(self, store: PlayerStore, on_wait_over: Callable[[Challenge], None]) -> None:
        self.waiting: dict[str, Challenge] = {}
        # Two of a format would have been matched, so there is at most one of each.
        self.open: dict[Format, Challenge] = {}
        self._store = store
        self._on_wait_over = on_wait_over

    def find(self, typed: str) -> Challenge | None:
        challenge = self.waiting.get(typed) or self.waiting.get(read_invite_code(typed))
        return challenge if challenge and challenge.shown else None

    def add(self, challenge: Challenge) -> None:
        """It replaces its challenger's like."""
        by = challenge.by
        if challenge.kind == "invite":
            self.close(by.invite, "cancelled")
            by.invite = challenge
        else:
            self.close(by.challenge, "cancelled")
            by.challenge = challenge
        self.waiting[challenge.id] = challenge
        if challenge.to:
            challenge.to.incoming += (challenge,)
        if challenge.kind == "open":
            self.open[challenge.format] = challenge

    def show(self, challenge: Challenge, wait: float, age: float = 0) -> None:
        """Start its timers, as if it had opened `age` seconds ago, and tell those concerned."""
        loop = asyncio.get_running_loop()
        challenge.watcher_at = loop.time() + wait - age
        if age <= wait:
            challenge.watcher_timer = loop.call_later(wait - age, self._on_wait_over, challenge)
        if challenge.kind == "invite":
            life = INVITE_LIFETIME - age
            challenge.expiry_timer = loop.call_later(life, self.close, challenge, "expired")
        challenge.show()

    def take(self, challenge: Challenge) -> None:
        """Remove it, telling nobody: it has become a fight."""
        del self.waiting[challenge.id]
        challenge.stop_timers()
        if challenge.kind == "invite":
            challenge.by.invite = None
        else:
            challenge.by.challenge = None
        if challenge.kind == "open":
            del self.open[challenge.format]
        if to := challenge.to:
            to.incoming = tuple(each for each in to.incoming if each is not challenge)
        if challenge.holder:
            challenge.holder.holding = None

    def close(self, challenge: Challenge | None, reason: ClosingReason) -> None:
        if challenge is None:
            return
        self.take(challenge)

        def announce(_stored: object = None) -> None:
            for player in filter(None, (challenge.by, challenge.to, challenge.holder)):
                if challenge.shown:
                    player.tell(ChallengeClosed(challenge.id, reason))

        if challenge.kind == "invite":
            # Or a crash could bring back an invite that its owner saw withdrawn.
            self._store.delete_invite(challenge.id).add_done_callback(announce)
        else:
            announce()

    def hold(self, invite: Challenge, accepter: Player) -> None:
        if accepter.holding is not invite:
            self.release(accepter, "cancelled")
        invite.holder, accepter.holding = accepter, invite
        for player in (invite.by, accepter):
            player.tell(ChallengeHeld(invite.id, invite.by.info, accepter.info))

    def release(self, holder: Player, reason: ClosingReason) -> None:
        """End this player's hold, if they have one. The invite itself stays good."""
        if invite := holder.holding:
            invite.holder = holder.holding = None
            holder.tell(ChallengeClosed(invite.id, reason))
            invite.by.tell(ChallengeReleased(invite.id))

    def stop_timers(self) -> None:
        for challenge in self.waiting.values():
            challenge.stop_timers()
