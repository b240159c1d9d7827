"""Every shipped language is whole, and the page says nothing that is not in the catalogue."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

from page_source import PAGE, ROOT, Catalogue, read_catalogue, read_modules

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_OWN_KEYS = {"language.name", "language.players"}
# The page's own rules, for the counts that a lobby can reach.
_PLURAL_FORMS = """
const rules = new Intl.PluralRules(process.argv[1]);
console.log(...new Set(["other", ...Array.from({ length: 1001 }, (_, n) => rules.select(n))]));
"""

_TOKEN = re.compile(
    r"""(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|\$\{.*?\}|[^`\\])*`)
    | (?<=[(=,:]\s)/(?:\\.|\[.*?\]|[^/\n])+/ | (?<=\()/(?:\\.|\[.*?\]|[^/\n])+/ | //[^\n]*
    | (?P<opens>(?:new\ )?[\w.]*[(\[{]) | (?P<closes>[)\]}])""",
    re.VERBOSE,
)
_PROSE = re.compile(r"(?<![\w-])[A-Z][a-z]+(?![\w-])|[a-z]{2},? [a-z]{2}")
_WORD = re.compile(r"[A-Za-z]{2}")
_SHOWN_PROPERTY = re.compile(r'\b(?:label"?|title|placeholder|alt|valuetext"): $')
# Whatever these are given after their first argument is put on the page.
_SHOWING_CALLS = {"h(", "button(", "message(", "panel("}
# Headers, keys, flags and a pair of classes.
_NOT_FOR_PEOPLE = re.compile(
    r"Authorization|Bearer |Notification|Backspace|Enter|Escape|Key|--\w.*|few handful"
)


def plural_forms(tag: str) -> set[str]:
    command = ["node", "--eval", _PLURAL_FORMS, tag]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def translation_faults(own: Catalogue, english: Catalogue, forms: set[str]) -> Iterator[str]:
    for key in sorted((english.keys() | _OWN_KEYS) - own.keys()):
        yield f"{key} is missing"
    for key in sorted(own.keys() - english.keys() - _OWN_KEYS):
        yield f"{key} is not in English"
    for key, original in english.items():
        if (entry := own.get(key)) is None:
            continue
        is_plural = not (isinstance(original, str) and isinstance(entry, str))
        if is_plural and (isinstance(entry, str) or entry.keys() != forms):
            yield f"{key} needs the plural forms {', '.join(sorted(forms))}"
        needed = set(_PLACEHOLDER.findall(_forms_of(original)["other"]))
        for form, text in _forms_of(entry).items():
            optional = set[str]() if form == "other" else {"count"}
            for name in sorted((needed ^ set(_PLACEHOLDER.findall(text))) - optional):
                yield f"{key} {'lacks' if name in needed else 'has an unknown'} {{{name}}}"
            if not text.strip():
                yield f"{key} is empty"


def _forms_of(entry: str | dict[str, str]) -> dict[str, str]:
    return {"other": entry} if isinstance(entry, str) else entry


def sentences_in_code(code: str) -> Iterator[str]:
    """Strings that read like English, and any word that goes straight onto the page."""
    calls: list[str] = []
    for token in _TOKEN.finditer(code):
        if token["opens"]:
            calls.append(token["opens"])
        elif token["closes"]:
            del calls[-1:]
        elif token["text"] and "new Error(" not in calls:
            text = re.sub(r"\$\{.*?\}|\\u\w{4}|\\.", "", token["text"][1:-1])
            before = code[max(0, token.start() - 80) : token.start()]
            is_child = bool(_SHOWING_CALLS & {*calls[-1:]}) and before.rstrip().endswith(",")
            is_shown = is_child or _SHOWN_PROPERTY.search(before)
            if (_WORD if is_shown else _PROSE).search(text) and not _NOT_FOR_PEOPLE.fullmatch(text):
                yield token["text"]


def sentences_in_markup(markup: str) -> list[str]:
    """Text and labels of elements without `data-words`."""
    bare = re.sub(r"<!--.*?-->|<[^<>]* data-words=[^<]*", "", markup, flags=re.DOTALL)
    found = re.findall(r'>([^<]+)| (?:aria-label|title|alt|placeholder)="([^"]*)', bare)
    return [text.strip() for text in map("".join, found) if _WORD.search(text)]


def sentences_in_styles(styles: str) -> list[str]:
    return re.findall(r'(?<![\w-])content: ("[^"\\]*[A-Za-z]{2}[^"]*")', styles)


def faults() -> Iterator[str]:
    english = read_catalogue() | json.loads((ROOT / "game" / "sentences.json").read_bytes())
    for path in sorted(PAGE.glob("words/*.json")):
        if path.name.partition(".")[0] != "en":
            found = translation_faults(
                json.loads(path.read_bytes()), english, plural_forms(path.stem)
            )
            yield from (f"words/{path.name}: {fault}" for fault in found)
    strays = {module: [*sentences_in_code(code)] for module, code in read_modules().items()}
    strays["index.html"] = sentences_in_markup((PAGE / "index.html").read_text("utf-8"))
    for path in sorted(PAGE.glob("styles/*.css")):
        strays[f"styles/{path.name}"] = sentences_in_styles(path.read_text("utf-8"))
    for name, sentences in strays.items():
        yield from (f"{name}: {sentence} is outside the catalogue" for sentence in sentences)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
