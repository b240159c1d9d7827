import asyncio
import logging

import pytest

from support import postgres
from support.cluster import VirtualCluster
from support.virtual import VirtualLobby, virtual_loop


def pytest_asyncio_loop_factories(item):
    # The looptime marker would leave the fixture's own timers on the real clock.
    on_virtual_time = "lobby" in item.fixturenames
    return {"virtual": virtual_loop} if on_virtual_time else {"real": asyncio.new_event_loop}


def pytest_generate_tests(metafunc):
    """Unless a test names its places, it runs on each database, and maybe on three nodes too."""
    marked = metafunc.definition.iter_markers
    named = any("place" in mark.args[0] for mark in marked("parametrize"))
    if "place" in metafunc.fixturenames and not named:
        spread = ["cluster"] if any(marked("protocol")) else []
        metafunc.parametrize("place", ["sqlite", "postgres", *spread], indirect=True)


@pytest.fixture
def place(request, tmp_path):
    """Where a VirtualLobby keeps its data."""
    if request.param == "sqlite":
        yield tmp_path
    else:
        with postgres.database() as url:
            yield url


@pytest.fixture
def url():
    """A PostgreSQL database for one test."""
    with postgres.database() as url:
        yield url


@pytest.fixture
async def lobby(place, request, caplog):
    """A started server on virtual time. An error in its log fails the test."""
    kind = VirtualCluster if request.node.callspec.params["place"] == "cluster" else VirtualLobby
    lobby = await kind(place).start()
    yield lobby
    await lobby.stop()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors
