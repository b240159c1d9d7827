"""What a client may send about a party. `party` is its code, however it was typed."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt

from ..contests.record import ContestKind, Goal
from ..scoring import MAX_FIRST_TO
from .shapes import Emote


@dataclass(slots=True)
class OpenParty:
    type: Literal["open_party"] = "open_party"


@dataclass(slots=True)
class JoinParty:
    party: str
    type: Literal["join_party"] = "join_party"


@dataclass(slots=True)
class LeaveParty:
    party: str
    type: Literal["leave_party"] = "leave_party"


@dataclass(slots=True)
class WatchParty:
    party: str
    password: str | None = None
    url: Annotated[str, Field(max_length=300)] | None = None
    type: Literal["watch_party"] = "watch_party"


@dataclass(slots=True)
class LockParty:
    party: str
    on: StrictBool
    type: Literal["lock_party"] = "lock_party"


@dataclass(slots=True)
class RemoveMember:
    party: str
    player: str
    type: Literal["remove_member"] = "remove_member"


@dataclass(slots=True)
class HandOver:
    party: str
    player: str
    type: Literal["hand_over"] = "hand_over"


@dataclass(slots=True)
class TakeOver:
    party: str
    type: Literal["take_over"] = "take_over"


@dataclass(slots=True)
class CloseParty:
    party: str
    type: Literal["close_party"] = "close_party"


@dataclass(slots=True)
class StartContest:
    party: str
    kind: ContestKind
    first_to: Annotated[StrictInt, Field(ge=1, le=MAX_FIRST_TO)] | None = None
    goal: Goal | None = None
    clock: Annotated[StrictFloat, Field(gt=0, le=600)] | None = None
    pause: Annotated[StrictFloat, Field(ge=0, le=600)] | None = None
    sit_out: StrictBool | None = None
    type: Literal["start_contest"] = "start_contest"

    def __post_init__(self) -> None:
        if self.goal == "loser" and self.kind != "showdown":
            raise ValueError("only a showdown can have the goal loser")


@dataclass(slots=True)
class CallOff:
    party: str
    type: Literal["call_off"] = "call_off"


@dataclass(slots=True)
class EnterContest:
    party: str
    type: Literal["enter_contest"] = "enter_contest"


@dataclass(slots=True)
class Withdraw:
    party: str
    type: Literal["withdraw"] = "withdraw"


@dataclass(slots=True)
class Cheer:
    party: str
    emote: Emote
    type: Literal["cheer"] = "cheer"


PartyRequest = (
    OpenParty
    | JoinParty
    | LeaveParty
    | WatchParty
    | LockParty
    | RemoveMember
    | HandOver
    | TakeOver
    | CloseParty
    | StartContest
    | CallOff
    | EnterContest
    | Withdraw
    | Cheer
)
