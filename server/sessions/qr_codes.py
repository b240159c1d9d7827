"""QR codes, so that the page needs no library of its own."""

import asyncio

import segno

from ...game.protocol import requests
from ...game.protocol.messages import Qr
from ..turns import Turns
from .limits import RateLimits
from .session import Feature, Handlers, Session

# The thread competes with the loop for the GIL, so it rests for longer than it has drawn.
_REST_A_BYTE = 0.0001


class QrCodes(Feature):
    def __init__(self, limits: RateLimits) -> None:
        self._limits = limits
        self._turns = Turns(in_all=1)

    def handlers(self) -> Handlers:
        return {requests.DrawQr: self._draw}

    async def _draw(self, session: Session, request: requests.DrawQr) -> None:
        self._limits.charge(session.player, session.address, size := len(request.text.encode()))
        async with self._turns.take(session.address):
            session.reply(await asyncio.to_thread(_drawn, request.text))
            await asyncio.sleep(size * _REST_A_BYTE)


def _drawn(text: str) -> Qr:
    # Any mask scans. Choosing the best of the eight would take most of the time.
    code = segno.make_qr(text, mask=2, encoding="utf-8")
    return Qr(text, ["".join(map(str, row)) for row in code.matrix])
