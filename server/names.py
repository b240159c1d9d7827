"""What a player may be called, and when two names are the same."""

import unicodedata
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import regex
from precis_i18n import get_profile  # pyright: ignore[reportMissingTypeStubs]

from ..bots.registry import ROSTER
from .errors import RefusedError

MAX_LENGTH = 24
DELETED = "Deleted player"

_NICKNAME = get_profile("NicknameCaseMapped")
_BLANKS = regex.compile(r"[\p{Z}\u2800\U0001D159]+")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Persian and Indic words, and many emoji, are drawn wrongly without their joiners.
_NEEDED_OR_INVISIBLE = regex.compile(
    r"((?<=\p{Extended_Pictographic})\uFE0F"
    r"|(?<=[\p{Arabic}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])[\u200C\u200D]"
    r"(?=[\p{L}\p{So}])(?!\p{Latin}))|" + _INVISIBLE.pattern
)
_APOSTROPHES = regex.compile(r"[`\u2018\u2019\u02BC\u2032]")
_INK = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_PILE_OF_MARKS = regex.compile(r"\p{M}{6}")
_MAX_CODE_POINTS = 5 * MAX_LENGTH

_ADJECTIVES = """
    Agile Bold Brave Breezy Bright Calm Cheery Clever Cosmic Crafty Daring Dapper Eager Fancy
    Fierce Gentle Giddy Hardy Jolly Keen Lively Lucky Mellow Merry Mighty Nimble Noble Plucky
    Quick Quiet Rapid Rowdy Sly Snappy Steady Sunny Swift Wily Witty Zesty
"""
_ANIMALS = """
    Badger Bison Crane Dingo Falcon Ferret Finch Fox Gecko Heron Ibex Jackal Koala Lemur Llama
    Lynx Magpie Mantis Marten Moose Newt Ocelot Orca Otter Owl Panda Puffin Quokka Raven Robin
    Seal Stoat Tapir Tiger Toucan Turtle Walrus Wombat Yak Zebra
"""


class Name(NamedTuple):
    """`key` is equal for names that count as the same."""

    shown: str
    key: str


def parse_name(typed: str) -> Name:
    """Raises RefusedError for anything that a player can't be called."""
    name = _tidy(typed)
    if name.key in _RESERVED:
        raise RefusedError("name_taken", f"The name {name.shown} is reserved. Pick another.")
    return name


def name_key(typed: str) -> str | None:
    """The key to look a player up by, or None if nobody could have this name."""
    try:
        return _tidy(typed).key
    except RefusedError:
        return None


def generated_names(chance: Random) -> Iterator[Name]:
    """Endless suggestions, with a longer and longer number after the first two."""
    for attempt in count():
        words = f"{chance.choice(_ADJECTIVES.split())} {chance.choice(_ANIMALS.split())}"
        number = chance.randrange(2, 10 ** min(attempt, 8)) if attempt > 1 else ""
        yield _tidy(f"{words} {number}")


def _tidy(typed: str) -> Name:
    too_long = RefusedError("bad_name", f"A name can have at most {MAX_LENGTH} characters.")
    if len(typed) > 10 * _MAX_CODE_POINTS:
        raise too_long
    visible = _NEEDED_OR_INVISIBLE.sub(lambda found: found[1] or "", typed)
    shown = _BLANKS.sub(" ", unicodedata.normalize("NFKC", visible)).strip()
    if not _INK.search(shown):
        raise RefusedError("bad_name", "A name needs at least one character that can be seen.")
    if len(shown) > _MAX_CODE_POINTS or len(regex.findall(r"\X", shown)) > MAX_LENGTH:
        raise too_long
    bare = _INVISIBLE.sub("", shown)
    if _PILE_OF_MARKS.search(bare):
        raise RefusedError("bad_name", "A name can't pile that many accents on one letter.")
    try:
        folded: str = _NICKNAME.enforce(bare)
    except UnicodeEncodeError as error:
        culprit = f"U+{ord(error.object[error.start]):04X}"
        raise RefusedError("bad_name", f"A name can't have the character {culprit}.") from None
    key = _APOSTROPHES.sub("'", folded).replace(" ", "").casefold()
    return Name(shown, unicodedata.normalize("NFKC", key))


_RESERVED = {_tidy(name).key for name in (*ROSTER, DELETED)}
