"""What the server says to players. Each sentence has a key, so that a page can translate it."""

import json
from collections.abc import Mapping
from pathlib import Path

SentenceArgs = dict[str, str | int]

ENGLISH: Mapping[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())


class Sentence(str):
    """English text that remembers what it was made from."""

    key: str
    args: SentenceArgs


def say(key: str, /, **args: str | int) -> Sentence:
    """The whole sentence under that key in sentences.json, with its placeholders filled."""
    sentence = Sentence(ENGLISH[key].format_map(args))
    sentence.key, sentence.args = key, args
    return sentence
