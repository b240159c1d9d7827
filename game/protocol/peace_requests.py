"""Requests with which a player keeps pests away."""

from dataclasses import dataclass
from typing import Literal

from pydantic import StrictBool


@dataclass(slots=True)
class Block:
    player: str
    type: Literal["block"] = "block"


@dataclass(slots=True)
class Unblock:
    player: str
    type: Literal["unblock"] = "unblock"


@dataclass(slots=True)
class Prefer:
    mute_emotes: StrictBool | None = None
    refuse_strangers: StrictBool | None = None
    type: Literal["prefer"] = "prefer"


@dataclass(slots=True)
class ReportName:
    player: str
    type: Literal["report_name"] = "report_name"


PeaceRequest = Block | Unblock | Prefer | ReportName
