"""A knockout or a league: stage after stage of ordinary fights."""

from collections.abc import Iterator, Sequence

from ...game.contests import league
from ...game.contests.record import Bout, ContestRecord
from ...game.contests.standings import next_stage, stage_count
from ...game.events import FightEnded
from ...game.protocol.messages import ContestStatus, ShownBout, ShownContest
from ...game.rules import Moves
from ...game.scoring import FirstTo
from ..fights.fights import FightOver, FightTerms
from ..fights.running import result_of
from ..ids import new_id
from .contest import Contest
from .feed import PartyFeed, Pulse
from .grounds import Grounds

MAX_BOUTS_A_STAGE = 16
# A full party, and as many again who take the places of those who left.
MAX_ENTRANTS = 2000


class StagedContest(Contest):
    """A stage is stored whole, with its fights' ids, before any of them starts.

    So after a crash each open bout's fight is live, or has its result, or has yet to begin.
    """

    def __init__(
        self, id_: str, party: str, record: ContestRecord, grounds: Grounds, feed: PartyFeed
    ) -> None:
        super().__init__(id_, party, record, grounds, feed)
        self._slots = _slots_in(self._bouts)

    async def play(self) -> None:
        record = self.record
        await self._take_missed_results()
        while True:
            if self._unstarted():
                await self._count_down(self._slots)
                self._take_back_byes()
                self._start_fights()
            while any(not bout.done for bout in self._bouts):
                await self._next_news()
            if record.called_off or (stage := next_stage(record)) is None:
                return
            for bout in stage:
                bout.fight = None if bout.done else new_id(self._grounds.chance)
            record.stages.append(stage)
            self._slots = {}  # nobody is told their part until it is stored
            await self._store.save(self.id, record, slots=range(len(stage)))
            self._slots = _slots_in(stage)

    @property
    def takes_latecomers(self) -> bool:
        record = self.record
        begun = len(record.stages) - (self._countdown is not None)
        in_time = 2 * begun < stage_count(record) and len(record.entrants) < MAX_ENTRANTS
        return league.is_swiss(record) and in_time and self._open and not record.called_off

    def call_off(self) -> None:
        super().call_off()
        for bout in self._bouts:
            if fight := self._fight_of(bout):
                self._grounds.fights.call_off(fight)

    def note_over(self, over: FightOver) -> None:
        self._settle(self._slots[over.pairing.players[0]], over.result, over.rounds)

    def status_of(self, player: str) -> ContestStatus:
        status = super().status_of(player)
        if self.holds(player) and player in self._slots:
            bout = self._bouts[self._slots[player]]
            status.starts_in, fight = self._starts_in, self._fight_of(bout)
            if not bout.done and (fight or self._countdown):
                status.status = "fighting" if fight else "next"
                status.opponent = self._grounds.names[bout.players[bout.players[0] == player]]
            elif bout.fight is None and bout.winner == player:
                status.status = "bye"
        return status

    def shown(self) -> ShownContest:
        shown = super().shown()
        shown.stages, shown.bouts = stage_count(self.record), [*self._shown_bouts()]
        return shown

    def pulse(self) -> Pulse:
        record, score_in = self.record, self._grounds.fights.score_in
        progress = (self._stage, self._starts_in, self._open, record.called_off, record.finished)
        scores = [score_in(bout.fight or "") for bout in self._bouts]
        bouts = [bout.done for bout in self._bouts], [score is None for score in scores]
        return Pulse((progress, bouts, len(record.entrants), {*record.withdrawn}), scores)

    @property
    def _is_knockout(self) -> bool:
        return self.record.rules.kind == "knockout"

    @property
    def _stage(self) -> int:
        return max(len(self.record.stages), 1)

    @property
    def _bouts(self) -> Sequence[Bout]:
        """Of the latest stage."""
        return self.record.stages[-1] if self.record.stages else ()

    def _fight_of(self, bout: Bout) -> str | None:
        """If it is starting or live."""
        now = self._grounds.roll.fight_of(bout.players[0]) if bout.fight else None
        return now.fight if now and now.fight == bout.fight else None

    def _unstarted(self) -> list[int]:
        bouts = enumerate(self._bouts)
        return [slot for slot, bout in bouts if not (bout.done or self._fight_of(bout))]

    async def _take_missed_results(self) -> None:
        stored = self._grounds.store.fights.transcript_patiently
        for slot, bout in enumerate(self._bouts):
            if fight := self._fight_of(bout):
                if self.record.called_off:
                    self._grounds.fights.call_off(fight)
                for player in self.record.withdrawn.intersection(bout.players):
                    self._grounds.fights.forfeit(fight, player)
            elif bout.fight and not bout.done and (kept := await stored(bout.fight)):
                self._settle(slot, result_of(kept), [each.moves for each in kept.history])

    def _take_back_byes(self) -> None:
        """From those who withdrew in the countdown, since nobody earns anything while out."""
        for slot, bout in enumerate(self._bouts):
            if bout.fight is None and bout.winner in self.record.withdrawn:
                self._close_bout(slot, None)

    def _start_fights(self) -> None:
        record, rules = self.record, self.record.rules
        for slot in self._unstarted():
            bout = self._bouts[slot]
            if record.called_off or len(record.present(bout.players)) < 2:
                bout.fight = None
                walker = None if record.called_off else record.bout_of(bout.players).winner
                self._close_bout(slot, walker)
                continue
            terms = FightTerms(
                self._grounds.named(bout.players), None, FirstTo(rules.first_to), False
            )
            self._grounds.matchmaker.begin(
                terms._replace(contest=self.id, clock=rules.clock, fight=bout.fight)
            )
            self.tell_status(bout.players)

    def _settle(self, slot: int, ended: FightEnded | None, rounds: Sequence[Moves]) -> None:
        bout, winner, absent = self._bouts[slot], None, list[str]()
        if ended and not ended.stopped:
            seat = ended.winner
            if seat is None and ended.reason == "finished" and self._is_knockout:
                seat = 0  # level after a thousand rounds, and the draw was by lot
            winner = None if seat is None else bout.players[seat]
            if rounds and ended.reason != "resigned":
                threw = [any(moves) for moves in zip(*rounds, strict=True)]
                absent = [each for each, did in zip(bout.players, threw, strict=True) if not did]
        if ended:
            bout.score = ended.score
        self._close_bout(slot, winner, absent)

    def _close_bout(self, slot: int, winner: str | None, absent: Sequence[str] = ()) -> None:
        bout = self._bouts[slot]
        bout.done, bout.winner = True, winner
        self.record.withdrawn.update(absent)
        for player in bout.players:
            if player in absent or (self._is_knockout and player != winner):
                self._release(player)
        stored = self._store.save(self.id, self.record, entrants=absent, slots=[slot])
        stored.add_done_callback(lambda _: self.tell_status(bout.players))
        self._news.set()

    def _on_withdrawal(self, player: str) -> None:
        now = self._grounds.roll.fight_of(player)
        if now and now.contest == self.id:
            self._grounds.fights.forfeit(now.fight, player)

    def _shown_bouts(self) -> Iterator[ShownBout]:
        """The latest stage and, of a knockout, each earlier one that fits on a screen."""
        for number, stage in enumerate(self.record.stages, 1):
            slots = [*range(len(stage))]
            fits = len(stage) <= MAX_BOUTS_A_STAGE
            if stage is not self._bouts and not (fits and self._is_knockout):
                continue
            if not fits:
                slots = sorted(slots, key=lambda slot: stage[slot].done)[:MAX_BOUTS_A_STAGE]
            for slot in slots:
                bout = stage[slot]
                live = self._grounds.fights.score_in(bout.fight or "")
                fight = bout.fight if live or bout.done else None
                players = self._grounds.named(bout.players)
                score = live or bout.score
                yield ShownBout(number, slot, players, fight, score, bout.done, bout.winner)


def _slots_in(stage: Sequence[Bout]) -> dict[str, int]:
    return {player: slot for slot, bout in enumerate(stage) for player in bout.players}
