"""A fight under way: it records the loop's events, storing each before it is shown."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ...bots.moods import ROUNDS_FELT
from ...game.events import FightEnded, Revealed, RoundStarted, Sealed
from ...game.fight import Fight
from ...game.protocol.messages import FightersChanged, FightJoined
from ...game.rules import SEATS, Move, Seat
from ...game.transcript import FighterInfo, Round, Transcript
from ..clock import ListeningClock, Timer
from ..errors import RefusalError
from ..store.fights import Pairing
from ..store.store import Store
from ..wire import Viewer, encode
from .audience import Audience, HoldTimer
from .results import is_stopped, store_result
from .seats import BotSeat, HandSeat, PersonSeat, PlayerSeat


@dataclass(slots=True)
class Venue:
    """What all of a server's fights have in common."""

    store: Store
    clock: ListeningClock
    random_bytes: Callable[[int], bytes]
    hold_timer: HoldTimer = field(default_factory=HoldTimer)
    rounds_revealed: int = 0


def view_of(
    kept: Transcript,
    seat: Seat | None = None,
    move: Move | None = None,
    challenge: str | None = None,
) -> FightJoined:
    return FightJoined(
        *(kept.fight, seat, kept.fighters, kept.format, kept.score, kept.history, move, challenge),
        contest=kept.contest,
        hand=kept.hand,
        daily=kept.daily,
        rung=kept.rung,
        casual=kept.casual,
    )


class LiveFight:
    """`address` is where a player of it last came from."""

    __slots__ = (
        "_absences", "_called_off", "_present", "_reaction", "_seals", "_seat_by_player", "_seats",
        "_venue", "address", "audience", "bot", "game", "hand", "id", "pairing", "people",
        "resigned", "result", "stirred",
    )  # fmt: skip

    def __init__(
        self,
        pairing: Pairing,
        seats: tuple[PersonSeat | HandSeat, PersonSeat | BotSeat],
        earlier: Sequence[Round],
        seconds_a_round: float | None,
        venue: Venue,
    ) -> None:
        self.id = pairing.fight
        self.pairing = pairing
        self.people: dict[Seat, PersonSeat] = {
            seat: each for seat, each in zip(SEATS, seats, strict=True) if type(each) is PersonSeat
        }
        self.hand = seats[0] if isinstance(seats[0], HandSeat) else None
        self.bot = seats[1] if isinstance(seats[1], BotSeat) else None
        self.audience = Audience(venue.hold_timer)
        self.address = ""
        self.result: FightEnded | None = None
        # Set once there is something to do: a player came, resigned, or has been gone too long.
        self.stirred = asyncio.Event()
        self.game = Fight(
            self.id,
            seats,
            pairing.format,
            self.record,
            announce=self._announce,
            earlier=earlier,
            clock=seconds_a_round,
            timers=venue.clock,
            random_bytes=venue.random_bytes,
        )
        self._seats = seats
        self._seat_by_player: dict[str, Seat] = {
            person.player.id: seat for seat, person in self.people.items()
        }
        self._venue = venue
        self._seals: list[bytes] = []
        self._reaction: bytes | None = None
        self._present: dict[Viewer, Seat] = {}
        self._absences: dict[Seat, Timer] = {}
        self.resigned = self._called_off = False
        if self.bot:
            for each in earlier[-ROUNDS_FELT:]:
                self._react(self.bot, each)

    @property
    def fighters(self) -> tuple[FighterInfo, FighterInfo]:
        return self._seats[0].info, self._seats[1].info

    def transcript(self) -> Transcript:
        score, history = self.game.scoreboard.score, self.game.rounds.history()
        pairing = self.pairing
        return Transcript(
            *(self.id, self.fighters, pairing.format, score, history, None, None),
            contest=pairing.contest,
            hand=pairing.hand,
            daily=pairing.daily,
            rung=pairing.rung,
            casual=pairing.casual,
        )

    def seat_of(self, player: str) -> Seat | None:
        """A hand's owner has none: they can only watch."""
        return self._seat_by_player.get(player)

    def greet(self, viewer: Viewer, player: str) -> None:
        self.audience.add(viewer)
        if (seat := self.seat_of(player)) is not None:
            self._present[viewer], self.address = seat, viewer.address
            self._note_return(seat)
        self._show_to(viewer)

    def leave(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        self._present.pop(viewer, None)

    def note_absences(self, patience: float) -> None:
        """Whoever is not here forfeits, unless they are greeted within that many seconds."""
        for seat in self.people:
            if seat not in self._absences and seat not in self._present.values():
                timer = self._venue.clock.call_later(patience, partial(self._desert, seat))
                self._absences[seat] = timer

    def restart_clock(self) -> None:
        self.game.restart_clock()
        self.audience.release()
        for viewer in self.audience:
            self._show_to(viewer)

    def rename(self, seat: Seat, name: str) -> None:
        if (player := self.people[seat].player).name != name:
            self.people[seat].player = replace(player, name=name)
            self.audience.tell(encode(FightersChanged(self.id, self.fighters)))

    def throw(self, seat: Seat, number: int, move: Move) -> None:
        moves = self.game.rounds.moves
        current = len(moves) + 1
        if number == current:
            self.people[seat].throw(move)
            if self._absences:
                self._pass_over_deserters()
        elif not (0 < number == current - 1 and moves[-1][seat] is move):
            # That exception is a repeat which crossed its own reveal on the way.
            raise RefusalError("wrong_round", round=current)

    def resign(self, seat: Seat) -> None:
        self.resigned = True
        self.game.resign(seat)
        self.stirred.set()

    def call_off(self) -> None:
        """End it as stopped, which is no loss."""
        # A resignation that came first stands.
        self._called_off |= not self.resigned
        self.resign(0)

    def close(self) -> None:
        self.audience.release()
        for timer in self._absences.values():
            timer.cancel()
        # The loop holds this recorder. Letting go frees both without waiting for the collector.
        del self.game

    async def record(self, event: Revealed | FightEnded) -> None:
        if isinstance(event, Revealed):
            await self._venue.store.fights.add_round(event)
            self._reveal(event)
        else:
            if event.reason == "finished":  # which its rounds would tell again after a crash
                await self._venue.store.gather()
            self.result = await self._store_result(event)
            self.audience.tell(encode(self.result))

    def _announce(self, event: RoundStarted | Sealed) -> None:
        message = encode(event)
        if type(event) is Sealed:
            self._seals.append(message)
        if len(self._seals) == len(SEATS):
            self.audience.tell_with_next(message)  # the reveal is one commit away
        else:
            self.audience.tell(message)

    def _show_to(self, viewer: Viewer) -> None:
        """The one view of the fight, for a start, a return and a spectator."""
        move, challenge = None, None
        if (seat := self._present.get(viewer)) is not None:
            move, challenge = self.people[seat].move, self.pairing.challenge
        viewer.send(encode(view_of(self.transcript(), seat, move, challenge)))
        if self._reaction:
            viewer.send(self._reaction)
        if started := self.game.open_round():
            viewer.send(encode(started))
        for sealed in self._seals:
            viewer.send(sealed)

    def _reveal(self, revealed: Revealed) -> None:
        self._seals.clear()
        for person in self.people.values():
            person.open_round()
        if self._absences:
            self._pass_over_deserters()
        self.audience.tell(encode(revealed))
        if self.bot:
            self._react(self.bot, revealed)
        self._venue.rounds_revealed += 1

    def _react(self, bot: BotSeat, revealed: Round | Revealed) -> None:
        self._reaction = encode(bot.react(self.id, revealed.round, revealed.winner))
        self.audience.tell(self._reaction)

    async def _store_result(self, ended: FightEnded) -> FightEnded:
        players = [seat.player for seat in self._seats if isinstance(seat, PlayerSeat)]
        called_off = self._called_off and ended.reason == "resigned"
        ended.stopped = called_off or is_stopped(self.pairing, players, ended)
        store, rounds = self._venue.store, self.game.rounds.moves
        return await store_result(store, self.pairing, players, rounds, ended)

    def _note_return(self, seat: Seat) -> None:
        if timer := self._absences.pop(seat, None):
            timer.cancel()
        self.people[seat].deserted = False
        self.stirred.set()

    def _desert(self, seat: Seat) -> None:
        self.people[seat].deserted = True
        self._pass_over_deserters()
        self.stirred.set()

    def _pass_over_deserters(self) -> None:
        """Only once the round waits for nobody else, since until then they could still return."""
        if all(person.deserted or person.move for person in self.people.values()):
            for person in self.people.values():
                person.miss()
