from random import Random

import pytest
from websockets.frames import Frame, Opcode

from support.virtual import settle
from throwdown.server.net.frames import least_size_of_frame, lone_short_text, text_frame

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


async def test_bytes_in_the_middle_of_a_frame_are_never_taken_for_one(lobby):
    ann = await lobby.join()
    lookalike = from_client(b'{"type": "challenge"}')
    unmasked_header = bytes([0x81, 0x80 | len(lookalike), 0, 0, 0, 0])
    for piece in (unmasked_header, lookalike, from_client(b'{"type": "ping"}')):
        ann.wire.feed(piece)
        await settle()
    assert [message["type"] for message in ann.seen] == ["welcome", "error", "pong"]
