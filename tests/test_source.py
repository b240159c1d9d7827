"""Rules about the source that no linter knows."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def nodes_in(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                yield path.relative_to(ROOT), node


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path, node in nodes_in("bots", "cli", "client", "game", "server"):
        if isinstance(node, ast.ClassDef):
            places[node.name].append(str(path))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_every_refusal_has_its_sentence_and_gives_it_its_arguments():
    sentences = json.loads((ROOT / "game/sentences.json").read_bytes())
    calls = [
        (sentences[f"refusal.{node.args[0].value}"], {each.arg for each in node.keywords})
        for _, node in nodes_in("server")
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "RefusalError"
        if isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 50
    for sentence, given in calls:
        assert {*re.findall(r"{(\w+)}", str(sentence))} <= given, sentence
