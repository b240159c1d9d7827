"""What the server sends. Each message's fields are described in docs/protocol.md.

A new field goes last and has a default, since programs build and match these by position.
"""

from dataclasses import dataclass, field
from typing import Literal

from ..events import FightEnded, RatingChange, Revealed, RoundStarted, Sealed
from ..rules import Move, Seat
from ..scoring import FirstTo, FixedRounds, Format, Score
from ..sentences import SentenceArgs
from ..transcript import FighterInfo, Round
from .party_messages import (
    Cheered,
    ContestEnded,
    ContestStarted,
    ContestStatus,
    MoveCounts,
    PartyJoined,
    PartyLeft,
    PartyMember,
    PartyMessage,
    PartyState,
    PartyWatched,
    PastContest,
    Placing,
    ShowdownRevealed,
    ShowdownRound,
    ShownBout,
    ShownContest,
)
from .shapes import Emote, PlayerInfo

__all__ = [
    "Account",
    "BotReacted",
    "ChallengeClosed",
    "ChallengeHeld",
    "ChallengeOpened",
    "ChallengeReleased",
    "Challenged",
    "Cheered",
    "ContestEnded",
    "ContestStarted",
    "ContestStatus",
    "Delayed",
    "Emoted",
    "Error",
    "FightEnded",
    "FightJoined",
    "FighterInfo",
    "FightersChanged",
    "FirstTo",
    "FixedRounds",
    "HandLeft",
    "HandsChanged",
    "ListedChallenge",
    "ListedFight",
    "ListedPlayer",
    "Lobby",
    "Message",
    "MoveCounts",
    "NameReported",
    "PartyJoined",
    "PartyLeft",
    "PartyMember",
    "PartyState",
    "PartyWatched",
    "PastContest",
    "Placing",
    "PlayerInfo",
    "Pong",
    "Preferences",
    "Qr",
    "RatingChange",
    "Rematched",
    "Revealed",
    "Round",
    "RoundStarted",
    "Sealed",
    "ShowdownRevealed",
    "ShowdownRound",
    "ShownBout",
    "ShownContest",
    "SignedOut",
    "Welcome",
]

PROTOCOL = 1

ChallengeKind = Literal["open", "direct", "invite"]
ClosingReason = Literal["cancelled", "declined", "expired"]
SignOutReason = Literal["deleted", "banned", "token_replaced"]


@dataclass(slots=True)
class Welcome:
    protocol: int
    player: PlayerInfo
    token: str
    fight: str | None
    remember: bool
    link: str
    local_only: bool
    type: Literal["welcome"] = "welcome"
    title: str | None = None
    about: str | None = None


@dataclass(slots=True)
class Account:
    player: PlayerInfo
    remember: bool
    type: Literal["account"] = "account"


@dataclass(slots=True)
class Preferences:
    mute_emotes: bool
    refuse_strangers: bool
    blocked: list[PlayerInfo]
    type: Literal["preferences"] = "preferences"


@dataclass(slots=True)
class NameReported:
    player: str
    type: Literal["name_reported"] = "name_reported"


@dataclass(slots=True)
class SignedOut:
    reason: SignOutReason
    type: Literal["signed_out"] = "signed_out"


@dataclass(slots=True)
class ChallengeOpened:
    challenge: str
    seconds_left: float
    kind: ChallengeKind
    format: Format
    to: PlayerInfo | None = None
    link: str | None = None
    type: Literal["challenge_opened"] = "challenge_opened"
    casual: bool = False


@dataclass(slots=True)
class Challenged:
    challenge: str
    by: PlayerInfo
    format: Format
    rematch: str | None = None
    type: Literal["challenged"] = "challenged"
    casual: bool = False


@dataclass(slots=True)
class ChallengeHeld:
    challenge: str
    by: PlayerInfo
    accepter: PlayerInfo
    type: Literal["challenge_held"] = "challenge_held"


@dataclass(slots=True)
class ChallengeReleased:
    challenge: str
    type: Literal["challenge_released"] = "challenge_released"


@dataclass(slots=True)
class ChallengeClosed:
    challenge: str
    reason: ClosingReason
    type: Literal["challenge_closed"] = "challenge_closed"
    left: bool = False


@dataclass(slots=True)
class HandLeft:
    challenge: str
    link: str
    format: Format
    to: PlayerInfo | None
    type: Literal["hand_left"] = "hand_left"


@dataclass(slots=True)
class HandsChanged:
    type: Literal["hands_changed"] = "hands_changed"


@dataclass(slots=True)
class FightJoined:
    fight: str
    seat: Seat | None
    fighters: tuple[FighterInfo, FighterInfo]
    format: Format
    score: Score
    history: list[Round]
    move: Move | None
    challenge: str | None = None
    type: Literal["fight_joined"] = "fight_joined"
    contest: str | None = None
    hand: bool = False
    daily: str | None = None
    rung: bool = False
    casual: bool = False


@dataclass(slots=True)
class FightersChanged:
    fight: str
    fighters: tuple[FighterInfo, FighterInfo]
    type: Literal["fighters_changed"] = "fighters_changed"


@dataclass(slots=True)
class Rematched:
    fight: str
    rematch: str
    type: Literal["rematched"] = "rematched"


@dataclass(slots=True)
class BotReacted:
    fight: str
    round: int
    seat: Seat
    mood: str
    face: str
    reason: str | None
    type: Literal["bot_reacted"] = "bot_reacted"
    mood_key: str | None = None
    key: str | None = None
    args: SentenceArgs = field(default_factory=SentenceArgs)


@dataclass(slots=True)
class Emoted:
    fight: str
    seat: Seat
    emote: Emote
    type: Literal["emoted"] = "emoted"


@dataclass(slots=True)
class ListedPlayer:
    id: str
    name: str
    bot: bool
    fighting: bool


@dataclass(slots=True)
class ListedChallenge:
    challenge: str
    by: PlayerInfo
    format: Format
    casual: bool = False


@dataclass(slots=True)
class ListedFight:
    fight: str
    fighters: tuple[FighterInfo, FighterInfo]
    format: Format
    score: Score


@dataclass(slots=True)
class Lobby:
    online: int
    players: list[ListedPlayer]
    challenges: list[ListedChallenge]
    fights: list[ListedFight]
    type: Literal["lobby"] = "lobby"


@dataclass(slots=True)
class Qr:
    text: str
    rows: list[str]
    type: Literal["qr"] = "qr"


@dataclass(slots=True)
class Pong:
    type: Literal["pong"] = "pong"


@dataclass(slots=True)
class Delayed:
    request: str
    type: Literal["delayed"] = "delayed"


@dataclass(slots=True)
class Error:
    code: str
    message: str
    request: str | None = None
    type: Literal["error"] = "error"
    key: str | None = None
    args: SentenceArgs = field(default_factory=SentenceArgs)


Message = (
    Welcome
    | Account
    | Preferences
    | NameReported
    | SignedOut
    | ChallengeOpened
    | Challenged
    | ChallengeHeld
    | ChallengeReleased
    | ChallengeClosed
    | HandLeft
    | HandsChanged
    | FightJoined
    | FightersChanged
    | Rematched
    | RoundStarted
    | Sealed
    | Revealed
    | BotReacted
    | Emoted
    | FightEnded
    | Lobby
    | Qr
    | Pong
    | Delayed
    | Error
    | PartyMessage
)
