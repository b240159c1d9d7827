"""`throwdown verify`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from . import player_options as shared
from .failure import fail

WRONG = 1
UNCHECKED = 2

_LIMITS = (
    "A transcript alone proves that it agrees with itself and with the rules. It cannot prove when "
    "a seal was made, or who played: anyone can write a new one. Only a seal that you received "
    "before you threw proves that the move behind it was chosen without knowing yours."
)


def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE|URL", help="A saved transcript, a fight's link, or - for standard input."
        ),
    ],
    password: shared.Password = None,
) -> None:
    """Check a fight's transcript: its seals, round winners and score.

    The status is 0 if all is right, 1 if something is wrong, and 2 if nothing could be checked.
    """
    from ..game.text import printable
    from ..game.transcript_check import first_fault, how_it_ended, read_transcript

    shown = printable(source)
    try:
        transcript = read_transcript(_load(source, password))
    except OSError as error:
        fail(f"Cannot read {shown}: {error.strerror}.", UNCHECKED)
    except ValueError as error:
        fail(f"{shown} is not a transcript: {printable(error)}.", UNCHECKED)
    if transcript.pruned:
        fail("The host has removed this fight's rounds, so there is nothing to check.", UNCHECKED)

    (left, right), (ours, theirs) = transcript.fighters, transcript.score
    state = how_it_ended(transcript)
    shared.say(f"{left.name} {ours}-{theirs} {right.name} ({transcript.format}, {state})")
    if fault := first_fault(transcript):
        shared.say(fault)
        raise typer.Exit(WRONG)
    count = len(transcript.history)
    shared.say(f"OK: seals, winners and score are right in {count} round{'s' * (count != 1)}.")
    shared.say(_LIMITS)


def _load(source: str, password: str | None) -> bytes:
    if source == "-":
        return sys.stdin.buffer.read() if sys.stdin else b""
    if not any(sign in source for sign in ("://", "#/", "/api/fights/")):
        return Path(source).read_bytes()

    from ..client import ClientError, RefusedError
    from ..client.address import parse_address
    from ..client.fetch import Api
    from ..client.identity import TokenFile

    try:
        address = parse_address(source)
        if not address.fight:
            fail(f"That link names no fight. One looks like {address.url}#/fight/ID", UNCHECKED)
        route = f"api/fights/{address.fight}"
        try:
            return Api(address, password).fetch(route)
        except RefusedError as error:
            # Until its day is over, a daily try is for its own player alone.
            if error.code != "not_found" or not (token := TokenFile.of(address.server).read()):
                raise
            return Api(address, password, token).fetch(route)
    except ClientError as error:
        fail(shared.explain(error, password), UNCHECKED)
