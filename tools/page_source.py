"""The page's modules, read as text. Biome's formatting is what makes that safe."""

import json
import posixpath
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "client" / "web"

Modules = dict[str, str]
Catalogue = dict[str, str | dict[str, str]]

_AT_LOAD = re.compile(r'^(?:import|export)\b(?:[^;"]*\bfrom)? "([^"]+)";', re.MULTILINE)
_ON_DEMAND = re.compile(r'\bimport\("([^"]+)"\)')
_COMMENT = re.compile(r"/\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)


def read_modules() -> Modules:
    """The code of each, without comments, by its path within the page."""
    return {
        path.relative_to(PAGE).as_posix(): _COMMENT.sub("", path.read_text("utf-8"))
        for path in sorted(PAGE.rglob("*.js"))
    }


def read_catalogue() -> Catalogue:
    """With the parts that are fetched only when needed."""
    parts = (json.loads(path.read_bytes()) for path in sorted(PAGE.glob("words/en*.json")))
    return {key: entry for part in parts for key, entry in part.items()}


def imports_of(module: str, code: str, *, on_demand: bool) -> list[str]:
    targets = _AT_LOAD.findall(code) + (_ON_DEMAND.findall(code) if on_demand else [])
    return [posixpath.normpath(posixpath.join(module, "..", target)) for target in targets]


def first_load(modules: Modules) -> list[str]:
    """All that main.js needs before it can run."""
    needed = ["main.js"]
    for module in needed:
        imports = imports_of(module, modules[module], on_demand=False)
        needed.extend(each for each in imports if each not in needed)
    return sorted(needed[1:])
