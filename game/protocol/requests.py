"""What a client may send. Parsing one validates it."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool, StrictInt, TypeAdapter, ValidationError

from ..rules import Move
from ..scoring import MAX_FIRST_TO, MAX_ROUNDS
from .party_requests import PartyRequest
from .peace_requests import PeaceRequest
from .shapes import Emote
from .solo_requests import SoloRequest


@dataclass(slots=True)
class Hello:
    name: str | None = None
    token: str | None = None
    password: str | None = None
    bot: StrictBool = False
    url: Annotated[str, Field(max_length=300)] | None = None
    away: StrictBool | None = None
    language: Annotated[str, Field(max_length=35)] | None = None
    type: Literal["hello"] = "hello"


@dataclass(slots=True)
class IssueChallenge:
    to: str | None = None
    bot: str | None = None
    invite: StrictBool | None = None
    first_to: Annotated[StrictInt, Field(ge=1, le=MAX_FIRST_TO)] | None = None
    rounds: Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS)] | None = None
    player: str | None = None
    rated: StrictBool | None = None
    type: Literal["challenge"] = "challenge"

    def __post_init__(self) -> None:
        named = sum(each is not None for each in (self.to, self.player, self.bot))
        if named + bool(self.invite) > 1:
            raise ValueError("give at most one of to, player, bot and invite")
        if self.first_to is not None and self.rounds is not None:
            raise ValueError("give first_to or rounds, not both")


@dataclass(slots=True)
class Accept:
    challenge: str
    leave_bot: StrictBool | None = None
    type: Literal["accept"] = "accept"


@dataclass(slots=True)
class Decline:
    challenge: str
    type: Literal["decline"] = "decline"


@dataclass(slots=True)
class Cancel:
    challenge: str
    type: Literal["cancel"] = "cancel"


@dataclass(slots=True)
class SkipWait:
    challenge: str
    type: Literal["skip_wait"] = "skip_wait"


@dataclass(slots=True)
class Throw:
    fight: str
    round: StrictInt
    move: Move
    type: Literal["throw"] = "throw"


@dataclass(slots=True)
class Resign:
    fight: str
    type: Literal["resign"] = "resign"


@dataclass(slots=True)
class Rematch:
    fight: str
    type: Literal["rematch"] = "rematch"


@dataclass(slots=True)
class SendEmote:
    fight: str
    emote: Emote
    type: Literal["emote"] = "emote"


@dataclass(slots=True)
class Watch:
    fight: str
    type: Literal["watch"] = "watch"


@dataclass(slots=True)
class Unwatch:
    fight: str
    type: Literal["unwatch"] = "unwatch"


@dataclass(slots=True)
class WatchLobby:
    on: StrictBool = True
    type: Literal["watch_lobby"] = "watch_lobby"


@dataclass(slots=True)
class Presence:
    away: StrictBool
    type: Literal["presence"] = "presence"


@dataclass(slots=True)
class Rename:
    name: str
    type: Literal["rename"] = "rename"


@dataclass(slots=True)
class Remember:
    on: StrictBool
    type: Literal["remember"] = "remember"


@dataclass(slots=True)
class Forget:
    type: Literal["forget"] = "forget"


@dataclass(slots=True)
class DeleteAccount:
    type: Literal["delete_account"] = "delete_account"


@dataclass(slots=True)
class DrawQr:
    text: Annotated[str, Field(min_length=1, max_length=400)]
    type: Literal["draw_qr"] = "draw_qr"


@dataclass(slots=True)
class Ping:
    type: Literal["ping"] = "ping"


Request = (
    Hello
    | IssueChallenge
    | Accept
    | Decline
    | Cancel
    | SkipWait
    | Throw
    | Resign
    | Rematch
    | SendEmote
    | Watch
    | Unwatch
    | WatchLobby
    | Presence
    | Rename
    | Remember
    | Forget
    | DeleteAccount
    | DrawQr
    | Ping
    | PartyRequest
    | SoloRequest
    | PeaceRequest
)

_REQUEST = TypeAdapter[Request](Annotated[Request, Field(discriminator="type")])
_TYPES = ", ".join(kind.__dataclass_fields__["type"].default for kind in get_args(Request))


def write_request(request: Request) -> bytes:
    return _REQUEST.serializer.to_json(request, exclude_none=True)


def parse_request(frame: str | bytes | bytearray) -> Request:
    """Raises ValueError, with the cause in words that never repeat what was sent."""
    try:
        return _REQUEST.validator.validate_json(frame)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
    if not problem["loc"]:
        if problem["type"] == "json_invalid":
            raise ValueError(f"That message is not JSON that can be read. {problem['msg']}.")
        raise ValueError(f"A message is a JSON object whose type is one of: {_TYPES}.")
    where = ".".join(map(str, problem["loc"][:2]))
    raise ValueError(f"{where}: {problem['msg'].removeprefix('Value error, ')}.")
