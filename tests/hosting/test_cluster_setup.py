"""Setting up real nodes: the way there and back, the broker's secrets, and starts that fail."""

import asyncio
import signal
import subprocess
import sys

import pytest
from hosting.proxies import REPO

from support.commands import admin, query, refusal, until, win_a_fight
from support.players import invite, play_round, start_fight
from support.postgres import PASSWORD
from support.process import free_port
from support.programs import require_program


def refused_start(nodes, *flags, **options):
    line = refusal("serve", "--port", "0", "--db", nodes.db, *flags, **options)
    assert PASSWORD not in line
    return line


async def play_across(nodes, join):
    await win_a_fight(await join(nodes[1].socket_url), await join(nodes[2].socket_url))


async def test_one_fight_goes_from_sqlite_to_three_nodes_and_back(server, nodes, join, tmp_path):
    async def play(number, *places):
        pair = [await join(at.socket_url, token=t) for at, t in zip(places, tokens, strict=True)]
        await pair[0].expect("round_started", fight=fight, round=number)
        await play_round(*pair, fight, number, "rock", "scissors")
        return pair[0]

    server.start()
    ann, bob = [await join(server.socket_url) for _ in range(2)]
    fight, tokens = await start_fight(ann, bob, first_to=3), (ann.token, bob.token)
    await play_round(ann, bob, fight, 1, "rock", "scissors")
    assert server.stop(signal.SIGTERM) == 0

    admin(server.db, "copy", "--to", nodes.db)
    await nodes.start()
    await play(2, nodes[1], nodes[2])
    assert [node.stop(signal.SIGTERM) for node in nodes] == [0, 0, 0]

    server.db = tmp_path / "back.db"
    admin(nodes.db, "copy", "--to", server.db)
    ann = await play(3, server.start(), server)
    await ann.expect("fight_ended", fight=fight, score=[3, 0])


async def test_nodes_that_start_together_migrate_once_and_a_newer_schema_is_refused(nodes, join):
    await asyncio.gather(*map(nodes.restart, nodes))
    assert query(nodes.db, "SELECT count(*) FROM installation") == [(1,)]
    await play_across(nodes, join)
    query(nodes.db, "UPDATE installation SET version = version + 1")
    assert "from a newer Throwdown" in refused_start(nodes, "--broker", nodes.broker.url)
    await play_across(nodes, join)


async def test_bans_blocks_and_wrong_passwords_hold_across_nodes(nodes, join):
    async def enter(node, name=None, **fields):
        return await (await join(node.socket_url, hello=False)).hello(name, **secret, **fields)

    first, second, third = await nodes.start("--password", "sesame")
    secret = {"password": "sesame"}
    ann, bob, cat = await enter(second, "Ann"), await enter(third, "Bob"), await enter(first)

    await bob.send("block", player=cat.id)
    await bob.expect("preferences")
    assert await cat.refused("accept", challenge=await invite(bob)) == "not_found"

    fight = await start_fight(bob, ann)
    admin(nodes.db, "ban", "Ann")
    await ann.expect("signed_out", reason="banned")
    await bob.expect("fight_ended", fight=fight, winner=0, reason="resigned")
    for node in nodes:
        again = await join(node.socket_url, hello=False)
        assert await again.refused("hello", token=ann.token, **secret) == "banned"

    def guess(node):
        try:
            node.get("api/bots", {"Authorization": "Bearer wrong"})
        except OSError as error:
            with error:
                return error.code

    # One address has 100, so no node would run out by its own count.
    answers = [await asyncio.to_thread(guess, node) for node in [*nodes] * 40]
    assert set(answers[:100]) == {401}
    assert answers[100:].count(429) > 10


async def test_the_shipped_nats_lets_in_only_those_with_its_password(nodes, start_nats, join):
    password = f"1{PASSWORD}"  # which NATS would take for a number, if it were bare
    config = ("--config", REPO / "deploy/nats.conf")
    nodes.broker = nats = start_nats(*config, env={"QUOTED_PASSWORD": f'"{password}"'})
    for wrong in ("", f"throwdown:{PASSWORD}@", f"{PASSWORD}@"):
        line = refused_start(nodes, "--broker", f"nats://{wrong}{nats.address}")
        assert "refused the credentials. Give USER:PASSWORD@ or TOKEN@" in line
    nats.url = f"nats://throwdown:{password}@{nats.address}"
    await play_across(await nodes.start(), join)


async def test_tls_to_nats_checks_its_certificate(nodes, start_nats, join, tmp_path, monkeypatch):
    openssl = require_program("openssl", how="apt-get install openssl")
    request = """req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1
        -keyout key.pem -out cert.pem -subj /CN=nats -addext subjectAltName=IP:127.0.0.1"""
    await asyncio.to_thread(
        subprocess.run, [openssl, *request.split()], cwd=tmp_path, check=True, capture_output=True
    )
    # Or whoever is on the way could ask for none, and read the token and every move.
    assert "offers no TLS" in refused_start(nodes, "--broker", f"tls://{nodes.broker.address}")

    tls = ("--tls", "--tlscert", tmp_path / "cert.pem", "--tlskey", tmp_path / "key.pem")
    nodes.broker = nats = start_nats(*tls, "--auth", f"{PASSWORD}/#")
    nats.url = f"tls://{PASSWORD}%2F%23@{nats.address}"
    assert "can't be trusted" in refused_start(nodes, "--broker", nats.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    await play_across(await nodes.start(), join)
    nats.stop()
    nats.start()
    await until(lambda: nodes.logs().count("the broker is back") == 3, "all to connect again")
    await play_across(nodes, join)


async def test_a_broker_that_is_down_is_passed_over_for_the_next(nodes, join):
    nodes.broker.url = f"nats://127.0.0.1:{free_port()},{nodes.broker.url}"
    await play_across(await nodes.start(), join)


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("nats://me:{pw}@127.0.0.1:{closed}", "Check that it is running"),
        ("nats://me:{pw}@127.0.0.1:port", "Check its host and port"),
        ("nats://me:a/{pw}@127.0.0.1:{closed}", "percent-encode"),
        ("me:{pw}@127.0.0.1:{closed}", "Give nats://"),
    ],
)
def test_a_broker_url_that_will_not_do_is_one_line_with_no_password(nodes, url, line):
    assert line in refused_start(nodes, "--broker", url.format(pw=PASSWORD, closed=free_port()))
    assert query(nodes.db, "SELECT FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_broker_says_that_it_needs_the_extra(nodes):
    script = """import sys; sys.modules["nats"] = None; del sys.argv[0]
from throwdown.cli.main import main; main()"""
    without = (sys.executable, "-P", "-c", script)
    line = refused_start(nodes, "--broker", nodes.broker.url, before=without)
    assert "--broker needs the cluster extra" in line


def test_a_lone_server_and_a_cluster_never_share_a_database(nodes):
    broker = ("--broker", nodes.broker.url)
    nodes[0].start()
    assert "give both the same --broker" in refused_start(nodes)
    assert "restart it with the same --broker" in refused_start(nodes, *broker)
    nodes[0].stop(signal.SIGTERM)
    nodes[0].start(*broker)
    assert "Join it with its --broker" in refused_start(nodes)
