"""A seal commits to a move without showing it."""

from hashlib import sha256

SALT_BYTES = 16


def seal_of(fight: str, round_: int, seat: int, move: str, salt: str) -> str:
    return sha256(f"throwdown/1|{fight}|{round_}|{seat}|{move}|{salt}".encode()).hexdigest()
