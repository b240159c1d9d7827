import asyncio

from throwdown.server.net.frames import text_frame
from throwdown.server.net.outbox import Outbox


class Recipient:
    def __init__(self, outbox):
        self.unsent, self.frames = [b"1"], []
        self.write_frame = self.frames.append
        outbox.add(self)


async def test_what_is_sent_while_writes_are_put_off_shares_a_frame():
    put_off = []
    recipient = Recipient(Outbox(put_off.append))
    await asyncio.sleep(0)
    recipient.unsent.append(b"2")
    (flush,) = put_off
    flush()
    assert recipient.frames == [text_frame(b"[1,2]")]


async def test_a_pile_of_writes_is_not_put_off():
    outbox = Outbox(put_off=lambda _: None)
    recipients = [Recipient(outbox) for _ in range(200)]
    await asyncio.sleep(0)
    assert all(each.frames == [text_frame(b"[1]")] for each in recipients)
