"""Keeps a view of a fight up to date, and checks all that the server says of it."""

import asyncio

from ..game.events import FightEnded, Revealed, RoundStarted, Sealed
from ..game.protocol.messages import BotReacted, FightersChanged, FightJoined, Rematched
from ..game.rules import SEATS, Move, Seat
from ..game.seals import seal_of
from ..game.transcript import Round
from .fight_view import FightView
from .notices import Notice, RoundRestarted, SealMismatch, ThrowOverruled
from .score_check import ScoreCheck
from .seal_check import RoundSeals
from .unknown import are_known

FightMessage = (
    FightJoined
    | RoundStarted
    | Sealed
    | Revealed
    | BotReacted
    | FightEnded
    | FightersChanged
    | Rematched
)


class TrackedFight(FightView):
    """The half of a view that the client alone uses. It must `follow` its first message too."""

    def __init__(self, joined: FightJoined) -> None:
        super().__init__(joined)
        self._rules = ScoreCheck(self.format)
        self._joined_before = False
        self._may_be_pruned = False
        # Rounds in which another throw counted as ours, while ours has had no refusal yet.
        self._doubts = set[int]()

    def note_throw(self, move: Move) -> None:
        self.move = move
        self._seals.throw(move)

    def note_refused_throw(self, code: str) -> None:
        self._doubts.clear()
        self._seals.excused = True
        # A wrong round is an earlier one, whose throw is already forgotten.
        if code != "wrong_round":
            self.move = None

    def note_no_refusal(self, number: int) -> list[Notice]:
        """The server has now answered all that was sent up to that round's throw."""
        return self._alarm(number, self.seat) if number in self._doubts else []

    def pause(self) -> None:
        self._open = False

    def follow(self, message: FightMessage) -> list[Notice]:
        match message:
            case FightJoined():
                return self._join(message)
            case RoundStarted(seconds_left=seconds):
                self._open, self._may_be_pruned = True, False
                now = asyncio.get_running_loop().time()
                self._deadline = None if seconds is None else now + seconds
                return self._take_back_from(message.round)
            case Sealed() if message.seat in SEATS:
                if self._seals.add(message.seat, message.seal):
                    return [RoundRestarted(self.id, self.round)]
            case Revealed():
                return self._reveal(message)
            case BotReacted() if message.seat in SEATS:
                self.reaction = message
            case FightersChanged():
                self.fighters = message.fighters
            case Rematched():
                self.rematch = message.rematch
            case FightEnded():
                self.result, self.score, self._open = message, message.score, False
                if self._rules.decided or not self._may_be_pruned:
                    return self._false_claim(self._rules.check_result(message))
            case _:
                pass
        return []

    def _reveal(self, revealed: Revealed) -> list[Notice]:
        notices = self._take_back_from(revealed.round)
        self.history.append(round_ := self._worked_out(self.round, revealed))
        self.score = revealed.score
        notices += self._close_round(round_)
        notices += self._false_claim(self._rules.add_round(revealed.moves, revealed.winner))
        return notices + self._false_claim(self._rules.check_score(revealed.score))

    def _join(self, joined: FightJoined) -> list[Notice]:
        returning, self._joined_before = self._joined_before, True
        self.fighters, self.score, self._open = joined.fighters, joined.score, False
        self._seals.leave()
        # A finished fight comes with no seat, and with no rounds if the host has removed them.
        self._may_be_pruned = joined.seat is None and not joined.history
        if self._may_be_pruned:
            return []
        notices, number = self._check_history(joined.history), self.round
        self.history = [self._worked_out(*each) for each in enumerate(joined.history, 1)]
        if returning and self.round > number:
            notices += self._close_round(self.history[number - 1])
        if self._seals.come_back(joined.move) and joined.seat is not None:
            notices.append(RoundRestarted(self.id, self.round))
        self.move = joined.move
        return notices + self._false_claim(self._rules.check_score(joined.score))

    def _check_history(self, told: list[Round]) -> list[Notice]:
        """A round is stored before it is shown, so not even a crash may change it."""
        notices = self._take_back_from(len(told) + 1)
        for number, (was, now) in enumerate(zip(self.history, told, strict=False), 1):
            for seat in SEATS:
                if was.moves[seat] != now.moves[seat]:
                    notices += self._alarm(number, seat)
        self._rules = ScoreCheck(self.format)
        for number, round_ in enumerate(told, 1):
            notices += self._false_claim(self._rules.add_round(round_.moves, round_.winner), number)
        return notices

    def _take_back_from(self, number: int) -> list[Notice]:
        if not 0 < number < self.round:
            return []
        del self.history[number - 1 :]
        self._seals = RoundSeals(self.seat)
        return self._alarm(number, self.seat or 0)

    def _worked_out(self, number: int, told: Round | Revealed) -> Round:
        """The seals come from the moves and salts, and so does the winner where we know them."""
        moves, salts = told.moves, told.salts
        if are_known(moves):
            return Round.of(self.id, number, moves, salts)
        left, right = (
            seal_of(self.id, number, seat, move, salt) if move and salt else None
            for seat, move, salt in zip(SEATS, moves, salts, strict=True)
        )
        winner = told.winner if told.winner in SEATS else None
        return Round(number, moves, salts, (left, right), winner)

    def _close_round(self, round_: Round) -> list[Notice]:
        number, seals, self._seals = round_.round, self._seals, RoundSeals(self.seat)
        self.move, self._open = None, False
        check, wrong, restarted = seals.judge(round_)
        self.checks.setdefault(number, check)
        notices = [notice for seat in wrong for notice in self._alarm(number, seat)]
        if restarted:
            notices.append(RoundRestarted(self.id, number))
        counted = None if self.seat is None else round_.moves[self.seat]
        if seals.thrown and counted and counted != seals.thrown and not wrong:
            notices.append(ThrowOverruled(self.id, number, seals.thrown, counted))
            if not seals.excused:
                self._doubts.add(number)
        return notices

    def _false_claim(self, seat: Seat | None, number: int | None = None) -> list[Notice]:
        """After one lie, every score is wrong, and saying so again would add nothing."""
        if seat is None or "mismatch" in self.checks.values():
            return []
        return self._alarm(number or len(self.history) or 1, seat)

    def _alarm(self, number: int, seat: Seat | None) -> list[Notice]:
        if seat is None:
            return []
        self.checks[number] = "mismatch"
        return [SealMismatch(self.id, number, seat)]
