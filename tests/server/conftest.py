import logging

import looptime
import pytest

from support.virtual import VirtualLobby


@pytest.fixture
async def lobby(tmp_path, caplog):
    """A started server on virtual time. An error in its log fails the test."""
    with looptime.enabled(strict=True):
        lobby = await VirtualLobby(tmp_path).start()
    yield lobby
    with looptime.enabled(strict=True):
        await lobby.crash()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors
