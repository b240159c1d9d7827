"""The whole page under Node, against the whole server, both on virtual time."""

import logging
import os
from pathlib import Path

import pytest

from page.node import Node
from page.visitor import Visitor
from support.programs import require_program
from support.virtual import VirtualLobby, virtual_loop


def pytest_asyncio_loop_factories():
    return {"virtual": virtual_loop}


@pytest.fixture(scope="session")
def node_program():
    return require_program("node", how="install Node.js 20 or later")


@pytest.fixture(scope="session")
def node(node_program):
    if not (Path(__file__).parents[2] / "node_modules/jsdom").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("jsdom is missing: run npm ci")
    node = Node(node_program)
    with node.process:
        yield node


@pytest.fixture
def settings():
    """No clock runs out and no watcher comes, unless a test waits for it."""
    return {"bot_after": 120, "round_clock": 120}


@pytest.fixture
async def lobby(tmp_path, caplog, settings):
    lobby = await VirtualLobby(tmp_path).start(**settings)
    yield lobby
    await lobby.stop()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
async def device(node, lobby):
    """Makes tabs that share nothing. A script error in any of them fails the test."""
    yield lambda at=lobby, **options: Visitor(node, at, **options)
    assert node.reset() == []


@pytest.fixture
def visit(device):
    """Someone on a new device who has opened the lobby, and taken this name."""
    return lambda name=None: device().arrive(name)
