"""rpscontest's entries: the whole file runs each round, reads `input` and sets `output`."""

import ast
import re
import symtable
from collections.abc import Iterator
from pathlib import Path

from ....game.rules import Exchange, Move
from . import kaggle, python2
from .answers import LETTERS, Chooser, WrongBotError, read_move, round_by_round

TELLTALE = r"""^\s*output\s*=\s*(random\.choice\(\[?)?['"][RPS]|^if (not input|input ?[=!:])"""
_SETS_OUTPUT = re.compile(r"\boutput\b[\w\s,]*=")
_OTHER_CONVENTIONS = re.compile(r"\bchoose_move\b|\bdef (player|learn)\b")


def script_of(text: str) -> str | None:
    """The entry in Python 3's syntax, or None if it is no entry. May raise `SyntaxError`."""
    if not _SETS_OUTPUT.search(text) or kaggle.TELLTALE.search(text):
        return None
    ambiguous = _OTHER_CONVENTIONS.search(text)
    try:
        script = python2.translate(text)
    except SyntaxError:
        if ambiguous:
            return None
        raise
    scope = symtable.symtable(script, "", "exec")
    if "output" not in scope.get_identifiers():
        return None
    if not ambiguous:
        return script
    # A file that sets its own `input`, as to try out a model, is given none.
    first_use = next(_uses_of_input(ast.parse(script)), None)
    return script if isinstance(first_use, ast.Load) else None


def _uses_of_input(node: ast.AST) -> Iterator[ast.expr_context]:
    """As a value, outside any function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name) and child.id == "input":
            if child is not getattr(node, "func", None):
                yield child.ctx
        elif not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from _uses_of_input(child)


def chooser(script: str, file: Path) -> Chooser:
    code, scope = python2.prepare(script, file)

    def step(last: Exchange | None) -> Move:
        scope["input"] = LETTERS[last.theirs] if last else ""
        exec(code, scope)
        if move := read_move(scope.get("output")):
            return move
        found = f"is {scope['output']!r:.40}" if "output" in scope else "was not set"
        raise WrongBotError(f"output {found}, and must be R, P or S")

    return round_by_round(step)
