"""The sentences that the terminal game, plain mode and a connected bot have in common."""

import math

from ..game.protocol.messages import (
    ChallengeClosed,
    Challenged,
    ChallengeHeld,
    ChallengeOpened,
    FightEnded,
    FighterInfo,
    ListedPlayer,
    PlayerInfo,
    Round,
    Welcome,
)
from ..game.protocol.requests import Emote
from ..game.rules import Move, Seat, other
from ..game.scoring import FixedRounds, Format
from .fight_view import FightView

RECONNECTING = "The connection was lost. Reconnecting..."
DELAYED = "The lobby is waiting on its database. Nothing is lost."
RECONNECTED = "Connected again."
ALREADY_FIGHTING = "You are already in a fight, which goes on."
LOCAL_ONLY = "The link works on this machine only. The host can serve with --host 0.0.0.0."
EMOTES: dict[Emote, str] = {
    "wave": "Hello!",
    "think": "Hmm...",
    "wow": "Wow!",
    "laugh": "Ha ha!",
    "ouch": "Ouch!",
    "gg": "Good game.",
}
MISSED = "You missed the clock. Miss it again, and the fight is over."

_VERBS = {Move.ROCK: "blunts", Move.PAPER: "covers", Move.SCISSORS: "cut"}


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def emote(sent: Emote) -> str:
    return EMOTES.get(sent, str(sent))


def name(who: FighterInfo | PlayerInfo | ListedPlayer) -> str:
    return f"{who.name} (bot)" if who.bot else who.name


def terms(format_: Format, casual: bool) -> str:
    return f"{format_}, casual" if casual else str(format_)


def about(welcome: Welcome) -> list[str]:
    """The host's rules, a line at a time. They are not yet safe to print."""
    return (welcome.about or "").expandtabs(4).splitlines()


def sides(fight: FightView) -> tuple[Seat, Seat]:
    """The player's seat first, or the challenger's for a spectator."""
    near = fight.seat or 0
    return near, other(near)


def subject(fight: FightView, seat: Seat) -> str:
    return "You" if seat == fight.seat else fight.fighters[seat].name


def score(fight: FightView) -> str:
    near, far = sides(fight)
    return f"{fight.score[near]}-{fight.score[far]}"


def matchup(fight: FightView) -> str:
    near, far = (name(fight.fighters[seat]) for seat in sides(fight))
    return f"{near} against {far}, {terms(fight.format, fight.casual)}."


def is_decided(fight: FightView) -> bool:
    """True from the last reveal, which comes a moment before the result."""
    if isinstance(fight.format, FixedRounds):
        return fight.round > fight.format.rounds
    return max(fight.score) >= getattr(fight.format, "first_to", math.inf)


def round_title(fight: FightView) -> str:
    of = f" of {fight.format.rounds}" if isinstance(fight.format, FixedRounds) else ""
    return f"Round {fight.round - is_decided(fight)}{of}"


def missed_last_round(fight: FightView) -> bool:
    playing = fight.seat is not None and not fight.result and not is_decided(fight)
    return playing and bool(fight.history) and fight.history[-1].moves[fight.seat or 0] is None


def clash(round_: Round) -> str:
    """Why a round went as it did."""
    if round_.winner is None:
        return f"Both threw {round_.moves[0]}" if round_.moves[0] else "Nobody threw"
    better, worse = round_.moves[round_.winner], round_.moves[other(round_.winner)]
    if not (better and worse):
        return "Out of time"
    return f"{better.title()} {_VERBS.get(better, 'beats')} {worse}"


def round_outcome(fight: FightView, round_: Round) -> str:
    if round_.winner is None:
        return "Nobody scores"
    return "You score" if round_.winner == fight.seat else f"{subject(fight, round_.winner)} scores"


def result(fight: FightView, ended: FightEnded) -> str:
    """With the player's score first, or for a spectator the winner's."""
    if ended.stopped and fight.contest:
        return f"Called off at {score(fight)}"
    if ended.reason == "abandoned":
        return f"Abandoned at {score(fight)}"
    if ended.winner is None:
        return f"{'They' if fight.seat is None else 'You'} drew {score(fight)}"
    loser = other(ended.winner)
    if ended.stopped:
        return (
            f"{subject(fight, loser)} stopped at {ended.score[loser]}-{ended.score[ended.winner]}"
        )
    if loser == fight.seat:
        return f"You lost {score(fight)}"
    return f"{subject(fight, ended.winner)} won {ended.score[ended.winner]}-{ended.score[loser]}"


def aftermath(fight: FightView, ended: FightEnded) -> list[str]:
    """What there is to add to the result."""
    lines: list[str] = []
    how = {"resigned": "resigned", "timeout": "ran out of time twice"}.get(ended.reason)
    if ended.winner is not None and how and not (ended.stopped and ended.reason == "resigned"):
        lines.append(f"{subject(fight, other(ended.winner))} {how}.")
    if ended.stopped:
        lines.append("It is no win and no loss.")
    if ended.ratings and fight.seat is not None:
        change = ended.ratings[fight.seat]
        lines.append(f"Your rating is {change.after} ({change.after - change.before:+}).")
    return lines


def full_result(fight: FightView, ended: FightEnded) -> str:
    return " ".join([f"{result(fight, ended)}.", *aftermath(fight, ended)])


def restarted(number: int) -> str:
    return f"Round {number} was restarted. Any throw you made may have been seen."


def mismatch(number: int) -> str:
    return f"WARNING: round {number} does not match its seals. Do not trust this server."


def distrust(fight: FightView) -> str | None:
    """The warning for the first round whose seals did not match, if there was one."""
    wrong = (number for number, check in fight.checks.items() if check == "mismatch")
    return next(map(mismatch, wrong), None)


def countdown(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def waiting(opened: ChallengeOpened, seconds_left: float) -> str:
    whom = opened.to.name if opened.to else "a friend" if opened.link else "anyone"
    watcher = f" The watcher steps in after {countdown(seconds_left)}." if seconds_left > 0 else ""
    return f"Waiting for {whom}, {terms(opened.format, opened.casual)}.{watcher}"


def challenged(challenge: Challenged) -> str:
    wish = "wants a rematch" if challenge.rematch else "challenges you"
    return f"{name(challenge.by)} {wish}, {terms(challenge.format, challenge.casual)}."


def held(hold: ChallengeHeld, me: PlayerInfo) -> str:
    if hold.by.id == me.id:
        return f"{hold.accepter.name} took your invite, and is waiting for you."
    return f"Waiting for {hold.by.name}, who is away or in another fight."


def closed(challenge: ChallengeClosed, to: PlayerInfo | None = None) -> str:
    if challenge.left:
        return f"{to.name if to else 'Your opponent'} has left."
    if to and challenge.reason == "declined":
        return f"{to.name} declined."
    how = "has expired" if challenge.reason == "expired" else f"was {challenge.reason}"
    return f"The challenge {how}."
