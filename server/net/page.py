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
from pathlib import PurePath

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
_PREVIEW = re.compile(r'(<meta property="og:[^>]*>\n)+')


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
        if self._type != _TYPES[".png"] and _takes_gzip(request):
            return respond(self._zipped, self._type, headers=headers | {"Content-Encoding": "gzip"})
        return respond(self._body, self._type, headers=headers)


def _takes_gzip(request: Headers) -> bool:
    codings = ",".join(request.get_all("Accept-Encoding")).lower().replace(" ", "").split(",")
    return any(_WANTED_GZIP.fullmatch(coding) for coding in codings)


class Translated:
    """A file that has a version for each language."""

    def __init__(self, texts: dict[str, str], content_type: str, languages: Languages) -> None:
        self._languages = languages
        self._files = {tag: PageFile(text.encode(), content_type) for tag, text in texts.items()}

    def respond(self, request: Headers) -> Response:
        return respond_in_language(self._files[language_of(request, self._languages).tag], request)


class Index(Translated):
    """index.html in the visitor's language, so that its words are fetched along with the code."""

    def __init__(self, markup: str, languages: Languages, title: str | None) -> None:
        names = {tag: language.name for tag, language in languages.by_tag.items()}
        self._markups = {
            tag: _index_in(language, markup, names, title)
            for tag, language in languages.by_tag.items()
        }
        super().__init__(self._markups, _TYPES[".html"], languages)

    def with_preview(self, language: str, tags: str) -> PageFile:
        markup = _PREVIEW.sub(lambda _: tags, self._markups[language], count=1)
        return PageFile(markup.encode(), _TYPES[".html"])


def respond_in_language(file: PageFile, request: Headers) -> Response:
    response = file.respond(request)
    # In one line, since some caches read only one.
    del response.headers["Vary"]
    response.headers["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response


def wanted_languages(request: Headers) -> str:
    """The one that was picked on the page, and then the browser's."""
    chosen = _CHOSEN_LANGUAGE.findall("; ".join(request.get_all("Cookie")))[:1]
    return ",".join([*chosen, *request.get_all("Accept-Language")])


def language_of(request: Headers, languages: Languages) -> Language:
    return languages.find(wanted_languages(request))


def _index_in(language: Language, markup: str, names: dict[str, str], title: str | None) -> str:
    def said(found: re.Match[str]) -> str:
        text = title if title and found[2] == "app.name" else language.say(found[2])
        return found[1] + html.escape(text)

    offered = html.escape(json.dumps(names, ensure_ascii=False))
    markup = markup.replace('href="words/en.json"', f'href="words/{language.tag}.json"')
    root = f'<html lang="{language.tag}" data-languages="{offered}"'
    if title:
        root += f' data-title="{html.escape(title)}"'
    return _WORDS.sub(said, markup).replace('<html lang="en"', root, 1)


def _manifest_in(language: Language, manifest: bytes, title: str | None) -> str:
    name, summary = title or language.say("app.name"), language.say("app.summary")
    app = {"name": name, "description": summary, "lang": language.tag}
    return json.dumps(json.loads(manifest) | app, ensure_ascii=False, separators=(",", ":"))


def read_page(
    folder: Traversable, spoken: Languages, title: str | None = None
) -> dict[str, PageFile | Translated]:
    """By URL path. Nothing else is ever served, so no path can lead out of the folder."""
    page: dict[str, PageFile | Translated] = dict(_files(folder, "/"))
    for language in spoken.by_tag.values():
        page.update(_word_files(language))
    if "/index.html" in page:
        markup = (folder / "index.html").read_text("utf-8")
        page["/"] = page["/index.html"] = Index(markup, spoken, title)
    if "/app.webmanifest" in page:
        manifest = (folder / "app.webmanifest").read_bytes()
        texts = {tag: _manifest_in(each, manifest, title) for tag, each in spoken.by_tag.items()}
        page["/app.webmanifest"] = Translated(texts, _TYPES[".webmanifest"], spoken)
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
