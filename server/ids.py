"""Ids, invite codes and tokens. All are random, so none depends on a process."""

import re
from hashlib import sha256
from random import Random

from ..game.protocol.codes import read_code

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 10


def new_id(chance: Random) -> str:
    return chance.randbytes(10).hex()


def is_id(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{20}", text) is not None


def new_token(chance: Random) -> str:
    return chance.randbytes(24).hex()


def hash_token(token: str) -> bytes:
    """A fast hash is enough, since a token is random and too long to guess."""
    return sha256(token.encode(errors="replace")).digest()


def new_invite_code(chance: Random) -> str:
    return "".join(chance.choice(_CROCKFORD) for _ in range(_CODE_LENGTH))


def read_invite_code(typed: str) -> str:
    """Only its start, so that a long text costs no more than a short one."""
    return read_code(typed[:100])


def is_invite_code(typed: str) -> bool:
    return len(read_invite_code(typed)) == _CODE_LENGTH
