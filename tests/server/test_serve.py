"""`throwdown serve` as a real process, on real sockets."""

import json
import re
import signal
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from support.players import Player, play_round, start_fight
from support.process import THROWDOWN
from throwdown.server.settings import Settings


@pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name
)
async def test_a_fight_goes_on_after_the_server_is_stopped(server, how):
    server.start()
    ann, bob = await Player.join(server.socket_url), await Player.join(server.socket_url)
    fight = await start_fight(ann, bob, first_to=2)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    assert server.stop(how) == (-how if how == signal.SIGKILL else 0)
    for player in (ann, bob):
        await player.socket.wait_closed()
    assert ann.socket.close_code == (1006 if how == signal.SIGKILL else 1001)

    server.start()
    ann, bob = [await Player.join(server.socket_url, token=each.token) for each in (ann, bob)]
    await play_round(ann, bob, fight, 2, "paper", "rock")
    await bob.expect("fight_ended", winner=0, score=[2, 0])
    for player in (ann, bob):
        await player.close()


@pytest.mark.parametrize("log_format", ["text", "json"])
async def test_the_log_has_the_fight_and_no_secret(server, log_format):
    server.start("--password", "sesame", "--log-format", log_format)
    socket.create_connection(("127.0.0.1", server.port)).close()
    ann = await Player.join(server.socket_url, "A\"n'n", password="sesame")
    bob = await Player.join(server.socket_url, password="sesame")
    fight = await start_fight(ann, bob)
    await ann.send("throw", fight=fight, round=1, move="scissors")
    await ann.send("resign", fight=fight)
    await ann.expect("fight_ended")
    for player in (ann, bob):
        await player.close()
    server.stop(signal.SIGTERM)

    log = server.log.read_text()
    assert not any(secret in log for secret in ("sesame", ann.token, "scissors"))
    started, ended = [line for line in log.splitlines() if re.match(r"\d{4}-|\{", line)]
    assert fight in ended
    if log_format == "json":
        assert json.loads(started)["fighters"][0] == "A\"n'n"


def test_help_has_every_setting_with_its_real_default():
    text = " ".join(subprocess.check_output([THROWDOWN, "serve", "--help"], text=True).split())
    flags = {part.split()[0]: part for part in re.split(r" (?=--[a-z-]+ [A-Zt])", text)}
    for name, field in Settings.model_fields.items():
        if name != "in_container":
            described = flags[f"--{name.replace('_', '-')}"]
            if isinstance(field.default, int | str):
                assert f"[default: {field.default}]" in described


def test_a_flag_beats_the_environment(monkeypatch):
    monkeypatch.setenv("THROWDOWN_BOT_AFTER", "0.5")
    monkeypatch.setenv("THROWDOWN_PORT", "1")
    settings = Settings.load(port="2", bot_after=None)
    assert (settings.port, settings.bot_after) == (2, 0.5)


def test_a_browser_gets_the_pages_files_on_one_connection(server):
    server.start()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        for path, wish in (("/", "keep-alive"), ("/main.js", "keep-alive"), ("/", "close")):
            connection.request("GET", path, headers={"Connection": wish})
            assert connection.getresponse().read()
            assert (connection.sock is not None) == (wish == "keep-alive")
