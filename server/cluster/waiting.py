"""Challenges that outlive a leader: each player's own node keeps a copy of theirs."""

from collections.abc import Iterable
from typing import cast

from ...game.protocol.messages import ChallengeClosed, ChallengeReleased
from ..assembly import LobbyParts
from ..lobby.challenges import Challenge
from . import notes
from .far_session import FarSession


class WaitingCopies:
    def __init__(self, lobby: LobbyParts) -> None:
        self._lobby = lobby
        lobby.board.changed.listen(self._send_copies)
        lobby.attendance.arrived.listen(lambda arrival: self._send_copies(arrival[0]))

    def restore(self, copies: Iterable[notes.Waiting]) -> None:
        """Once all the sessions are attached. Whoever's challenge can't go on is told so."""
        for copy in {copy.id: copy for copy in copies}.values():
            now = self._lobby.roll.fight_of(copy.by.id)
            if not (now and now.challenge == copy.id):
                (self._hold_again if copy.kind == "invite" else self._post_again)(copy)

    def _post_again(self, copy: notes.Waiting) -> None:
        lobby = self._lobby
        if self._can_wait(copy.by.id):
            terms = (copy.format, copy.to, copy.rematch, copy.listed, copy.casual)
            challenge = Challenge(copy.id, copy.kind, copy.by, *terms)
            challenge.unheard = bool(copy.to) and copy.by.id in lobby.blocks.blocked_by(copy.to.id)
            lobby.board.post(challenge, copy.seconds_left)
            return
        for player in filter(None, (copy.by, copy.to)):
            lobby.online.tell(player.id, ChallengeClosed(copy.id, "cancelled"))
            self._send_copies(player.id)

    def _hold_again(self, copy: notes.Waiting) -> None:
        lobby, invite = self._lobby, self._lobby.board.find(copy.id)
        assert copy.holder, "an invite is stored, and copied only for its hold"
        if invite and self._can_wait(copy.holder.id):
            lobby.board.hold(invite, copy.holder)
            lobby.matchmaker.seat_holder(copy.by.id)
            return
        lobby.online.tell(copy.holder.id, ChallengeClosed(copy.id, "cancelled"))
        lobby.online.tell(copy.by.id, ChallengeReleased(copy.id))

    def _can_wait(self, player: str) -> bool:
        return player in self._lobby.online and self._lobby.roll.is_free(player)

    def _send_copies(self, player: str) -> None:
        copies = [
            _copy(each)
            for each in self._lobby.board.concerning(player)
            if player in each.concerned and (each.kind != "invite" or each.holder)
        ]
        for session in cast("Iterable[FarSession]", self._lobby.online.connections(player)):
            if copies or session.waiting:
                session.waiting = bool(copies)
                # It rides with the message that tells of it. So does its end, or of its fight.
                session.far.tell(notes.Keep(session.far.number, copies), urgent=False)


def _copy(challenge: Challenge) -> notes.Waiting:
    timer = challenge.watcher_timer
    return notes.Waiting(
        *(challenge.id, challenge.kind, challenge.by, challenge.format, challenge.to),
        *(challenge.rematch, challenge.listed, challenge.casual, challenge.holder),
        seconds_left=timer.seconds_left if timer else 0,
    )
