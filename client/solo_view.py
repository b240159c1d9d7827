"""What the lobby answers about a player's hands, the daily bot and the ladder."""

from dataclasses import dataclass
from datetime import date

from ..game.protocol.messages import FighterInfo, PlayerInfo
from ..game.scoring import Format, Score

_SQUARES = {"w": "🟩", "t": "⬜", "l": "🟥"}
# Not strftime's, which follow the locale: everyone's line to share should look alike.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True, slots=True)
class LobbySentence:
    text: str
    key: str
    args: dict[str, str | int]


@dataclass(frozen=True, slots=True)
class WaitingHand:
    challenge: str
    by: PlayerInfo
    to: PlayerInfo | None
    format: Format
    link: str
    seconds_left: float


@dataclass(frozen=True, slots=True, kw_only=True)
class PastFight:
    """`score` and `outcome` are from the player's side."""

    at: float
    opponent: FighterInfo
    format: Format
    score: Score
    outcome: str
    reason: str
    casual: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayedHand(PastFight):
    fight: str


@dataclass(frozen=True, slots=True)
class HandsView:
    """Yours that are out, those that wait for you, and results that you have not dismissed."""

    left: list[WaitingHand]
    waiting: list[WaitingHand]
    played: list[PlayedHand]


@dataclass(frozen=True, slots=True)
class DailyResult:
    score: int
    marks: str
    place: int
    players: int
    rule: list[LobbySentence]
    link: str


@dataclass(frozen=True, slots=True)
class DailyAttempt:
    """`result` is None while it is live."""

    day: date
    fight: str
    result: DailyResult | None


@dataclass(frozen=True, slots=True)
class DailyView:
    day: date
    rounds: int
    difficulty: int
    seconds_left: float
    players: int
    streak: int
    latest: DailyAttempt | None

    @property
    def finished(self) -> DailyAttempt | None:
        """Today's try, if it is over."""
        latest = self.latest
        return latest if latest and latest.result and latest.day == self.day else None

    @property
    def share_line(self) -> str | None:
        """Of the latest try, once it is over. It gives no move away."""
        if not self.latest or not (result := self.latest.result):
            return None
        day = f"{self.latest.day.day} {_MONTHS[self.latest.day.month - 1]}"
        squares = "".join(_SQUARES.get(mark, "") for mark in result.marks)
        return f"Throwdown {day} {result.score}/{self.rounds} {squares}".rstrip()


@dataclass(frozen=True, slots=True)
class RungView:
    """`pass_mark` and `best` are leads: rounds won less rounds lost."""

    bot: str
    rounds: int
    pass_mark: int
    best: int | None
    passed: bool
    failures: int
    hint: LobbySentence | None


@dataclass(frozen=True, slots=True)
class LadderView:
    """`rungs` go from the bottom. `next` is the lowest unbeaten one's bot."""

    rungs: list[RungView]
    next: str | None

    def rung(self, bot: str | None) -> RungView | None:
        return next((rung for rung in self.rungs if rung.bot == bot), None)
