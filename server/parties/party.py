"""One party: its members, its host, and the contest that it runs."""

import logging
from collections import deque
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from itertools import islice

from ...game.contests import standings
from ...game.contests.record import ContestRecord, ContestRules
from ...game.protocol.messages import (
    ContestEnded,
    ContestStarted,
    PartyJoined,
    PartyMember,
    PartyState,
    PastContest,
)
from ..clock import Timer
from ..errors import RefusalError
from ..ids import new_id
from ..sharing import Kind
from ..store.parties import PartyRow, PastRow
from ..wire import Connection, encode
from .contest import MAX_CHOSEN, Contest
from .feed import PartyFeed, Pulse
from .grounds import Grounds
from .showdown_contest import ShowdownContest
from .staged_contest import StagedContest

log = logging.getLogger(__name__)

HOST_ABSENCE = 120
PAST_KEPT = 10
MAX_SHOWN_MEMBERS = 40


class Party:
    """`Parties` says who its `members` are, longest-standing first. The rest is its own."""

    def __init__(self, row: PartyRow, grounds: Grounds) -> None:
        self.code = row.code
        self.host = row.host
        self.locked = row.locked
        self.used_at = row.used_at
        self.members = dict.fromkeys(row.members)
        self.removed = {*row.removed}
        self.feed = PartyFeed(grounds, self.members, self.state, self._pulse)
        self.contest: Contest | None = None  # running, or else the last
        self._grounds = grounds
        self._past = deque(row.past, PAST_KEPT)
        self._announced = True  # a contest isn't until its start is stored
        self._host_timer: Timer | None = None
        self._host_is_gone = False
        self.mind_host()

    @property
    def running(self) -> Contest | None:
        return self.contest if self.contest and not self.contest.record.finished else None

    @property
    def host_name(self) -> str:
        return self._grounds.names[self.host].name

    @property
    def heir(self) -> str | None:
        """Who may take over, if the host has been gone for long enough."""
        return next(self._online_members(), None) if self._host_is_gone else None

    def people(self) -> Iterator[str]:
        """Everyone whose name it may show."""
        yield from self.members
        yield from self.contest.record.entrants if self.contest else ()
        yield from (player for past in self._past for player in past.chosen)

    def is_on(self, contest: str) -> bool:
        return self.running is not None and self.running.id == contest

    def require_host(self, player: str) -> None:
        if player != self.host:
            raise RefusalError("not_seated.host")

    def require_running(self) -> Contest:
        if self.running is None:
            raise RefusalError("not_found.contest_over")
        return self.running

    def use(self) -> None:
        """Also stores what else has changed."""
        store = self._grounds.store
        self.used_at = store.now()
        if self.members:
            store.parties.save(self.code, self.host, self.locked, self.used_at)
        self.feed.touch()

    def lock(self, on: bool) -> None:
        self.locked = on
        self.use()

    def hand_over(self, to: str) -> None:
        if to not in self.members:
            raise RefusalError("not_found.member")
        self.host = to
        self.stop_timer()
        self.mind_host()
        self.use()

    def take_over(self, player: str) -> None:
        if player != self.heir:
            raise RefusalError("not_seated.heir")
        self.hand_over(player)

    def find_new_host(self) -> None:
        self.hand_over(next(self._online_members(), next(iter(self.members))))

    def mind_host(self) -> None:
        """Call it whenever the host may have come or gone."""
        if self.host in self._grounds.online:
            self.stop_timer()
        elif self._host_timer is None and self.members:
            self._host_timer = self._grounds.clock.call_later(HOST_ABSENCE, self._give_up_on_host)

    def stop_timer(self) -> None:
        if self._host_timer:
            self._host_timer.cancel()
        self._host_timer, self._host_is_gone = None, False

    def greet(self, connection: Connection, player: str) -> None:
        link = connection.sharer.link(Kind.PARTY, self.code)
        connection.send(encode(PartyJoined(self.code, link)))
        self.feed.greet(connection)
        if (contest := self.contest) and self._announced:
            if self.running:
                connection.send(encode(self._started(contest)))
            contest.greet(connection, player)

    def start(self, rules: ContestRules, *, sit_out: bool) -> Contest:
        if self.running:
            raise RefusalError("busy.contest_running")
        grounds = self._grounds
        willing = (each for each in self._online_members() if not (sit_out and each == self.host))
        entrants = [*filter(grounds.roll.could_be_free, willing)]
        if len(entrants) < 2:
            raise RefusalError("not_found.entrants")
        grounds.chance.shuffle(entrants)
        id_, record = new_id(grounds.chance), ContestRecord(rules, entrants, len(entrants))
        self._announced = False
        self.take_up(id_, record, grounds.store.contests.start(id_, self.code, record))
        self.use()
        return self.require_running()

    def take_up(
        self, id_: str, record: ContestRecord, stored: Awaitable[None] | None = None
    ) -> None:
        """A new contest, once it is `stored`, or one from before a restart."""
        kind = ShowdownContest if record.rules.kind == "showdown" else StagedContest
        self.contest = contest = kind(id_, self.code, record, self._grounds, self.feed)
        if not record.finished:
            contest.hold_entrants()
            self._grounds.tasks.start(self._run(contest, stored))

    def state(self) -> PartyState:
        grounds = self._grounds
        past = [
            PastContest(contest, kind, goal, grounds.named(chosen))
            for contest, kind, goal, chosen in reversed(self._past)
        ]
        return PartyState(
            self.code,
            grounds.names[self.host],
            self.heir,
            self.locked,
            size=len(self.members),
            online=sum(1 for _ in self._online_members()),
            members=[*islice(self.newest_first(), MAX_SHOWN_MEMBERS)],
            past=past,
            contest=self.contest and self.contest.shown(),
        )

    def preview(self) -> object:
        """For someone who has the link, and has yet to join."""
        host, size = self._grounds.names[self.host], len(self.members)
        return {"party": self.code, "host": host, "size": size, "locked": self.locked}

    def newest_first(self) -> Iterator[PartyMember]:
        for player in reversed(self.members):
            info = self._grounds.names[player]
            yield PartyMember(player, info.name, info.bot, player in self._grounds.online)

    def _pulse(self) -> Pulse:
        return self.contest.pulse() if self.contest else Pulse()

    def _online_members(self) -> Iterator[str]:
        return (player for player in self.members if player in self._grounds.online)

    def _give_up_on_host(self) -> None:
        self._host_is_gone = True
        self.feed.touch()

    def _started(self, contest: Contest) -> ContestStarted:
        return ContestStarted(self.code, contest.id, contest.record.rules.kind)

    async def _run(self, contest: Contest, stored: Awaitable[None] | None) -> None:
        record, grounds = contest.record, self._grounds
        try:
            if stored:
                await stored
                self._announced = True
                self.feed.tell_all(self._started(contest))
                self.feed.touch(urgent=True)
                contest.tell_status(each for each in self.members if not contest.holds(each))
            await contest.play()
        except Exception:
            log.exception("a contest failed", extra={"contest": contest.id})
            contest.call_off()
        chosen = standings.chosen(replace(record, finished=True))[:MAX_CHOSEN]
        contest.release_all()
        await grounds.store.contests.end(contest.id, chosen)
        contest.finish()
        if not record.called_off:
            self._past.append(PastRow(contest.id, record.rules.kind, record.rules.goal, chosen))
        contest.tell_status(self.members)
        for player in self.members:
            grounds.online.tell(
                player, ContestEnded(self.code, contest.id, contest.place_of(player))
            )
        self.use()
        self.feed.touch(urgent=True)
