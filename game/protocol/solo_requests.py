"""Requests for fights that need nobody else online: hands, the daily bot and the ladder."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from ..rules import Move

HAND_SIZES = (1, 3, 5, 7, 9)


@dataclass(slots=True)
class LeaveHand:
    moves: Annotated[list[Move], Field(max_length=max(HAND_SIZES))]
    back: str | None = None
    type: Literal["leave_hand"] = "leave_hand"

    def __post_init__(self) -> None:
        if len(self.moves) not in HAND_SIZES:
            raise ValueError("give 1, 3, 5, 7 or 9 moves")


@dataclass(slots=True)
class DismissHand:
    fight: str
    type: Literal["dismiss_hand"] = "dismiss_hand"


@dataclass(slots=True)
class PlayDaily:
    type: Literal["play_daily"] = "play_daily"


@dataclass(slots=True)
class PlayRung:
    bot: str
    type: Literal["play_rung"] = "play_rung"


SoloRequest = LeaveHand | DismissHand | PlayDaily | PlayRung
