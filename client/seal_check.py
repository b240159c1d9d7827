"""Holds the server to the seals that it showed during one round."""

from typing import Literal

from ..game.rules import SEATS, Move, Seat, other
from ..game.transcript import Round

# sealed_first: the reveal fits a seal that was here before this client threw.
# matched: it fits the seals received. unseen: there were none to check it against.
Check = Literal["sealed_first", "matched", "unseen", "mismatch"]


class RoundSeals:
    """What this client saw, and threw, before a reveal."""

    def __init__(self, seat: Seat | None) -> None:
        self.shown: dict[Seat, str] = {}
        self.thrown: Move | None = None
        self._seat: Seat | None = seat
        self._before_return: dict[Seat, str] = {}
        # The opponent's seal at the moment of throwing. It binds for as long as that throw stands.
        self._promise: str | None = None

    def throw(self, move: Move) -> None:
        self.thrown = move
        self._promise = None if self._seat is None else self.shown.get(other(self._seat))

    def withdraw_throw(self) -> None:
        self.thrown = self._promise = None

    def add(self, seat: Seat, seal: str) -> bool:
        """Returns whether this seal restarts the round, by replacing an earlier one."""
        changed = (self.shown.get(seat) or self._before_return.get(seat) or seal) != seal
        if changed:
            self._before_return.clear()
        self.shown[seat] = seal
        return changed

    def come_back(self, move: Move | None) -> bool:
        """The server is about to repeat its seals. Returns whether it has lost our throw."""
        self._before_return |= self.shown
        self.shown = {}
        if self.thrown in (None, move):
            return False
        self.withdraw_throw()
        self._before_return.clear()
        return True

    def check_missed_reveal(self, round_: Round) -> tuple[Check, list[Seat]]:
        """A round revealed while we were away may have been restarted, unless our throw stood."""
        seen = self._before_return | self.shown
        self.come_back(None if self._seat is None else round_.moves[self._seat])
        if all(round_.seals[seat] == seal for seat, seal in seen.items()):
            self.shown = seen
        return self.check(round_)

    def check(self, round_: Round) -> tuple[Check, list[Seat]]:
        """How the reveal stands, and the seats whose moves are not what they should be."""
        wrong: list[Seat] = [seat for seat in SEATS if not self._fits(round_, seat)]
        if wrong:
            return "mismatch", wrong
        if self._promise:
            return "sealed_first", []
        threw = [seat for seat in SEATS if round_.moves[seat]]
        return "matched" if threw and all(seat in self.shown for seat in threw) else "unseen", []

    def _fits(self, round_: Round, seat: Seat) -> bool:
        seal = round_.seals[seat]
        if self.shown.get(seat, seal) != seal:
            return False
        if seat != self._seat:
            return self._promise in (None, seal)
        # A throw that got no seal came too late.
        return self.thrown is None or round_.moves[seat] in (None, self.thrown)
