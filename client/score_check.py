"""Holds the server to the rules: who won each round, the score and the result."""

from ..game.events import FightEnded
from ..game.rules import SEATS, Moves, Seat
from ..game.scoring import Format, Score, Scoreboard
from .unknown import UnknownFormat, are_known


class ScoreCheck:
    """Each check returns the seat of which something false was said, if any.

    A format or a move that this version doesn't know ends the checking.
    """

    def __init__(self, format_: Format | UnknownFormat) -> None:
        self._scoreboard = None if isinstance(format_, UnknownFormat) else Scoreboard(format_)

    @property
    def decided(self) -> bool:
        return self._scoreboard is not None and self._scoreboard.verdict() is not None

    def add_round(self, moves: Moves, winner: Seat | None) -> Seat | None:
        if not are_known(moves):
            self._scoreboard = None
        if self._scoreboard is None:
            return None
        played_on = self.decided
        return _seat_of(winner) if self._scoreboard.add(moves) != winner or played_on else None

    def check_score(self, score: Score) -> Seat | None:
        scoreboard = self._scoreboard
        return next(
            (seat for seat in SEATS if scoreboard and scoreboard.score[seat] != score[seat]), None
        )

    def check_result(self, ended: FightEnded) -> Seat | None:
        if self._scoreboard is None:
            return None
        if verdict := self._scoreboard.verdict():
            false = ended.winner != verdict.winner
        else:
            # Any other ending, such as a resignation, leaves no trace in the rounds.
            false = ended.reason in ("finished", "timeout")
        return _seat_of(ended.winner) if false else self.check_score(ended.score)


def _seat_of(winner: Seat | None) -> Seat:
    return 1 if winner == 1 else 0
