"""Enough Python 2 for rpscontest's entries. Lines keep their numbers, for reporting faults."""

import ast
import builtins
import functools
import itertools
import math
import operator
import re
import string
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

_SYNTAX_FIXES = (
    "except",
    "exec",
    "ne",
    "numliterals",
    "paren",
    "print",
    "raise",
    "repr",
    "tuple_params",
)


def translate(text: str) -> str:
    """Mends the syntax alone, and runs nothing. Raises `SyntaxError`."""
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(), text)
    if not re.search(r"\bprint\s*>>", text):
        with suppress(SyntaxError):
            ast.parse(text)
            return text
    refactor: Any = import_module("fissix.refactor")
    tool = refactor.RefactoringTool([f"fissix.fixes.fix_{name}" for name in _SYNTAX_FIXES])
    try:
        return str(tool.refactor_string(text + "\n", ""))
    except SyntaxError:
        raise
    except Exception as error:
        _, (line, _) = getattr(error, "context", ("", (None, None)))
        raise SyntaxError("invalid syntax", ("", line, None, None)) from error


def prepare(script: str, file: Path) -> tuple[CodeType, dict[str, Any]]:
    """Code with Python 2's meaning, and its scope. It changes this process's library too."""
    for (module, name), value in _LIBRARY.items():
        setattr(module, name, value)
    tree = ast.parse(script, file)
    true_division = re.search(r"(?m)^from __future__ import .*\bdivision", script)
    tree = _Meaning(whole_division=not true_division).visit(tree)
    code = compile(ast.fix_missing_locations(tree), file, "exec")
    return code, {"__builtins__": vars(builtins) | _BUILTINS, "__name__": "__builtin__"}


class _Meaning(ast.NodeTransformer):
    """Sends each division, and each method that has changed, through a function below."""

    def __init__(self, *, whole_division: bool) -> None:
        self._whole_division = whole_division

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self._whole_division and isinstance(node.op, ast.Div):
            return _call("__divide__", node, node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self._whole_division and isinstance(node.op, ast.Div):
            node.value = _call("__divisor__", node, node.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in _METHODS and isinstance(node.ctx, ast.Load):
            return _call("__method__", node, node.value, ast.Constant(node.attr))
        return node


def _call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), at)


def _divide(left: Any, right: Any) -> Any:
    whole = isinstance(left, int) and isinstance(right, int)
    return left // right if whole else left / right


class _Divisor:
    """The right side of `/=`, so that the left side is still evaluated only once."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __rtruediv__(self, left: object) -> object:
        return _divide(left, self._value)


def _sorted(items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> Any:
    if cmp is None:
        return sorted(items, key=key, reverse=reverse)
    rank = functools.cmp_to_key(cmp)
    return sorted(items, key=lambda item: rank(key(item) if key else item), reverse=reverse)


def _sort(items: list[Any], *arguments: Any, **options: Any) -> None:
    items[:] = _sorted(items, *arguments, **options)


def _listing(function: Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    return lambda *arguments: list(function(*arguments))


def _iterating(function: Callable[..., Iterable[Any]]) -> Callable[..., Iterator[Any]]:
    return lambda *arguments: iter(function(*arguments))


def _map(function: Any, *sequences: Iterable[Any]) -> list[Any]:
    if len(sequences) == 1:
        return list(map(function, *sequences) if function else sequences[0])
    rows = itertools.zip_longest(*sequences)
    return list(itertools.starmap(function, rows) if function else rows)


def _filter(function: Any, items: Any) -> Any:
    kept: Iterable[Any] = filter(function, items)
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else list(kept)


def _round(number: float, digits: int = 0) -> float:
    """Halves go away from zero, and the result is a float."""
    if not digits and abs(number) % 1 == 0.5:
        return number + math.copysign(0.5, number)
    return round(float(number), digits)


def _cmp(left: Any, right: Any) -> int:
    return (left > right) - (left < right)


# By name: the type that had it, and what it did.
_METHODS: dict[str, tuple[type, Callable[..., Any]]] = {
    "has_key": (dict, operator.contains),
    "sort": (list, _sort),
    "next": (Iterator, next),
    **{
        prefix + name: (dict, wrap(operator.methodcaller(name)))
        for name in ("keys", "values", "items")
        for prefix, wrap in (("", _listing), ("iter", _iterating))
    },
}


def _method(owner: object, name: str) -> object:
    kind, old = _METHODS[name]
    return functools.partial(old, owner) if isinstance(owner, kind) else getattr(owner, name)


def _join(words: Iterable[str], sep: str = " ") -> str:
    return sep.join(words)


_LIBRARY: dict[tuple[object, str], object] = {
    (itertools, "ifilter"): filter,
    (itertools, "imap"): map,
    (itertools, "izip"): zip,
    (itertools, "izip_longest"): itertools.zip_longest,
    (string, "join"): _join,
    (string, "maketrans"): str.maketrans,
    (sys, "maxint"): sys.maxsize,
}
_BUILTINS: dict[str, object] = {
    "__divide__": _divide,
    "__divisor__": _Divisor,
    "__method__": _method,
    "basestring": str,
    "cmp": _cmp,
    "filter": _filter,
    "long": int,
    "map": _map,
    "range": _listing(range),
    "reduce": functools.reduce,
    "round": _round,
    "sorted": _sorted,
    "unichr": chr,
    "unicode": str,
    "xrange": range,
    "zip": _listing(zip),
}
