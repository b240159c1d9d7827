from contextlib import ExitStack

import pytest
from hosting.nodes import Nodes
from promises.conftest import release, today  # noqa: F401

from support.nats_server import NatsServer
from support.postgres import PASSWORD


@pytest.fixture
def start_nats(tmp_path):
    with ExitStack() as stack:

        def start(*flags, **options):
            nats = NatsServer(tmp_path, *flags, **options)
            stack.callback(nats.stop)
            return nats.start()

        yield start


@pytest.fixture
def nodes(tmp_path, start_nats):
    """An error or a password in a log fails the test."""
    nodes = Nodes(tmp_path, start_nats())
    yield nodes
    for node in nodes:
        node.stop()
    logs = nodes.logs()
    assert [word for word in ("Traceback", "ERROR", PASSWORD) if word in logs] == [], logs[-5000:]
