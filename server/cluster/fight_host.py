"""This node's fights, as the leader and the other nodes' sessions reach them."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..errors import RefusalError
from ..fights.runner import LocalRunner
from ..fights.running import Ending, Order, Progress, seat_in
from ..lobby.listing import MAX_FIGHTS
from ..sessions.limits import SHORT_FIGHT
from ..wire import Viewer, encode
from . import notes
from .post import Post
from .roster import Roster

_SCORES_SECONDS = 0.4


@dataclass(eq=False, slots=True)
class _FarViewer:
    player: str
    address: str
    send: Callable[[bytes], None]


class FightHost:
    def __init__(
        self, runner: LocalRunner, post: Post, roster: Roster, refusals: Counter[str]
    ) -> None:
        self._runner = runner
        self._post = post
        self._roster = roster
        self._refusals = refusals
        # By fight, then by node and session.
        self._viewers: dict[str, dict[tuple[int, int], _FarViewer]] = {}
        self._reported: dict[str, Progress] = {}
        post.on(notes.Run, lambda _, note: runner.run(note.start))
        post.on(notes.Command, self._command)
        post.on(notes.Act, self._act_from_afar)
        post.on(notes.Leave, self._leave)
        post.answer(notes.Arrive, self._arrive_from_afar)
        post.answer(notes.Read, self._read)
        post.answer(notes.Flush, lambda _, echo: echo)
        post.gone.listen(self._note_gone)
        roster.led.listen(lambda _: self._reported.clear())
        runner.ended.listen(self._note_ended)

    def arrive(self, arrival: notes.Arrive, viewer: Viewer) -> bool:
        """False if the fight is not here: it has ended, or has yet to come."""
        if arrival.fight not in self._runner:
            return False
        self._runner.greet(arrival.fight, arrival.player, viewer)
        return True

    def act(self, fight: str, player: str, thrown: notes.Thrown | None) -> None:
        """Raises RefusalError."""
        if thrown:
            self._runner.throw(fight, player, *thrown)
        else:
            seat_in(self._runner.pairing(fight), player)
            self._runner.order(fight, Order("forfeit", player))

    async def report_scores(self) -> None:
        """Only those that the leader shows or charges for, so that it has no work a round."""
        while True:
            await asyncio.sleep(_SCORES_SECONDS)
            if self._roster.leader in (0, self._post.own):
                continue
            wanted, listed = dict[str, Progress](), 0
            for pairing, played in self._runner.newest_first():
                listed += pairing.listed
                if (
                    pairing.contest
                    or played > SHORT_FIGHT
                    or (pairing.listed and listed <= MAX_FIGHTS)
                ):
                    wanted[pairing.fight] = self._runner.progress(pairing.fight)
            if news := [each for each in wanted.items() if self._reported.get(each[0]) != each[1]]:
                self._post.send(self._roster.leader, notes.Scores(news), urgent=False)
            self._reported = wanted

    def _command(self, _leader: int, note: notes.Command) -> None:
        if note.fight in self._runner:
            self._runner.order(note.fight, note.order)

    def _arrive_from_afar(self, node: int, note: notes.Arrive) -> notes.Arrived:
        place = (node, note.session)
        send = partial(self._post.say, node, notes.Show, session=note.session)
        known = self._viewers.get(note.fight, {}).get(place)
        viewer = known or _FarViewer(note.player, note.address, send)
        if greeted := self.arrive(note, viewer):
            self._viewers.setdefault(note.fight, {})[place] = viewer
        return notes.Arrived(greeted)

    def _act_from_afar(self, node: int, note: notes.Act) -> None:
        try:
            self.act(note.fight, note.player, note.thrown)
        except RefusalError as error:
            if note.session is not None:
                self._refusals[error.code] += 1
                refusal = encode(error.as_message("throw" if note.thrown else "resign"))
                self._post.say(node, notes.Show, refusal, note.session)

    def _leave(self, node: int, note: notes.Leave) -> None:
        if viewer := self._viewers.get(note.fight, {}).pop((node, note.session), None):
            self._runner.leave(note.fight, viewer)

    async def _read(self, _leader: int, note: notes.Read) -> notes.Transcribed:
        return notes.Transcribed(await self._runner.transcript(note.fight))

    def _note_ended(self, ending: Ending) -> None:
        self._post.send(self._roster.leader, notes.Over(ending))
        for node in dict.fromkeys(node for node, _ in self._viewers.pop(ending.fight, ())):
            self._post.send(node, notes.Ended(ending.fight))

    def _note_gone(self, node: int) -> None:
        for fight, viewers in self._viewers.items():
            lost = [viewers.pop(place) for place in [*viewers] if place[0] == node]
            for viewer in lost:
                self._runner.leave(fight, viewer)
            pairing = self._runner.pairing(fight)
            if pairing and any(viewer.player in pairing.in_person for viewer in lost):
                self._runner.restart_clock(fight)
