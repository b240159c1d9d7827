"""What a player may be called, and when two names are the same.

All of Unicode's tables come from libraries, since Python's own differ from version to version.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

import disarm
import regex

from ...bots.daily import DAILY
from ...bots.registry import ROSTER
from ...game.text import printable
from ..errors import RefusalError
from ..store.players import Name
from ..store.rows import DELETED

MAX_LENGTH = 24

_BLANKS = regex.compile(r"[\p{Z}\u2800\U0001D159]+")
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Persian and Indic words, many emoji and some flags are drawn wrongly without these.
_NEEDED_OR_INVISIBLE = regex.compile(
    r"((?<=\p{Extended_Pictographic})\uFE0F|\uFE0F(?=\u20E3)"
    r"|(?<=\U0001F3F4)[\U000E0030-\U000E007A]{3,7}\U000E007F"
    r"|(?<=\p{Han})[\U000E0100-\U000E01EF]"
    r"|(?<=[\p{Arabic}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])[\u200C\u200D]"
    r"(?=[\p{L}\p{So}\p{Extended_Pictographic}])(?!\p{Latin}))|" + INVISIBLE.pattern
)
# Controls, halves of characters, and code points that have no agreed meaning.
_UNSHOWABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Co}\p{Cn}]")
_APOSTROPHES = regex.compile(r"[`\u2018\u2019\u02BC\u2032]")
_ACUTE_ACCENT, _TATWEEL = "\u00b4", "\u0640"
_OUTER_BLANKS = " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85"
_INK = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_PILE_OF_MARKS = regex.compile(r"\p{M}{6}")
_MAX_CODE_POINTS = 5 * MAX_LENGTH


def parse_name(typed: str, own: str = "") -> Name:
    """Raises RefusalError for anything that a player can't be called.

    A player may respell their `own` name, even if a bot has taken it since.
    """
    name = _tidy(typed)
    takes_key = name.key in _RESERVED and name.key != name_key(own)
    if takes_key or (name.look in _RESERVED and name.look != look_of(own)):
        raise RefusalError("name_taken.reserved", name=name.shown)
    return name


def name_key(typed: str) -> str | None:
    """The key to look a player up by, or None if nobody could have this name."""
    try:
        return _tidy(typed).key
    except RefusalError:
        return None


def look_of(shown: str) -> str:
    """Equal for names that Unicode's data on confusable characters says look alike."""
    bare = INVISIBLE.sub("", shown).replace(_TATWEEL, "").replace(_ACUTE_ACCENT, "'")
    return disarm.skeleton_key(_APOSTROPHES.sub("'", bare)).replace(" ", "")


def generated_names(chance: Random, choices: Sequence[str]) -> Iterator[Name]:
    """Endless suggestions, with a longer and longer number after the first two."""
    for attempt in count():
        number = chance.randrange(2, 10 ** min(attempt, 8)) if attempt > 1 else ""
        yield _tidy(f"{chance.choice(choices)} {number}")


def _tidy(typed: str) -> Name:
    if len(typed) > 10 * _MAX_CODE_POINTS:
        raise _too_long()
    visible = _NEEDED_OR_INVISIBLE.sub(lambda found: found[1] or "", typed)
    shown = _BLANKS.sub(" ", visible).strip(_OUTER_BLANKS)
    if culprit := _UNSHOWABLE.search(shown):
        code = f"U+{ord(culprit[0]):04X}"
        raise RefusalError("bad_name.character", character=_picture_of(culprit[0]), code=code)
    if not _INK.search(shown):
        raise RefusalError("bad_name.blank")
    if len(shown) > _MAX_CODE_POINTS or len(regex.findall(r"\X", shown)) > MAX_LENGTH:
        raise _too_long()
    bare = INVISIBLE.sub("", shown)
    if _PILE_OF_MARKS.search(_nfkc(bare)):
        raise RefusalError("bad_name.accents")
    folded = _nfkc(disarm.fold_case(_nfkc(bare)))
    key = _nfkc(disarm.fold_case(_APOSTROPHES.sub("'", folded).replace(" ", "")))
    return Name(shown, key, look_of(shown) or key)


def _nfkc(text: str) -> str:
    return disarm.normalize(text, form="NFKC")


def _picture_of(character: str) -> str:
    """Unicode has a picture for each of ASCII's controls."""
    return chr(0x2400 + ord(character)) if character < " " else printable(character)


def _too_long() -> RefusalError:
    return RefusalError("bad_name.long", limit=MAX_LENGTH)


_RESERVED = {form for name in (*ROSTER, DAILY, DELETED) for form in _tidy(name)[1:]}
