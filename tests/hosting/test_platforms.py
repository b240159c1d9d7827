"""Other systems and hosting platforms, as far as they can be imitated here."""

import json
import os
import resource
import signal
import subprocess
import sys

import pytest
from hosting.proxies import REPO

from support.commands import pipe, until, win_a_fight
from support.forking import THROWDOWN, launch
from support.process import ServerProcess
from throwdown.server.ops.process import allow_many_sockets
from throwdown.server.settings import Settings

KUBERNETES = "tcp://10.0.0.7:8765"


@pytest.mark.parametrize(
    ("flag", "own", "platforms", "port"),
    [
        (None, "", "3000", 3000),
        (None, "4000", "3000", 4000),
        (5000, "4000", "3000", 5000),
        (None, KUBERNETES, "3000", 3000),
        (None, KUBERNETES, "", 8765),
    ],
)
def test_the_port_comes_from_the_nearest_source(monkeypatch, flag, own, platforms, port):
    monkeypatch.setenv("THROWDOWN_PORT", own)
    monkeypatch.setenv("PORT", platforms)
    assert Settings.load(port=flag).port == port


def test_the_images_health_check_finds_the_port_as_the_server_does(server):
    env = {"THROWDOWN_PORT": KUBERNETES, "PORT": str(server.start().port)}
    assert subprocess.check_output([sys.executable, REPO / "deploy/healthcheck.py"], env=env)


def test_railway_builds_a_dockerfile_that_declares_no_volume():
    build = json.loads((REPO / "railway.json").read_text())["build"]
    assert "VOLUME" not in (REPO / build["dockerfilePath"]).read_text()
    assert "\nVOLUME /data\n" in (REPO / "Dockerfile").read_text()


def test_on_macos_the_file_limit_is_raised_as_far_as_it_goes(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def as_macos(_, wanted):
        if not 0 < wanted[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", as_macos)
    allow_many_sockets()
    assert limits[0] == 24_576


async def test_output_that_nobody_reads_stops_neither_fights_nor_sigterm(server, join):
    def is_up():
        try:
            return server.get("healthz")
        except OSError:
            return False

    unread, full = pipe()
    with unread, full:
        os.set_blocking(full.fileno(), False)
        while full.write(bytes(4096)):
            pass
        os.set_blocking(full.fileno(), True)
        command = [THROWDOWN, "serve", "--port", server.port, "--db", server.db]
        server.process = launch(command, stdin=unread, stdout=full, stderr=full)
        await until(is_up, "the server")
        await win_a_fight(await join(server.socket_url), await join(server.socket_url))
        assert server.stop(signal.SIGTERM) == 0


async def test_a_server_whose_output_is_closed_plays_and_stops_cleanly(tmp_path, join):
    server = ServerProcess(tmp_path, ("sh", "-c", 'exec "$0" "$@" >&- 2>&-', THROWDOWN))
    try:
        url = server.start().socket_url
        await win_a_fight(await join(url), await join(url))
    finally:
        assert server.stop(signal.SIGTERM) == 0
