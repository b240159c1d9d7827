"""Keeps the views of a party and its showdown up to date, across drops."""

import asyncio
from dataclasses import asdict
from random import Random

from ..game.protocol.messages import (
    ContestEnded,
    ContestStarted,
    ContestStatus,
    PartyJoined,
    PartyState,
    ShowdownRevealed,
    ShowdownRound,
)
from ..game.rules import Exchange, Move
from .notices import Event, RoundRestarted
from .party_view import PartyView, ShowdownView


class TrackedShowdown(ShowdownView):
    def __init__(self, contest: str, player: str) -> None:
        super().__init__(contest)
        self._player = player
        self._confirmed: Move | None = None

    def note_throw(self, move: Move) -> None:
        self.move = move

    def note_refused_throw(self, code: str) -> None:
        # A wrong round is an earlier one, whose throw is already forgotten.
        if code != "wrong_round":
            self.move = self._confirmed

    def pause(self) -> None:
        self._deadline = None

    def open(self, opened: ShowdownRound) -> None:
        self._move_to(opened.round)
        self._deadline = _in(opened.seconds_left)

    def note_status(self, status: ContestStatus, *, returning: bool) -> list[Event]:
        if status.status != "fighting":
            self.pause()
        self._move_to(status.stage)
        self._confirmed = status.move
        lost = returning and self.move and not status.move and status.status in ("next", "fighting")
        if status.move or returning:
            self.move = status.move
        return [RoundRestarted(self.id, self.round)] if lost else []

    def reveal(self, revealed: ShowdownRevealed) -> None:
        mine = self._confirmed if revealed.round == self.round else None
        self.revealed, self.revealed_move = revealed, mine
        if mine and (theirs := self._draw_another(revealed, mine)):
            self.exchanges += (Exchange(mine, theirs),)
        self.pause()
        self._move_to(revealed.round + 1)

    def _draw_another(self, revealed: ShowdownRevealed, mine: Move) -> Move | None:
        """A move's score is in proportion to how it fares against another entrant, drawn by lot.

        The commonest move would give like bots like histories, and they would tie for ever.
        """
        counts = asdict(revealed.counts)
        weights = [max(0, counts[move] - (move is mine)) for move in Move]
        dice = Random(f"{self.id} {revealed.round} {self._player}")
        return dice.choices(list(Move), weights)[0] if any(weights) else None

    def _move_to(self, number: int) -> None:
        if number != self.round:
            self.round, self.move, self._confirmed = number, None, None


class TrackedParty(PartyView):
    """The half of a view that the client alone uses. It takes every event, and minds its own."""

    def __init__(self, joined: PartyJoined, player: str) -> None:
        super().__init__(joined.party, joined.link)
        self.tracked_showdown: TrackedShowdown | None = None
        # False from a drop until the lobby names this party again.
        self.accounted_for = True
        self._player = player
        self._returning = False

    def pause(self) -> None:
        self.accounted_for, self._starts_at = False, None
        if self.tracked_showdown:
            self.tracked_showdown.pause()

    def follow(self, event: Event) -> list[Event]:
        showdown = self.tracked_showdown
        match event:
            case PartyJoined(party=self.code):
                # After a drop, or with none when another node has taken the lobby over.
                self.link, self.accounted_for, self._returning = event.link, True, True
            case PartyState(party=self.code):
                self.state = event
                self.kind = self.contest.kind if self.contest else self.kind
            case ContestStarted(party=self.code) if event.contest != self._contest:
                self._turn_to(event.contest)
                self.kind, self.running = event.kind, True
                if event.kind == "showdown":
                    showdown = TrackedShowdown(event.contest, self._player)
                    self.showdown = self.tracked_showdown = showdown
            case ContestStatus(party=self.code):
                return self._note_status(event)
            case ShowdownRound() if showdown and event.contest == showdown.id:
                showdown.open(event)
            case ShowdownRevealed() if showdown and event.contest == showdown.id:
                showdown.reveal(event)
            case _:
                pass
        return []

    def _turn_to(self, contest: str) -> None:
        self._contest, self.running, self._returning = contest, False, False
        self.status = self.showdown = self.tracked_showdown = self._starts_at = None
        self.kind = self.contest.kind if self.contest else None

    def _note_status(self, status: ContestStatus) -> list[Event]:
        if status.contest != self._contest:
            self._turn_to(status.contest)
        returning, self._returning = self._returning, False
        self.status = status
        self._starts_at = None if status.starts_in is None else _in(status.starts_in)
        showdown = self.tracked_showdown
        news = showdown.note_status(status, returning=returning) if showdown else []
        if status.status == "over" and self.running:
            self.running = False
            # The lobby said this only to those who were there.
            if returning:
                place = status.placing.place if status.placing else None
                news.append(ContestEnded(self.code, status.contest, place))
        return news


def _in(seconds: float) -> float:
    return asyncio.get_running_loop().time() + seconds
