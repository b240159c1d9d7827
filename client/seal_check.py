"""Holds the server to the seals that it showed during one round.

An alarm must have no honest explanation. Two are possible: a restart, which shows the fight again
and changes every seal, and a throw from another of the player's connections.
"""

from typing import Literal, NamedTuple

from ..game.rules import SEATS, Move, Seat, other
from ..game.transcript import Round

# sealed_first: the reveal fits a seal that was here before this client first threw.
# matched: it fits the seals received. unseen: there were none to check it against.
Check = Literal["sealed_first", "matched", "unseen", "mismatch"]


class Finding(NamedTuple):
    """`wrong` has the seats whose moves were changed. `restarted` is news of a restart."""

    check: Check
    wrong: list[Seat]
    restarted: bool


class RoundSeals:
    """What this client saw, and threw, before a reveal."""

    def __init__(self, seat: Seat | None) -> None:
        self.thrown: Move | None = None
        # Whether that throw may honestly not be the one that counts.
        self.excused = False
        self._seat: Seat | None = seat
        # The seals of each stay in the fight. A rejoin begins another.
        self._stays: list[dict[Seat, str]] = [{}]
        self._since_restart = 0
        self._swapped = set[Seat]()
        self._held: Move | None = None
        self._exposed = False
        # The opponent's seal when the server could first have known a throw of ours.
        self._promise: str | None = None

    @property
    def shown(self) -> dict[Seat, str]:
        return self._stays[-1]

    def throw(self, move: Move) -> None:
        if not self._exposed and self._seat is not None:
            self._promise = self._latest(other(self._seat))
        self.thrown, self.excused, self._exposed = move, False, True

    def add(self, seat: Seat, seal: str) -> bool:
        """Returns whether this seal restarts the round, by replacing an earlier one."""
        changed = self._latest(seat) not in (None, seal)
        if self.shown.get(seat, seal) != seal:
            self._swapped.add(seat)
        if changed:
            self._since_restart = len(self._stays) - 1
        self.shown[seat] = seal
        self._exposed |= seat == self._seat
        return changed

    def leave(self) -> None:
        """A refusal of our throw may have been lost with the connection."""
        self._stays.append({})
        self.excused, self._held = True, None

    def come_back(self, held: Move | None) -> bool:
        """`held` is the throw that the server has for us. Returns whether it has lost one."""
        self._held = held
        self._exposed |= held is not None
        lost = not held and self._seat is not None and (self.thrown or self._latest(self._seat))
        if lost:
            self.thrown, self._since_restart = None, len(self._stays) - 1
        return bool(lost)

    def judge(self, round_: Round) -> Finding:
        wrong, restarted = set(self._swapped), False
        for index, seals in enumerate(self._stays):
            changed = {seat for seat in SEATS if seals.get(seat) not in (None, round_.seals[seat])}
            # A seal that survived shows that no restart came after it.
            if seals is self.shown or len(changed) < len(seals):
                wrong.update(seat for seat in SEATS if seat in changed)
            elif changed and index >= self._since_restart:
                restarted = True
        if self._seat is not None and self._held not in (None, round_.moves[self._seat]):
            wrong.add(self._seat)
        check = "mismatch" if wrong else self._credit(round_)
        return Finding(check, [seat for seat in SEATS if seat in wrong], restarted)

    def _credit(self, round_: Round) -> Check:
        seat = self._seat
        ours_counted = seat is not None and self.thrown and round_.moves[seat] == self.thrown
        if ours_counted and self._promise and self._promise in round_.seals:
            return "sealed_first"
        revealed = {seal for seal in round_.seals if seal}
        seen = {seal for seals in self._stays for seal in seals.values()}
        return "matched" if revealed and revealed <= seen else "unseen"

    def _latest(self, seat: Seat) -> str | None:
        stays = reversed(self._stays[self._since_restart :])
        return next((seals[seat] for seals in stays if seat in seals), None)
