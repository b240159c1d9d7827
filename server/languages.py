"""The lobby's languages: those that are shipped, and a host's own files over them."""

import json
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

import regex
from pydantic import BaseModel, Field, ValidationError

from ..game.sentences import ENGLISH
from .errors import StartupError

PluralForm = Literal["zero", "one", "two", "few", "many", "other"]
Wording = str | dict[PluralForm, str]
Wordings = Mapping[str, Wording]

# Found by path, since the server may not import the client.
SHIPPED = Path(__file__).parents[1] / "client" / "web" / "words"
# A name has 24 characters, and may need a space and eight digits to be unique.
LONGEST_NAME = 15
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_TAG = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?", re.ASCII)
_CHOICE = re.compile(r"([a-z0-9-]+)(?:;q=([01](?:\.[0-9]*)?))?")
_MOVE_ARGUMENT = re.compile(r"move\d*")
_NAME = regex.compile(r"(?!.*\p{Default_Ignorable_Code_Point})(\p{L}\p{M}{0,3}[ '-]?)+")
_TRADITIONAL_CHINESE = re.compile(r"zh-(hant|tw|hk|mo)\b")

log = logging.getLogger(__name__)


class NameWords(BaseModel, extra="forbid"):
    """Any word of `first` goes with any of `second`, so each gender has a set of its own."""

    first: str
    second: str
    between: str = " "

    def names(self) -> list[str]:
        starts, ends = self.first.split(), self.second.split()
        return [start + self.between + end for start in starts for end in ends]


@dataclass(frozen=True)
class Language:
    """`sentences` has every key, in English where the language has no wording of its own."""

    tag: str
    name: str
    name_words: tuple[NameWords, ...]
    sentences: Wordings

    @cached_property
    def player_names(self) -> list[str]:
        """To pick from for someone who gives no name."""
        names = (name for words in self.name_words for name in words.names())
        return [name for name in names if len(name) <= LONGEST_NAME]

    def say(self, key: str, /, **args: str | int) -> str:
        """Plain text. Only a browser has all the rules for plurals: this knows one from other."""
        wording = self.sentences[key]
        if not isinstance(wording, str):
            wording = wording.get("one" if args.get("count") == 1 else "other", wording["other"])

        def filled(found: re.Match[str]) -> str:
            value = args.get(found[1], found[0])
            is_move = _MOVE_ARGUMENT.fullmatch(found[1]) and f"thrown.{value}" in self.sentences
            return self.say(f"thrown.{value}") if is_move else str(value)

        return PLACEHOLDER.sub(filled, wording)


class LanguageFile(BaseModel, extra="allow"):
    __pydantic_extra__: dict[str, Wording] = Field(init=False)  # pyright: ignore[reportIncompatibleVariableOverride]

    name: Annotated[str, Field(alias="language.name")] = ""
    name_words: Annotated[tuple[NameWords, ...], Field(alias="language.players")] = ()

    @property
    def sentences(self) -> Wordings:
        return self.__pydantic_extra__

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_text("utf-8-sig"))

    def over(self, under: Language, tag: str) -> Language:
        name = self.name.strip() or (under.name if under.tag == tag else tag)
        sentences = {**under.sentences, **self.sentences}
        return Language(tag, name, self.name_words or under.name_words, sentences)


class Languages:
    """Raises StartupError if a file in the host's `folder` is broken."""

    def __init__(self, folder: Path | None = None) -> None:
        self.by_tag = dict(_shipped())
        for path in _files_in(folder) if folder else []:
            self.by_tag[path.stem] = read_language(path, self.by_tag.get(path.stem))

    def find(self, wanted: str | None) -> Language:
        """The best for a tag, or for a list of them as in Accept-Language. English if none fits."""
        for tag in _by_preference(wanted or ""):
            kin = [each for each in self.by_tag if _base(each) == _base(tag)]
            if kin:
                return self.by_tag[max(kin, key=lambda each: _closeness(each.lower(), tag))]
        return self.by_tag["en"]


def _by_preference(wanted: str) -> list[str]:
    choices = wanted[:200].lower().replace(" ", "").replace("_", "-").split(",")
    valid = filter(None, map(_CHOICE.fullmatch, choices))
    weighed = [(float(found[2] or 1), found[1]) for found in valid]
    return [tag for weight, tag in sorted(weighed, key=lambda each: -each[0]) if weight]


def _base(tag: str) -> str:
    return tag.partition("-")[0]


def _closeness(offered: str, wanted: str) -> tuple[bool, bool, int]:
    """Browsers name Chinese by region, and what matters is its script."""
    script = [bool(_TRADITIONAL_CHINESE.match(tag)) for tag in (offered, wanted)]
    is_within = f"{wanted}-".startswith(f"{offered}-")
    return script[0] == script[1], is_within, len(offered) if is_within else -len(offered)


@cache
def english_parts() -> Mapping[str, Wordings]:
    """The page's sentences, by what follows "en" in their file's name: "", ".party" and so on."""
    files = [SHIPPED / "en.json", *sorted(SHIPPED.glob("en.*.json"))]
    return {file.stem.removeprefix("en"): json.loads(file.read_bytes()) for file in files}


@cache
def english() -> Language:
    words = NameWords(
        first="""
            Agile Bold Brave Breezy Bright Calm Cheery Clever Cosmic Crafty Daring Dapper Eager
            Fancy Fierce Gentle Giddy Hardy Jolly Keen Lively Lucky Mellow Merry Mighty Nimble Noble
            Plucky Quick Quiet Rapid Rowdy Sly Snappy Steady Sunny Swift Wily Witty Zesty
        """,
        second="""
            Badger Bison Crane Dingo Falcon Ferret Finch Fox Gecko Heron Ibex Jackal Koala Lemur
            Llama Lynx Magpie Mantis Marten Moose Newt Ocelot Orca Otter Owl Panda Puffin Quokka
            Raven Robin Seal Stoat Tapir Tiger Toucan Turtle Walrus Wombat Yak Zebra
        """,
    )
    page = {key: wording for part in english_parts().values() for key, wording in part.items()}
    return Language("en", "English", (words,), page | dict(ENGLISH))


def shipped_files() -> list[Path]:
    return [path for path in _files_in(SHIPPED) if path.name.partition(".")[0] != "en"]


@cache
def _shipped() -> Mapping[str, Language]:
    """`make check` has checked these."""
    files = {path.stem: LanguageFile.read(path) for path in shipped_files()}
    return {"en": english()} | {tag: file.over(english(), tag) for tag, file in files.items()}


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if re.match(r"[^.].*\.json$", path.name))
    except OSError as error:
        raise StartupError(f"Can't read the languages in {folder}: {error.strerror}.") from None


def read_language(path: Path, known: Language | None = None) -> Language:
    """The file, over what is `known` of its language. Raises StartupError."""
    try:
        if not _TAG.fullmatch(path.stem):
            raise ValueError("its name should be a language's tag, as in fr.json or pt-PT.json")
        file = LanguageFile.read(path)
        language = file.over(known or english(), path.stem)
        for key in sorted(file.sentences.keys() & english().sentences.keys()):
            _check_wording(key, file.sentences[key])
        if file.name_words:
            _check_names(language.player_names)
    except (OSError, ValueError) as error:
        raise StartupError(f"Can't use the language file {path}: {_cause(error)}.") from None
    # Not an error, or a release that drops a sentence would keep the lobby from starting.
    if spare := sorted(file.sentences.keys() - english().sentences.keys()):
        log.warning("a language has unknown keys", extra={"file": str(path), "keys": spare})
    return language


def placeholders(wording: Wording) -> set[str]:
    forms = [wording] if isinstance(wording, str) else wording.values()
    return {name for form in forms for name in PLACEHOLDER.findall(form)}


def _check_wording(key: str, wording: Wording) -> None:
    original = english().sentences[key]
    given = placeholders(original) | (set[str]() if isinstance(original, str) else {"count"})
    if unknown := placeholders(wording) - given:
        raise ValueError(f"{key} has the placeholder {{{min(unknown)}}}, which English has not")
    if not isinstance(wording, str) and "other" not in wording:
        raise ValueError(f'{key} needs the plural form "other"')


def _check_names(names: list[str]) -> None:
    if not names:
        raise ValueError(f"language.players makes no name of {LONGEST_NAME} characters or fewer")
    for name in names:
        if not _NAME.fullmatch(name):
            raise ValueError(f"language.players makes {name!r}, which is not made of letters")


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return str(error.strerror)
    if isinstance(error, UnicodeError):
        return "it is not saved as UTF-8"
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    if not first["loc"]:
        return first["msg"]
    if not str(first["loc"][0]).startswith("language."):
        return f"{first['loc'][0]} should be text, or plural forms such as one and other"
    return f"{' '.join(map(str, first['loc']))}: {first['msg']}"
