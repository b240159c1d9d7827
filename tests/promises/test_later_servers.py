"""A program written against today's client keeps working in a later lobby."""

import json

import pytest

from throwdown.client.codec import decode
from throwdown.client.unknown import UnknownFormat

ENDED = {"type": "fight_ended", "fight": "F", "winner": 0, "score": [1, 0]}
CHALLENGED = {"type": "challenged", "challenge": "C", "by": {"id": "A", "name": "Ann"}}
REVEALED = {"type": "revealed", "fight": "F", "round": 1, "winner": 0, "score": [1, 0]}


@pytest.mark.parametrize(
    ("rest", "field", "sent", "read"),
    [
        (ENDED, "reason", "meteor", "meteor"),
        (CHALLENGED | {"rematch": None}, "format", {"sets": 3}, UnknownFormat({"sets": 3})),
        (REVEALED | {"salts": ["00", "00"]}, "moves", ["spock", "rock"], ("spock", "rock")),
    ],
    ids=["reason", "format", "move"],
)
def test_a_known_message_with_a_new_value_is_kept(rest, field, sent, read):
    (message,) = decode(json.dumps([rest | {field: sent}]))
    assert (message.type, getattr(message, field)) == (rest["type"], read)
