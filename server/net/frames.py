"""Short cuts for the frames that nearly all traffic is: a whole text message, and a pong.

Every other frame goes through websockets, and the tests hold these to what it does.
"""

from struct import pack

from websockets.frames import apply_mask  # pyright: ignore[reportPrivateImportUsage]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_EMPTY_PONG = bytes([0x8A, _MASKED])
_MAX_SHORT = 125
_CLIENT_HEADER = 6


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size <= _MAX_SHORT:
        return pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 2**16:
        return pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return pack("!BBQ", _WHOLE_TEXT, 127, size) + payload


def lone_short_text(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one short text frame from a client."""
    size = len(data) - _CLIENT_HEADER
    if not (0 < size <= _MAX_SHORT and data[0] == _WHOLE_TEXT and data[1] == _MASKED | size):
        return None
    return apply_mask(data[_CLIENT_HEADER:], data[2:_CLIENT_HEADER])


def is_lone_pong(data: bytes) -> bool:
    """Whether `data` is exactly a client's answer to an empty ping."""
    return len(data) == _CLIENT_HEADER and data.startswith(_EMPTY_PONG)


def least_size_of_frame(payload_size: int) -> int:
    """The fewest bytes in which a client can have sent a frame of less than 64 KiB."""
    return _CLIENT_HEADER + payload_size + (2 if payload_size > _MAX_SHORT else 0)
