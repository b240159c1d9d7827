"""Parties: joining and running one, its contests, and its big screens."""

from collections.abc import Awaitable, Callable

from ...game.contests.record import ContestRules
from ...game.protocol import party_requests as requests
from ...game.protocol.messages import Cheered, PartyWatched
from ..errors import RefusalError
from ..ids import is_invite_code
from ..links import Links
from ..parties.parties import Parties
from ..parties.party import Party
from ..players.online import OnlinePlayers
from .limits import RateLimits
from .session import Feature, Handlers, Pending, Session


class Partying(Feature):
    """`settled` waits until what has been decided is on disk."""

    def __init__(
        self,
        parties: Parties,
        online: OnlinePlayers,
        limits: RateLimits,
        links: Links,
        settled: Callable[[], Awaitable[None]],
    ) -> None:
        self._parties = parties
        self._online = online
        self._limits = limits
        self._links = links
        self._settled = settled
        self._shown_on: dict[Session, Party] = {}

    def handlers(self) -> Handlers:
        return {
            requests.OpenParty: self._open,
            requests.JoinParty: self._join,
            requests.LeaveParty: self._leave,
            requests.WatchParty: self._watch,
            requests.LockParty: self._lock,
            requests.RemoveMember: self._remove,
            requests.HandOver: self._hand_over,
            requests.TakeOver: self._take_over,
            requests.CloseParty: self._close,
            requests.StartContest: self._start,
            requests.CallOff: self._call_off,
            requests.EnterContest: self._enter,
            requests.Withdraw: self._withdraw,
            requests.Cheer: self._cheer,
        }

    def on_end(self, session: Session) -> None:
        if party := self._shown_on.pop(session, None):
            party.feed.remove_screen(session)

    def find(self, typed: str, address: str, player: str = "") -> Party:
        """Guesses count as those at invite codes do. A member is never refused for others'."""
        party = self._parties.find(typed)
        if party and player in party.members:
            return party
        self._limits.invite_codes.check(address)
        if party is None:
            self._limits.invite_codes.count(address, is_invite_code(typed))
            raise RefusalError("not_found.party")
        return party

    def _own(self, session: Session, typed: str) -> Party:
        party = self.find(typed, session.address, session.player)
        if session.player not in party.members:
            raise RefusalError("not_seated.party")
        return party

    def _hosted(self, session: Session, typed: str) -> Party:
        party = self._own(session, typed)
        party.require_host(session.player)
        return party

    def _open(self, session: Session, _: requests.OpenParty) -> Pending:
        self._limits.parties.spend(session.address)
        return self._greet(self._parties.open(session.player), session.player)

    def _join(self, session: Session, request: requests.JoinParty) -> Pending:
        party = self.find(request.party, session.address, session.player)
        self._parties.join(party, session.player)
        return self._greet(party, session.player)

    async def _greet(self, party: Party, player: str) -> None:
        await self._settled()
        for connection in self._online.connections(player) if player in party.members else ():
            party.greet(connection, player)

    def _leave(self, session: Session, request: requests.LeaveParty) -> None:
        self._parties.leave(self._own(session, request.party), session.player, "left")

    def _watch(self, session: Session, request: requests.WatchParty) -> None:
        if not session.player:
            if not session.peer.admit(fighting=False):
                return
            self._limits.check_password(request.password, session.address)
        party = self.find(request.party, session.address, session.player)
        if self._shown_on.get(session) is not party:
            party.feed.add_screen(session)
            self.on_end(session)
        page, local_only = self._links.for_visitor(request.url or session.reached_at)
        session.is_screen = True
        self._shown_on[session] = party
        # A camera needs no preview, and a shorter link scans from further away.
        session.reply(PartyWatched(party.code, f"{page}#/party/{party.code}", local_only))
        party.feed.greet(session)

    def _lock(self, session: Session, request: requests.LockParty) -> None:
        self._hosted(session, request.party).lock(request.on)

    def _remove(self, session: Session, request: requests.RemoveMember) -> None:
        reason = "left" if request.player == session.player else "removed"
        self._parties.leave(self._hosted(session, request.party), request.player, reason)

    def _hand_over(self, session: Session, request: requests.HandOver) -> None:
        self._hosted(session, request.party).hand_over(request.player)

    def _take_over(self, session: Session, request: requests.TakeOver) -> None:
        self._own(session, request.party).take_over(session.player)

    def _close(self, session: Session, request: requests.CloseParty) -> None:
        self._parties.close(self._hosted(session, request.party), "closed")

    def _start(self, session: Session, request: requests.StartContest) -> None:
        party, usual = self._hosted(session, request.party), ContestRules(request.kind)
        self._limits.fights.check(session.address)
        rules = ContestRules(
            request.kind,
            request.goal or usual.goal,
            request.first_to or usual.first_to,
            request.clock or usual.clock,
            usual.pause if request.pause is None else request.pause,
        )
        entrants = self._parties.start_contest(party, rules, sit_out=bool(request.sit_out))
        # Like a fight, it is kept for good.
        self._limits.fights.count(session.address, 1 + entrants / 4)

    def _call_off(self, session: Session, request: requests.CallOff) -> None:
        self._hosted(session, request.party).require_running().call_off()

    def _enter(self, session: Session, request: requests.EnterContest) -> None:
        self._own(session, request.party).require_running().enter(session.player)

    def _withdraw(self, session: Session, request: requests.Withdraw) -> None:
        self._own(session, request.party).require_running().withdraw(session.player)

    def _cheer(self, session: Session, request: requests.Cheer) -> None:
        party = self._own(session, request.party)
        self._limits.emotes.spend(session.player)
        cheered = Cheered(party.code, self._online[session.player].info, request.emote)
        if not party.feed.cheer(cheered):
            session.reply(cheered)  # lost in the roar, which is no fault of theirs
