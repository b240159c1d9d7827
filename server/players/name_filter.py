"""Names that a lobby won't have: its host's list of words, links, and any that pose as the host."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from string import ascii_uppercase

import disarm
import regex

from ..errors import RefusalError
from .names import INVISIBLE, look_of

_AUTHORITY = """
    admin administrator administratorin moderator host official administrador
    administradora moderador moderadora anfitrión anfitriona anfitrião anfitriã oficial gastgeber
    gastgeberin moderatorin offiziell
    管理者 管理人 運営 公式 ホスト モデレーター 管理员 管理員 主持人 官方
"""
_LINK = regex.compile(
    r"""://|\bwww\.|\w\.\p{L}{2,}/|\d(\.\d{1,3}){3}|\w\.(ai|app|biz|br|cc|club|cn|co|com|de|dev|es
    |eu|fr|gg|info|io|jp|link|live|ly|me|mx|net|online|org|pt|ru|shop|site|store|top|tv|uk|xyz)
    (?![\p{L}\p{M}])""",
    regex.IGNORECASE | regex.VERBOSE,
)
# In scripts that have no spaces, each character stands alone, but a run of katakana is a word.
# Elsewhere a capital starts one.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(
    r"(?V1)\p{Katakana}[\p{Katakana}\p{M}\u30FC]*"
    rf"|{_UNSPACED}\p{{M}}*|(\p{{Lu}}\p{{M}}*)+(?![\p{{Ll}}\p{{M}}])"
    rf"|\p{{Lu}}?[[\p{{L}}\p{{M}}]--\p{{Lu}}--{_UNSPACED}]+|\p{{Lu}}|\p{{N}}+"
)
# As in "Ana L." and "Ana L. Silva", which spell nothing.
_INITIAL = regex.compile(r"(?<=\p{Lu}\p{Ll}{2,} )\p{Lu}\.(?=$| \p{Lu}\p{Ll})")
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")
# NFKC leaves white-on-black letters alone, and makes a whole phrase of two Arabic signs, with which
# a name would be slow to read.
_BEFORE_NFKC = {0xFDFA: " ", 0xFDFB: " "} | {
    first + index: letter
    for first in (0x1F150, 0x1F170)
    for index, letter in enumerate(ascii_uppercase)
}
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}])\p{M}+")
_DIGITS_AS_LETTERS = str.maketrans("013457@$!|", "oieastasii")
# A number by itself is only a number, and one at the end of a word may be.
_DIGITS_IN_WORDS = (
    regex.compile(r"(?<!\S)(?!\d+(?!\S))\S*[^\s!]"),
    regex.compile(r"[\d@$!|]+(?=\p{L})"),
)
_MEANT_AS_I = regex.compile(r"(?<=\p{Lu})l(?=\p{Lu})")
_MEANT_AS_L = regex.compile(r"(?<=\p{Ll})I|(?<=\p{L})[1|](?=\p{L})")
_STRETCHED = regex.compile(r"(.)\1{2,}")


class WordList:
    """Finds whole words, however they are spaced. A `*` at either end lets a word run on there."""

    def __init__(self, entries: Iterable[str]) -> None:
        # By look: whether it may start, and end, inside a longer word.
        self._words: dict[str, set[tuple[bool, bool]]] = {}
        self._emoji: set[str] = set()
        for entry in map(_plain, entries):
            if look := "".join(_words_in(entry)):
                self._words.setdefault(look, set()).add((entry[0] == "*", entry[-1] == "*"))
            elif _EMOJI.search(entry):
                self._emoji.add(entry.strip("*"))
        self._beginnings = {look[:end] for look in self._words for end in range(1, len(look) + 1)}

    def is_in(self, text: str) -> bool:
        text = _plain(text)
        if any(emoji in text for emoji in self._emoji):
            return True
        return bool(self._words) and any(map(self._is_among, _readings(text)))

    def _is_among(self, words: tuple[str, ...]) -> bool:
        joined, edges = "".join(words), {*accumulate(map(len, words), initial=0)}
        for start in range(len(joined)):
            for end in range(start + 1, len(joined) + 1):
                if joined[start:end] not in self._beginnings:
                    break
                for open_start, open_end in self._words.get(joined[start:end], ()):
                    if (open_start or start in edges) and (open_end or end in edges):
                        return True
        return False


class NameFilter:
    def __init__(self, refused: WordList, title: str | None) -> None:
        self.refused = refused
        self._authority = WordList(_AUTHORITY.split())
        self._title = _letters_of(title or "Throwdown")

    def refusal_of(self, name: str) -> RefusalError | None:
        plain = _plain(name).replace("。", ".")
        if _LINK.search(plain) or _LINK.search(disarm.normalize_confusables(plain)):
            return RefusalError("bad_name.link")
        if self._authority.is_in(name) or (self._title and _letters_of(name) == self._title):
            return RefusalError("bad_name.authority")
        return RefusalError("bad_name.refused") if self.refused.is_in(name) else None


def _plain(text: str) -> str:
    return disarm.normalize(INVISIBLE.sub("", text).translate(_BEFORE_NFKC), form="NFKC")


def _letters_of(text: str) -> str:
    """Its look, less any punctuation and emoji, unless it has nothing else."""
    return "".join(_words_in(_plain(text))) or look_of(text)


@lru_cache(maxsize=1)  # both lists read the same name
def _readings(text: str) -> set[tuple[str, ...]]:
    return {*map(_words_in, {*_undisguised(_INITIAL.sub("", text))})}


def _undisguised(text: str) -> Iterator[str]:
    """As it is, and with each kind of disguise taken off."""
    yield text
    text = _ACCENTS.sub("", disarm.normalize(text, form="NFD"))
    yield _MEANT_AS_L.sub("l", _MEANT_AS_I.sub("I", text))
    spelt = (each.sub(_as_letters, text) for each in _DIGITS_IN_WORDS)
    for reading in (text, *spelt):
        yield from (reading, _STRETCHED.sub(r"\1", reading), _STRETCHED.sub(r"\1\1", reading))


def _as_letters(digits: regex.Match[str]) -> str:
    return digits[0].translate(_DIGITS_AS_LETTERS)


def _words_in(text: str) -> tuple[str, ...]:
    return tuple(_look_of_word(word[0]) for word in _WORD.finditer(text))


@lru_cache(maxsize=256)  # a name's readings share most of their words
def _look_of_word(word: str) -> str:
    return look_of(disarm.fold_case(word))
