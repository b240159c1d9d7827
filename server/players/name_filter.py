"""Names that a lobby won't have: its host's list of words, links, and any that pose as the host."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

import disarm
import regex

from ..errors import RefusalError
from .names import look_of

_AUTHORITY = """
    admin administrator moderator host official throwdown administrador administradora moderador
    moderadora anfitrión anfitriona anfitrião anfitriã oficial gastgeber gastgeberin moderatorin
    offiziell 管理者 管理人 運営 公式 管理员 主持人 官方
"""
_LINK = regex.compile(
    r"""://|\bwww\.|\w\.\w{2,}/|\w\.(app|biz|br|cc|cn|co|com|de|dev|es|gg|info|io|jp|link|ly|me|net
    |online|org|ru|shop|site|top|tv|uk|xyz)\b""",
    regex.IGNORECASE | regex.VERBOSE,
)
# In scripts that have no spaces, each character stands alone. Elsewhere a capital starts a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(
    rf"(?V1){_UNSPACED}\p{{M}}*|(\p{{Lu}}\p{{M}}*)+(?![\p{{Ll}}\p{{M}}])"
    rf"|\p{{Lu}}?[[\p{{L}}\p{{M}}]--\p{{Lu}}--{_UNSPACED}]+|\p{{Lu}}|\p{{N}}+"
)
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}])\p{M}+")
_STRETCHED = regex.compile(r"(.)\1{2,}")


class WordList:
    """Finds whole words, however they are spaced. A `*` at either end lets a word run on there."""

    def __init__(self, words: Iterable[str]) -> None:
        # By look: whether it may start, and end, inside a longer word.
        self._words: dict[str, set[tuple[bool, bool]]] = {}
        for word in words:
            if look := "".join(_words_in(_plain(word))):
                self._words.setdefault(look, set()).add((word[0] == "*", word[-1] == "*"))
        self._beginnings = {look[:end] for look in self._words for end in range(1, len(look) + 1)}

    def is_in(self, text: str) -> bool:
        return bool(self._words) and any(map(self._is_among, map(_words_in, {*_readings(text)})))

    def _is_among(self, words: list[str]) -> bool:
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
        self._refused = refused
        self._authority = WordList(_AUTHORITY.split())
        self._title = title and look_of(title)

    def refusal_of(self, name: str) -> RefusalError | None:
        if _LINK.search(_plain(name).replace("。", ".")):
            return RefusalError("bad_name.link")
        if self._authority.is_in(name) or look_of(name) == self._title:
            return RefusalError("bad_name.authority")
        return RefusalError("bad_name.refused") if self._refused.is_in(name) else None


def _plain(text: str) -> str:
    return disarm.normalize(_INVISIBLE.sub("", text), form="NFKC")


def _readings(text: str) -> Iterator[str]:
    """As it is, and with each kind of disguise taken off."""
    yield (text := _plain(text))
    yield (text := _ACCENTS.sub("", disarm.normalize(text, form="NFD")))
    # A number by itself is only a number.
    spelt = (
        each if each.isdigit() else each.translate(_DIGITS_AS_LETTERS) for each in text.split()
    )
    for reading in (text, " ".join(spelt)):
        yield from (reading, _STRETCHED.sub(r"\1", reading), _STRETCHED.sub(r"\1\1", reading))


def _words_in(text: str) -> list[str]:
    return [look_of(disarm.fold_case(word[0])) for word in _WORD.finditer(text)]
