"""Hands, the daily bot and the ladder in words, for the screens and for plain output."""

import contextlib
import math
import re
from collections.abc import Iterator

from ...game.protocol.solo_requests import HAND_SIZES
from ...game.rules import Move
from .. import wording
from ..address import parse_address
from ..errors import ClientError
from ..solo_view import DailyView, PlayedHand, RungView, WaitingHand
from .keys import latin_key

HAND_HELP = "1, 3, 5, 7 or 9 throws, as in rock,paper,rock or rpr"
TRY_KEPT = "Your try is kept. Go on with it with --daily."

MOVE_WORDS = {word: move for move in Move for word in (move.value, move[0])}


def read_hand(text: str) -> list[Move]:
    """Raises ValueError, with the cause in a sentence."""
    moves = list(_moves_in(text))
    if len(moves) not in HAND_SIZES:
        raise ValueError(f"That is {wording.count(len(moves), 'throw')}. Give {HAND_HELP}.")
    return moves


def _moves_in(text: str) -> Iterator[Move]:
    for word in re.findall(r"[^\s,]+", text):
        keys = "".join(map(latin_key, word))
        parts = [keys] if keys in MOVE_WORDS else keys
        if not all(part in MOVE_WORDS for part in parts):
            raise ValueError(f'"{word[:20]}" is not a move. Give {HAND_HELP}.')
        yield from (MOVE_WORDS[part] for part in parts)


def span(seconds: float) -> str:
    """Roughly, in the largest unit that suits."""
    if seconds >= 36 * 3600:
        return wording.count(round(seconds / 86400), "day")
    if seconds >= 3600:
        return wording.count(round(seconds / 3600), "hour")
    return wording.count(max(1, math.ceil(seconds / 60)), "minute")


def hand_out(hand: WaitingHand) -> str:
    whom = f" for {hand.to.name}" if hand.to else ""
    return f"{hand.format}{whom}, {span(hand.seconds_left)} left"


def hand_waiting(hand: WaitingHand) -> str:
    return f"{hand.by.name} left you {hand.format}"


def hand_played(hand: PlayedHand) -> str:
    name, score = hand.opponent.name, "{}-{}".format(*hand.score)
    if hand.outcome == "won":
        return f"You beat {name} {score}"
    if hand.outcome == "lost":
        return f"You lost {score} to {name}"
    return f"{hand.outcome.capitalize()} {score} with {name}"


def daily_terms(daily: DailyView) -> str:
    return f"One hidden rule, {daily.rounds} rounds, one try. Difficulty {daily.difficulty} of 7."


def streak(daily: DailyView) -> str:
    return f"Your streak is {wording.count(daily.streak, 'day')}."


def to_share(daily: DailyView) -> list[str]:
    """The latest try's line, and its link unless that opens only on this machine."""
    if not (daily.latest and (result := daily.latest.result) and (line := daily.share_line)):
        return []
    with contextlib.suppress(ClientError):
        if not parse_address(result.link).on_this_machine:
            return [line, result.link]
    return [line]


def lead(rounds: int) -> str:
    return f"{rounds:+}" if rounds else "0"


def goal(rung: RungView) -> str:
    aim = f"Lead by {rung.pass_mark}" if rung.pass_mark else "Be level or better"
    return f"{aim} after {rung.rounds} rounds."
