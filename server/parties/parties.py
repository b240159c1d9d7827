"""All the parties, and who is in which. As in the lobby, no decision has an `await` in it."""

from collections.abc import Awaitable, Callable, Iterable

from ...game.contests.record import ContestRules
from ...game.protocol.messages import PartyLeft, PlayerInfo
from ...game.protocol.party_messages import LeavingReason
from ..errors import RefusalError
from ..fights.fights import FightOver
from ..ids import new_invite_code, read_invite_code
from ..lobby.attendance import Attendance
from ..players.accounts import Accounts
from ..store.parties import PartyRow
from ..store.players import A_DAY
from ..store.rows import DELETED
from ..wire import Connection, encode
from .grounds import Grounds
from .party import PAST_KEPT, Party
from .showdown_contest import ShowdownContest
from .staged_contest import StagedContest

MAX_MEMBERS = 1000
MAX_PARTIES_A_PLAYER = 10
UNUSED_SECONDS = 7 * A_DAY


class Parties:
    def __init__(self, grounds: Grounds, accounts: Accounts, attendance: Attendance) -> None:
        self._grounds = grounds
        self._store = grounds.store.parties
        self._accounts = accounts
        self._by_code: dict[str, Party] = {}
        self._by_member: dict[str, list[Party]] = {}
        # Those with a contest running, by its id. A closed one stays until its fights have stopped.
        self._contesting: dict[str, Party] = {}
        attendance.arrived.listen(self._on_arrival)
        attendance.gone.listen(self._on_change_in)
        accounts.renamed.listen(self._on_rename)
        accounts.expelled.listen(self._on_expulsion)
        grounds.fights.over.listen(self._on_fight_over)

    async def restore(self, resume_fights: Callable[[], Awaitable[None]]) -> None:
        """Nothing is awaited after the fights resume, so none ends before its contest is back."""
        contests = self._grounds.store.contests
        rows = await self._store.all(PAST_KEPT)
        still_open = {row.code for row in rows}
        for contest, code in await contests.unfinished():
            if code not in still_open:
                rows.append(PartyRow(code, "", False, 0, [], [], [], contest))
        records = [await contests.record(row.last_contest or "") for row in rows]
        people = {player for record in records if record for player in record.entrants}
        for row in rows:
            people.update(row.members, *(past.chosen for past in row.past))
        self._grounds.names.update(await self._accounts.describe(sorted(people)))
        await resume_fights()
        for row, record in zip(rows, records, strict=True):
            party = self._add(row) if row.members else Party(row, self._grounds)
            if row.last_contest and record:
                party.take_up(row.last_contest, record)
                self._contesting[row.last_contest] = party

    def find(self, typed: str) -> Party | None:
        return self._by_code.get(read_invite_code(typed))

    def people(self) -> Iterable[str]:
        return self._grounds.names.keys()

    def showdown(self, contest: str, player: str) -> ShowdownContest | None:
        """If that is the id of a showdown in one of the player's parties."""
        for party in self._by_member.get(player, ()):
            if isinstance(found := party.contest, ShowdownContest) and found.id == contest:
                return found
        return None

    def open(self, host: str) -> Party:
        self._require_room_for(host)
        code, now = new_invite_code(self._grounds.chance), self._grounds.store.now()
        self._grounds.names[host] = self._grounds.online[host].info
        self._store.open(code, host)
        return self._add(PartyRow(code, host, False, now, [host], [], [], None))

    def join(self, party: Party, player: str) -> None:
        """A newcomer also enters the contest, if it takes them."""
        if player not in party.members:
            if player in party.removed:
                raise RefusalError("not_seated.removed")
            # Someone whom the host has blocked isn't told so.
            if party.locked or player in self._grounds.blocks.blocked_by(party.host):
                raise RefusalError("busy.party_locked")
            if len(party.members) >= MAX_MEMBERS:
                raise RefusalError("busy.party_full", count=MAX_MEMBERS)
            self._require_room_for(player)
            self._grounds.names[player] = self._grounds.online[player].info
            party.members[player] = None
            self._by_member.setdefault(player, []).append(party)
            self._store.save_member(party.code, player, removed=False)
            contest = party.running
            if contest and contest.takes_latecomers and self._grounds.roll.could_be_free(player):
                contest.enter(player)
        party.use()

    def leave(self, party: Party, player: str, reason: LeavingReason) -> None:
        """A host who leaves hands it on, and the last member closes it."""
        if player not in party.members:
            raise RefusalError("not_found.member")
        if len(party.members) == 1:
            self.close(party, reason)
            return
        if party.running:
            party.running.withdraw(player)
        self._drop(party, player)
        if player == party.host:
            party.find_new_host()
        if reason == "removed":
            party.removed.add(player)
            stored = self._store.save_member(party.code, player, removed=True)
        else:
            stored = self._store.delete_member(party.code, player)
        left = PartyLeft(party.code, reason)
        stored.add_done_callback(lambda _: self._grounds.online.tell(player, left))
        party.feed.touch()

    def close(self, party: Party, reason: LeavingReason) -> None:
        members, screens = [*party.members], [*party.feed.screens]
        if party.running:
            party.running.call_off()
        party.stop_timer()
        del self._by_code[party.code]
        for player in members:
            self._drop(party, player)

        def announce(_stored: object) -> None:
            for player in members:
                self._grounds.online.tell(player, PartyLeft(party.code, reason))
            for screen in screens:
                screen.send(encode(PartyLeft(party.code, "closed")))

        self._store.close(party.code).add_done_callback(announce)

    def start_contest(self, party: Party, rules: ContestRules, *, sit_out: bool) -> int:
        """Returns how many have entered."""
        contest = party.start(rules, sit_out=sit_out)
        self._contesting[contest.id] = party
        return contest.record.starters

    def tidy(self) -> None:
        """Close those that are unused, and let go of names that none shows."""
        cutoff, names = self._grounds.store.now() - UNUSED_SECONDS, self._grounds.names
        for party in [*self._by_code.values()]:
            if party.used_at < cutoff and not party.running:
                self.close(party, "expired")
        self._contesting = {id_: each for id_, each in self._contesting.items() if each.is_on(id_)}
        parties = (*self._by_code.values(), *self._contesting.values())
        for player in names.keys() - {each for party in parties for each in party.people()}:
            del names[player]

    def stop_timers(self) -> None:
        for party in self._by_code.values():
            party.stop_timer()

    def _require_room_for(self, player: str) -> None:
        if len(self._by_member.get(player, ())) >= MAX_PARTIES_A_PLAYER:
            raise RefusalError("rate_limited.own_parties", count=MAX_PARTIES_A_PLAYER)

    def _add(self, row: PartyRow) -> Party:
        party = self._by_code[row.code] = Party(row, self._grounds)
        for player in row.members:
            self._by_member.setdefault(player, []).append(party)
        return party

    def _drop(self, party: Party, player: str) -> None:
        del party.members[player]
        self._by_member[player].remove(party)
        if not self._by_member[player]:
            del self._by_member[player]

    def _on_arrival(self, arrival: tuple[str, Connection]) -> None:
        player, connection = arrival
        for party in self._by_member.get(player, ()):
            party.mind_host()
            party.greet(connection, player)

    def _on_change_in(self, player: str) -> None:
        for party in self._by_member.get(player, ()):
            party.mind_host()
            party.feed.touch()

    def _on_rename(self, player: PlayerInfo) -> None:
        if self._grounds.names.get(player.id, player) != player:
            self._grounds.names[player.id] = player
            for party in self._by_code.values():
                if player.id in party.people():
                    party.feed.touch()

    def _on_expulsion(self, player: str) -> None:
        if self._accounts.is_leaving(player):
            self._on_rename(PlayerInfo(player, DELETED))
        for party in [*self._by_member.get(player, ())]:
            self.leave(party, player, "left")

    def _on_fight_over(self, over: FightOver) -> None:
        party = self._contesting.get(contest := over.pairing.contest or "")
        if party and party.is_on(contest) and isinstance(party.contest, StagedContest):
            party.contest.note_over(over)
