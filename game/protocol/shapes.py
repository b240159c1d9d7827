"""What the protocol's other files have in common."""

from dataclasses import dataclass
from typing import Literal

Emote = Literal["wave", "think", "wow", "laugh", "ouch", "gg"]


@dataclass(frozen=True, slots=True)
class PlayerInfo:
    id: str
    name: str
    bot: bool = False
