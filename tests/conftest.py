import asyncio
import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support", "hosting.crowd", "hosting.roaming_crowd")

from support.commands import closing_players  # noqa: E402
from support.process import ServerProcess  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    # Or looptime's look for a loop during a plain test would make one that nobody closes.
    asyncio.set_event_loop(None)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    # Many tests wait on a real clock or another process, so a core has room for two.
    return min(2 * (os.cpu_count() or 1), 8)


@pytest.fixture
def server(tmp_path):
    """A real server process, not yet started. A traceback in its log fails the test."""
    server = ServerProcess(tmp_path)
    yield server
    server.stop()
    assert not server.log.exists() or "Traceback" not in server.log.read_text()


@pytest.fixture
async def join():
    """Signs players in, and hangs up on them all when the test ends."""
    async with closing_players() as join:
        yield join
