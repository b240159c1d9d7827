"""Checks that a transcript agrees with itself and with the rules."""

import json
import re

from pydantic import TypeAdapter, ValidationError

from .rules import SEATS, Seat, other
from .scoring import Scoreboard, Verdict
from .seals import SALT_BYTES, seal_of
from .transcript import Round, Transcript

_TRANSCRIPT = TypeAdapter(Transcript)
_SALT = re.compile(f"[0-9a-fA-F]{{{2 * SALT_BYTES},}}")


def read_transcript(data: bytes) -> Transcript:
    """Takes UTF-8, UTF-16 or UTF-32. Raises ValueError, with the cause in words."""
    # Only names can be spoilt by another encoding, and no seal covers them.
    text = data.decode(json.detect_encoding(data), "replace")
    if not text.strip():
        raise ValueError("it is empty")
    try:
        return _TRANSCRIPT.validate_json(text)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
    match problem["loc"]:
        case ("history", int(index), *inside):
            where = ", ".join([f"round {index + 1}", *map(str, inside[:1])])
        case (field, *_):
            where = str(field)
        case _:
            raise ValueError(problem["msg"])
    raise ValueError(f"{where}: {problem['msg']}")


def how_it_ended(transcript: Transcript) -> str:
    if transcript.stopped and transcript.contest:
        return "called off"
    if transcript.winner is None or transcript.reason not in ("resigned", "timeout"):
        return transcript.reason or "still live"
    loser = _name(transcript, other(transcript.winner))
    if transcript.stopped:
        return f"{loser} stopped"
    return f"{loser} {'resigned' if transcript.reason == 'resigned' else 'ran out of time'}"


def first_fault(transcript: Transcript) -> str | None:
    """A sentence on the first thing that is wrong, or None if nothing is."""
    scoreboard = Scoreboard(transcript.format)
    for number, round_ in enumerate(transcript.history, start=1):
        if fault := _round_fault(transcript, number, round_, scoreboard):
            return f"Round {number} is wrong: {fault}."
    if scoreboard.score != transcript.score:
        given, due = ("{}-{}".format(*score) for score in (transcript.score, scoreboard.score))
        return f"The score is wrong: it is given as {given}, but the rounds add up to {due}."
    if fault := _result_fault(transcript, scoreboard.verdict()):
        return f"The result is wrong: {fault}."
    return None


def _round_fault(
    transcript: Transcript, number: int, round_: Round, scoreboard: Scoreboard
) -> str | None:
    if round_.round != number:
        return f"round {round_.round} stands in its place"
    if scoreboard.verdict():
        return "the fight was already over"
    for seat in SEATS:
        move, salt, seal = round_.moves[seat], round_.salts[seat], round_.seals[seat]
        who = _name(transcript, seat)
        if move is None:
            if salt is not None or seal is not None:
                return f"{who} has a seal or a salt, but no move"
        elif salt is None or not _SALT.fullmatch(salt):
            return f"the salt of {who} is not {2 * SALT_BYTES} or more hex digits"
        elif seal != seal_of(transcript.fight, number, seat, move, salt):
            return f"the seal of {who} does not match {move} and its salt"
    if (winner := scoreboard.add(round_.moves)) != round_.winner:
        given, due = _name(transcript, round_.winner), _name(transcript, winner)
        return f"it is given to {given}, but the moves give it to {due}"
    return None


def _result_fault(transcript: Transcript, verdict: Verdict | None) -> str | None:
    reason, winner = transcript.reason, _name(transcript, transcript.winner)
    if transcript.stopped and not _may_be_stopped(transcript):
        return "it is given as stopped, but nobody left a bot or called off a contest"
    if reason is None:
        return None if transcript.winner is None else f"{winner} has won a fight that is not over"
    if verdict:
        if verdict == (transcript.winner, reason):
            return None
        due = f"{_name(transcript, verdict.winner)} ({verdict.reason})"
        return f"it is given to {winner} ({reason}), but the rounds give it to {due}"
    # These two can end a fight at any point, and leave no trace in its rounds.
    if reason == ("abandoned" if transcript.winner is None else "resigned"):
        return None
    return f"it is given to {winner} ({reason}), but the rounds do not end the fight"


def _may_be_stopped(transcript: Transcript) -> bool:
    if transcript.winner is None or transcript.reason not in ("resigned", "timeout"):
        return False
    if transcript.contest:
        return transcript.reason == "resigned"
    # A deleted player may have been a program.
    stayed = transcript.fighters[transcript.winner]
    return stayed.bot or stayed.id is None


def _name(transcript: Transcript, seat: Seat | None) -> str:
    return "nobody" if seat is None else transcript.fighters[seat].name
