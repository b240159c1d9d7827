"""What nodes tell each other. A node is its epoch, and a session is its number on its own node.

Nodes of two releases meet in a rolling upgrade, and each skips a kind or a field that it doesn't
know. So give a new field a default, and change no old one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, dataclass_transform

from pydantic import TypeAdapter

from ...game.protocol.messages import ChallengeKind, PlayerInfo
from ...game.rules import Move
from ...game.scoring import Format
from ...game.sentences import SentenceArgs
from ...game.transcript import Transcript
from ..errors import RefusalError
from ..fights.running import Ending, FightStart, Order, Progress
from ..net.previews import Preview
from ..sharing import Shared

_KINDS: dict[bytes, type["Note"]] = {}


@dataclass_transform()
class Note:
    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__.encode()] = dataclass(cls)


def as_line(note: Note, call: int) -> bytes:
    """`call` numbers a question, is minus that for its answer, and is 0 otherwise."""
    kind = type(note)
    return b"%b %d %b\n" % (kind.__name__.encode(), call, _adapter(kind).serializer.to_json(note))


def from_line(line: bytes) -> tuple[Note | None, int]:
    """Raises ValueError."""
    name, call, fields = line.split(b" ", 2)
    kind = _KINDS.get(name)
    return kind and _adapter(kind).validator.validate_json(fields), int(call)


@cache
def _adapter(kind: type[Note]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Refusal(NamedTuple):
    key: str
    args: SentenceArgs

    @classmethod
    def of(cls, error: RefusalError) -> "Refusal":
        return cls(error.sentence.key.removeprefix("refusal."), error.sentence.args)

    def as_error(self) -> RefusalError:
        return RefusalError(self.key, **self.args)


@dataclass(frozen=True, slots=True)
class Identity:
    """Who a session is, as the lobby last said. `token` is the hash of theirs, in hex."""

    player: str
    token: str
    is_screen: bool
    away: bool
    reached_at: str | None
    language: str | None


@dataclass(frozen=True, slots=True)
class Waiting:
    """A challenge, or the hold on an invite. Neither is stored, so its players' nodes keep it."""

    id: str
    kind: ChallengeKind
    by: PlayerInfo
    format: Format
    to: PlayerInfo | None
    rematch: str | None
    listed: bool
    casual: bool
    holder: PlayerInfo | None
    seconds_left: float


@dataclass(frozen=True, slots=True)
class Visit:
    """All that a new leader needs to carry on with a session. It replays the `requests`."""

    session: int
    address: str
    identity: Identity
    requests: list[bytes]
    fights: list[str]
    waiting: list[Waiting]


# From a session's node to the leader.


class Attach(Note):
    """The first thing said to a leader: this node's sessions, and the fights that it runs."""

    visits: list[Visit]
    fights: list[str]


class Relayed(Note):
    """A request. It waits until the leader has heard that the fight `after` is over.

    `room` is whether the socket would be admitted if not fighting, and if fighting.
    """

    session: int
    request: bytes
    address: str
    reached_at: str | None
    room: tuple[bool, bool]
    after: str | None
    awaited: bool


class Gone(Note):
    session: int


class Fetch(Note):
    """A question, for a route under /api/."""

    path: list[str]
    query: str
    headers: list[tuple[str, str]]
    address: str


class Fetched(Note):
    refusal: Refusal | None
    content_type: str = ""
    body: bytes = b""  # JSON or CSV, so it is text


class LookUp(Note):
    """A question, for a link's preview."""

    shared: Shared
    language: str


class LookedUp(Note):
    preview: Preview | None


# From the leader to a session's node. Each session takes these in order.


class Ready(Note):
    pass


class ForSession(Note):
    session: int


class Say(Note):
    message: bytes
    sessions: list[int]


class Done(ForSession):
    """Of an awaited request. It has an `identity` if that has changed."""

    refusal: Refusal | None
    identity: Identity | None


class Admit(ForSession):
    fighting: bool


class Close(ForSession):
    reason: str


class Keep(ForSession):
    waiting: list[Waiting]


class Follow(ForSession):
    """Without `again`, its node said that it follows the fight, and only a new `node` is news."""

    fight: str
    node: int
    leader: int
    player: str
    against_bot: bool
    again: bool


class Unfollow(ForSession):
    fight: str


class Finished(ForSession):
    """What the leader says next must not overtake this fight's result."""

    fight: str


# To the node that runs a fight.


class Run(Note):
    start: FightStart


class Command(Note):
    fight: str
    order: Order


class Thrown(NamedTuple):
    round: int
    move: Move


class Arrive(Note):
    """A question."""

    fight: str
    session: int
    player: str
    address: str


class Arrived(Note):
    greeted: bool


class Leave(Note):
    fight: str
    session: int


class Act(Note):
    """A throw, or without one a resignation. A refusal goes to the `session`, if there is one."""

    fight: str
    session: int | None
    player: str
    thrown: Thrown | None


class Flush(Note):
    """A question and its own answer, which comes after all that was said before."""


class Read(Note):
    """A question."""

    fight: str


class Transcribed(Note):
    transcript: Transcript | None


# From the node that runs a fight.


class Show(Say):
    pass


class Ended(Note):
    """To its followers' nodes, after the last thing that it shows."""

    fight: str


class Over(Note):
    """To the leader."""

    ending: Ending


class Scores(Note):
    """To the leader."""

    fights: Sequence[tuple[str, Progress]]


# To all.


class Guessed(Note):
    guesser: str
