import asyncio
from collections import Counter

import pytest

from throwdown.server.net import slow_lane


@pytest.mark.parametrize("between_turns", [0.003, 0.03], ids=["awake", "dozing"])
@pytest.mark.parametrize("waiters", [40, 500, 5000])
async def test_a_queue_goes_on_in_parts_and_all_within_about_half_a_second(
    lobby, monkeypatch, between_turns, waiters
):
    monkeypatch.setattr(slow_lane, "_REST_SECONDS", between_turns)
    lane, now, went_on = slow_lane.SlowLane(), asyncio.get_running_loop().time, Counter()
    began = now()
    for _ in range(waiters):
        lane.call_later("an address", 0, lambda: went_on.update([now() - began]))
    await asyncio.sleep(1)
    assert went_on.total() == waiters
    assert max(went_on) < 0.55
    assert max(went_on.values()) <= waiters / 10
