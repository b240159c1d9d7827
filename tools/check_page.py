"""The page's rules that neither Biome nor tsc knows."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from page_source import PAGE, ROOT, Catalogue, Modules, imports_of, read_catalogue, read_modules

# A folder imports only from itself and from those with a lower number.
LEVELS = {"main.js": 5, "screens": 4, "widgets": 3, "state": 2, "words": 1, "wire": 0, "device": 0}

_STATEMENT = re.compile(r"^(?!(?:import|export|const|let|function|async function|class)\b)\w.*")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def import_faults(modules: Modules) -> Iterator[str]:
    graph = {module: imports_of(module, code, on_demand=True) for module, code in modules.items()}
    for module, targets in graph.items():
        folder = module.split("/")[0]
        if folder not in LEVELS:
            yield f"{module} is in none of the page's folders"
            continue
        for target in targets:
            other = target.split("/")[0]
            if other != folder and LEVELS.get(other, LEVELS[folder]) >= LEVELS[folder]:
                yield f"{module} may not import {target}"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"imports run in a circle: {' < '.join(error.args[1])}"


def effect_faults(modules: Modules) -> Iterator[str]:
    for module, code in modules.items():
        if module != "main.js":
            for line in filter(_STATEMENT.match, code.splitlines()):
                yield f"{module} does something on import: {line}"


def word_faults(code: str, words: Catalogue, servers: Iterable[str]) -> Iterator[str]:
    """tsc finds the keys that are missing. `code` may name one whole, or build it in a template."""
    named = set(re.findall(r'"([\w.]+)"', code))
    endings = re.findall(r"`\$\{stem\}(\.\w+)`", code)
    named |= {stem + ending for stem in named for ending in endings} | set(servers)
    templates = [
        re.sub(r"\$\{.*?\}", r"\\w+", template.replace(".", r"\."))
        for template in re.findall(r"`(\w+\.[^` ]*)`", code)
    ]
    for key, entry in words.items():
        if key not in named and not any(re.fullmatch(each, key) for each in templates):
            yield f"nothing uses the sentence {key}"
        if isinstance(entry, str):
            continue
        if set(entry) != {"one", "other"}:
            yield f"{key} needs the plural forms one and other"
        if len({frozenset(_PLACEHOLDER.findall(form)) - {"count"} for form in entry.values()}) > 1:
            yield f"the plural forms of {key} have different placeholders"


def main() -> None:
    modules = read_modules()
    users = [PAGE / "index.html", ROOT / "tools" / "generate.py"]
    code = "".join([*modules.values(), *(path.read_text("utf-8") for path in users)])
    servers = json.loads((ROOT / "game" / "sentences.json").read_bytes())
    faults = [
        *import_faults(modules),
        *effect_faults(modules),
        *word_faults(code, read_catalogue(), servers),
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
