import asyncio
from collections import Counter

import pytest

from throwdown.server.net import slow_lane


async def parts_by_time(waiters, longest_doze):
    lane, now = slow_lane.SlowLane(lambda: longest_doze), asyncio.get_running_loop().time
    began, parts = now(), Counter()
    for _ in range(waiters):
        lane.call_later("an address", 0, lambda: parts.update([now() - began]))
    await asyncio.sleep(1)
    return parts


@pytest.mark.parametrize("between_turns", [0.003, 0.03], ids=["awake", "dozing"])
@pytest.mark.parametrize("waiters", [40, 79, 799, 5000])
async def test_a_queue_goes_on_in_parts_and_all_within_about_half_a_second(
    lobby, monkeypatch, between_turns, waiters
):
    monkeypatch.setattr(slow_lane, "_REST_SECONDS", between_turns)
    parts = await parts_by_time(waiters, longest_doze=0.03)
    assert parts.total() == waiters
    assert max(parts) < 0.65
    assert max(parts.values()) <= waiters / 10


@pytest.mark.parametrize(("longest_doze", "largest_part"), [(0, 7), (0.03, 82)])
async def test_a_late_turn_makes_up_for_a_doze_and_no_more(
    lobby, monkeypatch, longest_doze, largest_part
):
    loop = asyncio.get_running_loop()
    call_later = loop.call_later
    with monkeypatch.context() as patch:
        patch.setattr(loop, "call_later", lambda delay, *call: call_later(delay + 0.1, *call))
        parts = await parts_by_time(1200, longest_doze)
    assert max(parts.values()) == largest_part


async def test_only_sqlite_has_a_doze_to_make_up_for(lobby):
    lobby.server.store.pace_for(1500)
    assert lobby.server.store.longest_doze() == (0 if lobby.on_postgres else 0.03)
