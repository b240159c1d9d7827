"""The browser page's files, read and compressed once."""

import gzip
import html
import json
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from http import HTTPStatus
from importlib.resources.abc import Traversable
from pathlib import Path, PurePath

from websockets.datastructures import Headers
from websockets.http11 import Response

from ...game.sentences import ENGLISH
from ..languages import Language, Languages, Wording, english_parts
from .caller import header
from .responses import respond

# Our own list, since the system's may call a script text/plain, which no browser will run.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# A weight of zero means "not this one".
_WANTED_GZIP = re.compile(r"gzip(;q=[0.]*[1-9].*)?")
_JSDOC = re.compile(rb"(?<![^\s(])/\*\*\s.*?\*/", re.DOTALL)
_CHOSEN_LANGUAGE = re.compile(r"(?:^|; *)throwdown-language=([\w-]+)")
# The words go into the attribute that follows the key or, with none, into the element.
_WORDS = re.compile(r'(data-words="([\w.]+)"(?:>| [\w-]+="))[^<"]*')


class PageFile:
    def __init__(self, body: bytes, content_type: str) -> None:
        self._body = body
        self._type = content_type
        self._etag = f'W/"{sha256(body).hexdigest()[:20]}"'

    @cached_property
    def _zipped(self) -> bytes:
        return gzip.compress(self._body, mtime=0)

    def respond(self, request: Headers) -> Response:
        headers = {"ETag": self._etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if header(request, "If-None-Match") == self._etag:
            return respond(b"", self._type, HTTPStatus.NOT_MODIFIED, headers)
        if _takes_gzip(request):
            return respond(self._zipped, self._type, headers=headers | {"Content-Encoding": "gzip"})
        return respond(self._body, self._type, headers=headers)


def _takes_gzip(request: Headers) -> bool:
    codings = ",".join(request.get_all("Accept-Encoding")).lower().replace(" ", "").split(",")
    return any(_WANTED_GZIP.fullmatch(coding) for coding in codings)


class Index:
    """index.html in the visitor's language, so that its words are fetched along with the code."""

    def __init__(self, markup: str, languages: Languages) -> None:
        self._languages = languages
        names = {tag: language.name for tag, language in languages.by_tag.items()}
        self._files = {
            tag: PageFile(_index_in(language, markup, names).encode(), _TYPES[".html"])
            for tag, language in languages.by_tag.items()
        }

    def respond(self, request: Headers) -> Response:
        response = self._files[language_of(request, self._languages).tag].respond(request)
        response.headers["Vary"] = "Accept-Language, Cookie"
        return response


def language_of(request: Headers, languages: Languages) -> Language:
    """The one that was picked on the page, or else the browser's."""
    chosen = _CHOSEN_LANGUAGE.findall("; ".join(request.get_all("Cookie")))[:1]
    return languages.find(",".join([*chosen, *request.get_all("Accept-Language")]))


def with_words(markup: str, language: Language) -> str:
    """Fills whatever has `data-words`."""
    return _WORDS.sub(lambda found: found[1] + html.escape(language.say(found[2])), markup)


def _index_in(language: Language, markup: str, names: dict[str, str]) -> str:
    offered = html.escape(json.dumps(names, ensure_ascii=False))
    markup = markup.replace('href="words/en.json"', f'href="words/{language.tag}.json"')
    markup = with_words(markup, language)
    root = f'<html lang="{language.tag}" data-languages="{offered}"'
    return markup.replace('<html lang="en"', root, 1)


def read_page(folder: Traversable, languages: Path | None = None) -> dict[str, PageFile | Index]:
    """By URL path. Nothing else is ever served, so no path can lead out of the folder.

    `languages` is the host's folder of them. Raises StartupError if one is broken.
    """
    spoken = Languages(languages)
    page: dict[str, PageFile | Index] = dict(_files(folder, "/"))
    for language in spoken.by_tag.values():
        page.update(_word_files(language))
    if "/index.html" in page:
        page["/"] = page["/index.html"] = Index((folder / "index.html").read_text("utf-8"), spoken)
    return page


def _word_files(language: Language) -> Iterator[tuple[str, PageFile]]:
    """Cut into the same parts as English, each of which is fetched when it is needed."""
    # The server's sentences come in English anyway, with each message.
    sent = [key for key in ENGLISH if not key.startswith("preview.")]
    translated = [key for key in sent if language.sentences[key] != ENGLISH[key]]
    for part, keys in english_parts().items():
        words: dict[str, Wording] = {
            key: language.sentences[key] for key in [*keys, *([] if part else translated)]
        }
        body = json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
        yield f"/words/{language.tag}{part}.json", PageFile(body, _TYPES[".json"])


def _files(folder: Traversable, prefix: str) -> Iterator[tuple[str, PageFile]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{prefix}{entry.name}/")
        elif content_type := _TYPES.get(PurePath(entry.name).suffix):
            body = entry.read_bytes()
            body = _without_types(body) if entry.name.endswith(".js") else body
            yield prefix + entry.name, PageFile(body, content_type)


def _without_types(code: bytes) -> bytes:
    """JSDoc would be a tenth of the first load. Each line keeps its number."""
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)
