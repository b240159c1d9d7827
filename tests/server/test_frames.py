import asyncio
from itertools import accumulate, pairwise
from random import Random

import pytest
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from support.postgres import sqlite_only
from support.virtual import settle
from throwdown.server.net.frames import (
    is_lone_pong,
    least_size_of_frame,
    lone_short_text,
    text_frame,
)
from throwdown.server.net.websocket import MAX_MESSAGE_BYTES
from throwdown.server.sessions.inbox import Inbox

SIZES = [1, 2, 3, 4, 5, 124, 125, 126, 127, 16_384]


def from_client(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("size", [0, *SIZES, 65_535, 65_536])
def test_a_frame_is_written_as_websockets_writes_it(size):
    payload = b"x" * size
    assert text_frame(payload) == Frame(Opcode.TEXT, payload).serialize(mask=False)


@pytest.mark.parametrize("size", SIZES)
def test_only_one_whole_short_text_frame_takes_the_short_cut(size):
    payload = Random(size).randbytes(size)
    frame = from_client(payload)
    assert least_size_of_frame(size) == len(frame)
    assert lone_short_text(frame) == (payload if size <= 125 else None)
    others = [frame[:-1], frame * 2, from_client(payload, fin=False), text_frame(payload)]
    assert {lone_short_text(data) for data in [*others, from_client(payload, Opcode.BINARY)]} == {
        None
    }


def test_only_one_whole_empty_pong_takes_the_short_cut():
    pong = from_client(b"", Opcode.PONG)
    assert is_lone_pong(pong)
    others = [pong[:-1], pong * 2, from_client(b"x", Opcode.PONG), from_client(b"", Opcode.PING)]
    assert not any(map(is_lone_pong, [*others, Frame(Opcode.PONG, b"four").serialize(mask=False)]))


async def test_bytes_in_the_middle_of_a_frame_are_never_taken_for_one(lobby):
    ann = await lobby.join()
    lookalike = from_client(b'{"type": "challenge"}')
    unmasked_header = bytes([0x82, 0x80 | len(lookalike), 0, 0, 0, 0])
    for piece in (unmasked_header, lookalike, from_client(b'{"type": "ping"}')):
        ann.wire.feed(piece)
        await settle()
    assert [message["type"] for message in ann.seen] == ["welcome", "error", "pong"]


@pytest.mark.parametrize("padding", [0, 200])
async def test_text_that_is_not_utf8_closes_with_1007(lobby, padding):
    ann = await lobby.join()
    ann.wire.feed(from_client(b"\xff" + b" " * padding))
    await settle()
    assert ann.socket.close_rcvd.code == 1007


def random_frames(dice):
    """Mostly sound, and some with a frame for a payload, which could be mistaken for one."""
    for _ in range(dice.randrange(1, 8)):
        payload = dice.choice([b"x" * dice.choice([0, *SIZES[:-1], 3000]), from_client(b"x")])
        opcode = Opcode.TEXT if payload.isascii() else Opcode.BINARY
        match dice.randrange(12):
            case 0:
                yield from_client(payload[:1], opcode, fin=False)
                yield from_client(dice.choice([b"", b"ping"]), dice.choice([Opcode.PING, opcode]))
                yield from_client(payload[1:], Opcode.CONT)
            case 1:
                opcode = dice.choice([Opcode.PING, Opcode.PONG, Opcode.CONT])
                yield from_client(dice.choice([b"", b"ping"]), opcode)
            case 2:
                yield dice.choice([text_frame(payload), dice.randbytes(2)])
            case 3:
                yield bytes([0x82, 0x80 | 7, 0, 0, 0, 0])
                yield from_client(b"x")
            case _:
                yield from_client(payload, opcode)


def as_websockets_reads(data):
    """The whole messages, and whether it then closed. Its core leaves UTF-8 to its caller."""
    core, messages, parts = Protocol(Side.SERVER, max_size=MAX_MESSAGE_BYTES), [], b""
    core.receive_data(data)
    for frame in core.events_received():
        if frame.opcode in DATA_OPCODES:
            if frame.opcode is not Opcode.CONT:
                is_text = frame.opcode is Opcode.TEXT
            parts += frame.data
            if frame.fin:
                if is_text and parts.decode(errors="replace").encode() != parts:
                    return messages, True
                messages.append(parts)
                parts = b""
    return messages, core.state is not State.OPEN


@sqlite_only
async def test_any_frames_in_any_split_are_read_as_websockets_reads_them(lobby, monkeypatch):
    await lobby.restart(rate_limit=0)
    dice, received = Random(7), []
    monkeypatch.setattr(Inbox, "receive", lambda _, message: received.append(message))
    monkeypatch.setattr("os.urandom", Random(8).randbytes)  # the masks
    for _ in range(400):
        frames, tab = [*random_frames(dice)], lobby.connect()
        data = b"".join(frames)
        cuts = {*accumulate(map(len, frames))} if dice.random() < 0.7 else {len(data)}
        cuts |= {dice.randrange(len(data)) for _ in range(dice.randrange(4))}
        await asyncio.sleep(0.001)
        tab.wire.deliver = len
        for start, end in pairwise(sorted({0, *cuts})):
            tab.wire.feed(data[start:end])
            await asyncio.sleep(0.001)
        assert (received, tab.wire.closed) == as_websockets_reads(data)
        received.clear()
        tab.wire.abort()
