"""What the server sends about a party. None grows with the party's size."""

from dataclasses import dataclass
from typing import Literal

from ..contests.record import ContestKind, Goal
from ..rules import Move
from ..scoring import Score
from .shapes import Emote, PlayerInfo

LeavingReason = Literal["left", "removed", "closed", "expired"]
EntrantStatus = Literal[
    "next", "bye", "fighting", "waiting", "out", "withdrawn", "watching", "over"
]


@dataclass(slots=True)
class PartyMember:
    id: str
    name: str
    bot: bool
    online: bool


@dataclass(slots=True)
class Placing:
    player: PlayerInfo
    place: int | None
    rank: int
    points: int | None
    still_in: bool
    withdrawn: bool


@dataclass(slots=True)
class ShownBout:
    stage: int
    slot: int
    players: list[PlayerInfo]
    fight: str | None
    score: Score
    done: bool
    winner: str | None


@dataclass(slots=True)
class MoveCounts:
    rock: int
    paper: int
    scissors: int


@dataclass(slots=True)
class ShowdownRevealed:
    contest: str
    round: int
    counts: MoveCounts
    missed: int
    staying: list[Move]
    still_in: int
    type: Literal["showdown_revealed"] = "showdown_revealed"


@dataclass(slots=True)
class ShownContest:
    contest: str
    kind: ContestKind
    goal: Goal
    first_to: int
    finished: bool
    called_off: bool
    entrants: int
    still_in: int
    standings: list[Placing]
    chosen: list[PlayerInfo]
    stage: int
    starts_in: float | None
    stages: int | None
    bouts: list[ShownBout]
    takes_latecomers: bool = False
    seconds_left: float | None = None
    thrown: int = 0
    revealed: ShowdownRevealed | None = None


@dataclass(slots=True)
class PastContest:
    contest: str
    kind: ContestKind
    goal: Goal
    chosen: list[PlayerInfo]


@dataclass(slots=True)
class PartyState:
    party: str
    host: PlayerInfo
    heir: str | None
    locked: bool
    size: int
    online: int
    members: list[PartyMember]
    past: list[PastContest]
    contest: ShownContest | None
    type: Literal["party_state"] = "party_state"


@dataclass(slots=True)
class PartyJoined:
    party: str
    link: str
    type: Literal["party_joined"] = "party_joined"


@dataclass(slots=True)
class PartyWatched:
    party: str
    link: str
    local_only: bool
    type: Literal["party_watched"] = "party_watched"


@dataclass(slots=True)
class PartyLeft:
    party: str
    reason: LeavingReason
    type: Literal["party_left"] = "party_left"


@dataclass(slots=True)
class ContestStarted:
    party: str
    contest: str
    kind: ContestKind
    type: Literal["contest_started"] = "contest_started"


@dataclass(slots=True)
class ContestStatus:
    party: str
    contest: str
    status: EntrantStatus
    stage: int
    opponent: PlayerInfo | None = None
    starts_in: float | None = None
    move: Move | None = None
    placing: Placing | None = None
    type: Literal["contest_status"] = "contest_status"


@dataclass(slots=True)
class ContestEnded:
    party: str
    contest: str
    place: int | None
    type: Literal["contest_ended"] = "contest_ended"


@dataclass(slots=True)
class ShowdownRound:
    contest: str
    round: int
    seconds_left: float
    type: Literal["showdown_round"] = "showdown_round"


@dataclass(slots=True)
class Cheered:
    party: str
    by: PlayerInfo
    emote: Emote
    type: Literal["cheered"] = "cheered"


PartyMessage = (
    PartyJoined
    | PartyWatched
    | PartyState
    | PartyLeft
    | ContestStarted
    | ContestStatus
    | ContestEnded
    | ShowdownRound
    | ShowdownRevealed
    | Cheered
)
