"""The short cut for throws must accept and refuse just what `parse_request` does."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from throwdown.game import Move
from throwdown.game.protocol.requests import Throw, parse_request, write_request
from throwdown.server import wire

FIELDS = {b"type": b'"throw"', b"fight": b'"f"', b"round": b"1", b"move": b'"rock"'}
ODD_VALUES = [
    *(b"null", b"true", b"0", b"-0", b"-1", b"01", b"1.0", b"1e2", b"NaN", b"[]", b"{}"),
    *(b"9" * 19, b"9" * 30, b"9" * 5000, b"[" * 300 + b"]" * 300, b"[" * 5000),
    *(b'""', b'"1"', b'"throw"', b'"resign"', b'" Rock "', b'"ROCK"', b'"r\\u006fck"', b'"lizard"'),
    *(b'"\\ud800"', b'"\\ud83d\\ude00"', b'"\\u0000"', b'"\xff"', b'"\xed\xa0\x80"', b'"\n"'),
]


def message_of(pairs):
    return b"{%b}" % b",".join(b'"%b":%b' % pair for pair in pairs)


def outcome(parse, message):
    try:
        return repr(parse(message))
    except ValueError as error:
        return str(error)


def assert_alike(message):
    assert outcome(wire.decode, message) == outcome(parse_request, message), message[:200]


def test_the_throws_of_the_page_and_of_the_client_take_the_short_cut(monkeypatch):
    monkeypatch.delattr(wire, "parse_request")
    throw = Throw("f", 1, Move.ROCK)
    for message in (message_of(FIELDS.items()), write_request(throw)):
        assert wire.decode(message) == throw
        assert wire.decode(message).move is Move.ROCK


@pytest.mark.parametrize("field", [*FIELDS, b"unknown", b"\xff"])
def test_a_field_that_is_odd_missing_or_repeated_is_treated_alike(field):
    others = [pair for pair in FIELDS.items() if pair[0] != field]
    assert_alike(message_of(others))
    for value in ODD_VALUES:
        assert_alike(message_of([*others, (field, value)]))
        assert_alike(message_of([(field, value), *FIELDS.items()]))
        assert_alike(message_of([*FIELDS.items(), (field, value)]))


@given(st.integers(0, 70), st.integers(0, 2), st.binary(max_size=2))
def test_a_damaged_throw_is_treated_alike(place, cut, noise):
    message = json.dumps({"type": "throw", "fight": "f", "round": 12, "move": "paper"}).encode()
    assert_alike(message[:place] + noise + message[place + cut :])
