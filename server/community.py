"""What a host gives a lobby to make it their community's: a title, rules, words, languages."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..game.text import printable
from .errors import StartupError
from .languages import Languages
from .settings import Settings

MAX_ABOUT_LENGTH = 1000
MAX_FILE_BYTES = 1_000_000
# Between the entries of a list, as a spreadsheet or a Chinese or Japanese keyboard writes it.
_SEPARATORS = re.compile("[,;\t\u3001\uff0c\uff1b]")
# Quotes, and a bullet, which is no wildcard.
_WRAPPING = re.compile(r"""^\s*(\*\s+|-\s+)?["']?|["']?\s*$""")


@dataclass(frozen=True, slots=True)
class Community:
    title: str | None
    about: str | None
    refused_words: list[str]
    languages: Languages

    @classmethod
    def read(cls, settings: Settings) -> "Community":
        """Raises StartupError."""
        lines = _read_lines("--about", settings.about)
        about = "\n".join(printable(line.expandtabs(2)) for line in lines).strip()
        if len(about) > MAX_ABOUT_LENGTH:
            limit = f"It can have {MAX_ABOUT_LENGTH:,}."
            raise StartupError(f"--about {settings.about} has {len(about):,} characters. {limit}")
        lines = _read_lines("--refuse-names", settings.refuse_names)
        entries = (each for line in lines for each in _SEPARATORS.split(line.partition("#")[0]))
        words = [word for each in entries if (word := _WRAPPING.sub("", each))]
        return cls(settings.title, about or None, words, Languages(settings.languages))


def _read_lines(flag: str, path: Path | None) -> list[str]:
    if path is None:
        return []
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise StartupError(f"{flag} {path} is over {MAX_FILE_BYTES:,} bytes.")
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise StartupError(f"Can't read {flag} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise StartupError(f"Can't read {flag} {path}. Save it as plain text in UTF-8.")
    return [line.rstrip() for line in text.splitlines()]
