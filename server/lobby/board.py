"""The waiting challenges: who has which, their timers, and who is told when one goes."""

from collections.abc import Coroutine, Iterable, Iterator
from functools import partial
from typing import Any

from ...game.protocol.messages import (
    ChallengeClosed,
    ChallengeHeld,
    ChallengeReleased,
    ClosingReason,
    ListedChallenge,
    PlayerInfo,
)
from ..clock import ListeningClock
from ..ids import read_invite_code
from ..players.accounts import Accounts
from ..players.online import OnlinePlayers
from ..signals import Signal
from ..store.players import A_DAY, PlayerStore
from ..wire import Connection
from .challenges import Challenge
from .cool_downs import CoolDowns

INVITE_LIFETIME = A_DAY
# A challenge by name waits this long for a target who has disconnected: enough for a reload.
TARGET_GRACE = 10


class ChallengeBoard:
    """`wait_over` hears of each challenge that nobody accepted in time.

    `changed` hears of each player whom a challenge has begun or ceased to concern.
    """

    def __init__(
        self,
        store: PlayerStore,
        online: OnlinePlayers,
        cool_downs: CoolDowns,
        clock: ListeningClock,
    ) -> None:
        self.wait_over = Signal[Challenge]()
        self.changed = Signal[str]()
        self._store = store
        self._online = online
        self._cool_downs = cool_downs
        self._clock = clock
        self._by_id: dict[str, Challenge] = {}
        # Few, since two that are alike are matched unless one challenger has blocked the other.
        self._open: list[Challenge] = []
        # By player.
        self._own: dict[str, Challenge] = {}
        self._invites: dict[str, Challenge] = {}
        self._held: dict[str, Challenge] = {}
        self._incoming: dict[str, list[Challenge]] = {}

    async def restore(self, accounts: Accounts, wait: float) -> None:
        """Pick up the invites that were good when the server stopped."""
        stored = await self._store.invites()
        players = await accounts.describe(invite.player for invite in stored)
        for code, player, format_, age, wait_skipped, casual in stored:
            invite = Challenge(
                code, "invite", players[player], format_, listed=False, casual=casual
            )
            self._add(invite)
            self._show(invite, wait, max(age, 0))
            if wait_skipped:
                invite.stop_waiting_for_watcher()

    def find(self, typed: str) -> Challenge | None:
        challenge = self._by_id.get(typed) or self._by_id.get(read_invite_code(typed))
        return challenge if challenge and challenge.shown else None

    def open_like(self, wanted: Challenge) -> Iterator[Challenge]:
        """Oldest first."""
        terms = (wanted.format, wanted.casual)
        return (each for each in self._open if (each.format, each.casual) == terms)

    def challenge_of(self, player: str) -> Challenge | None:
        """Their open or direct one."""
        return self._own.get(player)

    def invite_of(self, player: str) -> Challenge | None:
        return self._invites.get(player)

    def held_by(self, player: str) -> Challenge | None:
        """Someone's invite that they accepted and wait on."""
        return self._held.get(player)

    def concerning(self, player: str) -> list[Challenge]:
        theirs = (index.get(player) for index in (self._own, self._invites, self._held))
        return [*filter(None, theirs), *self._incoming.get(player, ())]

    def inviters(self) -> Iterable[str]:
        return self._invites.keys()

    def listed(self) -> Iterator[ListedChallenge]:
        """Newest first."""
        for challenge in reversed(self._open):
            yield ListedChallenge(challenge.id, challenge.by, challenge.format, challenge.casual)

    def post(self, challenge: Challenge, wait: float) -> None:
        """It replaces its challenger's open or direct one."""
        self._add(challenge)
        self._show(challenge, wait)

    def post_invite(self, invite: Challenge, wait: float) -> Coroutine[Any, Any, None]:
        """It replaces the last one at once. Await the result to have it stored and shown."""
        self._add(invite)
        stored = self._store.add_invite(invite.id, invite.by.id, invite.format, invite.casual)

        async def show() -> None:
            await stored
            if invite.id in self._by_id:
                self._show(invite, wait)

        return show()

    def skip_wait(self, challenge: Challenge) -> None:
        challenge.stop_waiting_for_watcher()
        self._cool_downs.note_closed(challenge.by, challenge.to, "cancelled")
        if challenge.kind == "invite":
            self._store.skip_invite_wait(challenge.id)

    def take(self, challenge: Challenge) -> None:
        """Remove it, telling nobody: it has become a fight."""
        challenge.stop_timers()
        del self._by_id[challenge.id], self._index_of_kind(challenge)[challenge.by.id]
        if challenge.kind == "open":
            self._open.remove(challenge)
        if to := challenge.to:
            self._incoming[to.id].remove(challenge)
            if not self._incoming[to.id]:
                del self._incoming[to.id]
        if challenge.holder:
            del self._held[challenge.holder.id]
        for player in challenge.concerned:
            self.changed.publish(player)

    def close(
        self, challenge: Challenge | None, reason: ClosingReason, *, left: bool = False
    ) -> None:
        if challenge is None:
            return
        self.take(challenge)
        self._cool_downs.note_closed(challenge.by, challenge.to, reason)

        def announce(_stored: object = None) -> None:
            for player in challenge.concerned if challenge.shown else ():
                self._online.tell(player, ChallengeClosed(challenge.id, reason, left=left))

        if challenge.kind == "invite":
            # Or a crash could bring back an invite that its owner saw withdrawn.
            self._store.delete_invite(challenge.id).add_done_callback(announce)
        else:
            announce()

    def hold(self, invite: Challenge, accepter: PlayerInfo) -> None:
        if self.held_by(accepter.id) is not invite:
            self.release(accepter.id, "cancelled")
        invite.holder, self._held[accepter.id] = accepter, invite
        for player in invite.concerned:
            self._online.tell(player, ChallengeHeld(invite.id, invite.by, accepter))
            self.changed.publish(player)

    def release(self, holder: str, reason: ClosingReason) -> None:
        """End this player's hold, if they have one. The invite itself stays good."""
        if invite := self._held.pop(holder, None):
            invite.holder = None
            self._online.tell(holder, ChallengeClosed(invite.id, reason))
            self._online.tell(invite.by.id, ChallengeReleased(invite.id))
            for player in (holder, invite.by.id):
                self.changed.publish(player)

    def stop_waiting(self, player: str) -> None:
        """Drop all that they wait on but their invite."""
        self.close(self.challenge_of(player), "cancelled")
        self.release(player, "cancelled")

    def expel(self, player: str) -> None:
        self.stop_waiting(player)
        self.close(self.invite_of(player), "cancelled")
        for challenge in [*self._incoming.get(player, ())]:
            self.close(challenge, "declined")

    def note_block(self, block: tuple[str, str]) -> None:
        player, pest = block
        if (theirs := self.challenge_of(pest)) and theirs.reaches(player):
            theirs.unheard = True
            self._online.tell(player, ChallengeClosed(theirs.id, "cancelled"))
            for each in block:
                self.changed.publish(each)
        if (own := self.challenge_of(player)) and own.is_for(pest):
            self.close(own, "cancelled")
        for holder, inviter in (block, (pest, player)):
            if (invite := self.held_by(holder)) and invite.by.id == inviter:
                self.release(holder, "cancelled")

    def arrive(self, player: str, connection: Connection) -> None:
        for challenge in self.concerning(player):
            if challenge.is_for(player):
                challenge.stop_expiring()
            challenge.show_to(connection, player)

    def leave(self, player: str) -> None:
        """Their last connection has closed."""
        self.stop_waiting(player)
        for challenge in self._incoming.get(player, ()):
            close = partial(self.close, challenge, "expired", left=True)
            challenge.expiry_timer = self._clock.call_later(TARGET_GRACE, close)

    def rename(self, player: PlayerInfo) -> None:
        for challenge in self.concerning(player.id):
            if challenge.is_for(player.id):
                challenge.to = player
            elif challenge.is_held_by(player.id):
                challenge.holder = player
            else:
                challenge.by = player

    def stop_timers(self) -> None:
        for challenge in self._by_id.values():
            challenge.stop_timers()

    def _index_of_kind(self, challenge: Challenge) -> dict[str, Challenge]:
        return self._invites if challenge.kind == "invite" else self._own

    def _add(self, challenge: Challenge) -> None:
        index = self._index_of_kind(challenge)
        self.close(index.get(challenge.by.id), "cancelled")
        self._by_id[challenge.id] = index[challenge.by.id] = challenge
        if challenge.to:
            self._incoming.setdefault(challenge.to.id, []).append(challenge)
        if challenge.kind == "open":
            self._open.append(challenge)

    def _show(self, challenge: Challenge, wait: float, age: float = 0) -> None:
        """Start its timers, as if it had opened `age` seconds ago, and tell those concerned."""
        call_later = self._clock.call_later
        if age <= wait:
            wait_over = partial(self.wait_over.publish, challenge)
            challenge.watcher_timer = call_later(wait - age, wait_over)
        if challenge.kind == "invite":
            expire = partial(self.close, challenge, "expired")
            challenge.expiry_timer = call_later(INVITE_LIFETIME - age, expire)
        challenge.shown = True
        for player in challenge.concerned:
            for connection in self._online.connections(player):
                challenge.show_to(connection, player)
            self.changed.publish(player)
