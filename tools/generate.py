"""Writes the files that follow from others. With --check, it fails if one is stale instead."""

import html
import json
import re
import sys
from pathlib import Path

from page_source import PAGE, ROOT, Catalogue, first_load, read_catalogue, read_modules
from protocol_schema import protocol_schema, typescript

_PRELOADS = re.compile(r'(<link rel="modulepreload".*\n)+')
# The words go into the attribute that follows the key or, with none, into the element.
_WORDS = re.compile(r'(data-words="([\w.]+)"(?:>| [\w-]+="))[^<"]*')
_RAILWAY_START = """\
# Railway mounts /data as root's. Hand it over, and then stop being root.
ENTRYPOINT ["sh", "-c", "chown -R 10001:10001 /data && \
exec setpriv --reuid 10001 --regid 10001 --clear-groups throwdown \\"$@\\"", "sh"]
CMD ["serve"]
"""


def generated() -> dict[Path, str]:
    schema, words = protocol_schema(), read_catalogue()
    index, manifest = PAGE / "index.html", PAGE / "app.webmanifest"
    app = {"name": words["app.name"], "description": words["app.summary"]}
    return {
        ROOT / "docs" / "protocol.schema.json": _json(schema),
        PAGE / "wire" / "protocol.d.ts": typescript(schema),
        PAGE / "words" / "parts.d.ts": part_types(sorted(PAGE.glob("words/en.*.json"))),
        index: filled_index(index.read_text("utf-8"), first_load(read_modules()), words),
        manifest: _json(json.loads(manifest.read_bytes()) | app),
        ROOT / "deploy" / "railway.Dockerfile": for_railway((ROOT / "Dockerfile").read_text()),
    }


def part_types(files: list[Path]) -> str:
    parts = ["", *(file.suffixes[0] for file in files)]
    names = "".join(f'\n  | "{part}"' for part in parts)
    keys = "".join(f'\n  | keyof typeof import("./en{part}.json")' for part in parts)
    return f"// Made by `make generate`.\nexport type Part ={names};\nexport type Key ={keys};\n"


def for_railway(dockerfile: str) -> str:
    kept = re.sub(r"(?m)^(#|USER |VOLUME |ENTRYPOINT |CMD ).*\n", "", dockerfile)
    return f"# Made from the Dockerfile by `make generate`.\n{kept}{_RAILWAY_START}"


def filled_index(index: str, modules: list[str], words: Catalogue) -> str:
    preloads = "".join(f'<link rel="modulepreload" href="{module}">\n' for module in modules)
    index = _PRELOADS.sub(preloads, index)
    return _WORDS.sub(lambda found: found[1] + html.escape(str(words[found[2]])), index)


def stale(files: dict[Path, str]) -> list[Path]:
    return [
        path for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text
    ]


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def main() -> None:
    files = generated()
    for path in stale(files):
        if "--check" in sys.argv:
            sys.exit(f"{path.relative_to(ROOT)} is stale: run `make generate`.")
        path.write_text(files[path], "utf-8")


if __name__ == "__main__":
    main()
