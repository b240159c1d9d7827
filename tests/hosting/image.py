"""The real Dockerfile and Compose files. Only `make image-test` runs this."""

import json
import os
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
from hosting.engines import Buildah, Docker, output_of, succeeds
from hosting.proxies import REPO

from support.commands import until, win_a_fight
from support.players import play_round, start_fight
from support.programs import require_program
from throwdown.server.settings import Settings


@pytest.fixture(scope="module")
def engine(request, tmp_path_factory):
    dockerfile = REPO / getattr(request, "param", "Dockerfile")
    if succeeds("docker", "info"):
        engine = Docker(dockerfile)
    else:
        engine = Buildah(dockerfile, tmp_path_factory.mktemp("buildah"))
    print(f"Built with {type(engine).__name__}.")
    yield engine
    engine.close()


@pytest.fixture
def container(engine, server):
    """A new container at `server`'s address. Leaving the block checks that it stops cleanly."""

    def is_up():
        assert server.process.poll() is None, server.log.read_text()
        with suppress(OSError):
            return server.get("healthz")

    @asynccontextmanager
    async def container(volume):
        with server.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            server.process = subprocess.Popen(engine.command(volume, port=server.port), **streams)  # noqa: ASYNC220
        try:
            await until(is_up, "the container")
            yield
        finally:
            if server.process.poll() is None:
                engine.signal(server.process, signal.SIGTERM)
        # Docker waits this long before it kills.
        assert server.process.wait(10) == 0

    return container


def run(command, **options):
    return subprocess.run(command, capture_output=True, **{"input": b"", **options})


def test_the_images_settings(engine):
    settings = engine.settings
    assert {"THROWDOWN_HOST=0.0.0.0", "THROWDOWN_DB=/data/lobby.db"} <= set(settings["Env"])
    assert int(settings["User"]) > 0
    assert [*settings["Volumes"], *settings["ExposedPorts"]] == ["/data", "8765/tcp"]
    assert (settings["Entrypoint"], settings["Cmd"]) == (["throwdown"], ["serve"])


async def test_results_and_live_fights_outlive_the_container(engine, container, server, join):
    volume = engine.new_volume()
    async with container(volume):
        assert "<!doctype html>" in server.get("").lower()
        ann, bob = [await join(server.socket_url, name) for name in ("Ann", "Bob")]
        won, live = await win_a_fight(ann, bob), await start_fight(ann, bob)
        await play_round(ann, bob, live, 1, "rock", "paper")
        transcript = server.get(f"api/fights/{won}")
    async with container(volume):
        assert server.get(f"api/fights/{won}") == transcript
        ann = await join(server.socket_url, token=ann.token)
        await ann.expect("round_started", fight=live, round=2)


async def test_the_docs_backup_is_restored_into_a_new_volume(engine, container, server, join):
    async with container(engine.new_volume()):
        ann = await join(server.socket_url, "Ann")
        backup = run(engine.beside("throwdown", "admin", "backup", "-")).stdout
    volume = engine.new_volume()
    assert (
        b"Restored" in run(engine.command(volume, ["admin", "restore", "-"]), input=backup).stdout
    )
    async with container(volume):
        assert (await join(server.socket_url, token=ann.token)).name == "Ann"


async def test_what_is_inside(engine, container, server, join):
    async with container(engine.new_volume()):
        assert output_of(*engine.beside("id", "-u")) == engine.settings["User"]

        listing = (
            "import importlib.metadata as m; [print(d.name, d.version) for d in m.distributions()]"
        )
        lines = output_of(*engine.beside("python", "-c", listing)).lower().replace("_", "-")
        installed = {line.replace(" ", "==") for line in lines.splitlines()}
        pins = {line.split()[0] for line in (REPO / "constraints.txt").read_text().splitlines()}
        assert [each.split("==")[0] for each in installed - pins] == ["throwdown"]
        assert not any(each.startswith("pytest") for each in installed)

        # Every bot's data came along.
        for bot in server.get_json("api/bots")["bots"]:
            player = await join(server.socket_url)
            await player.send("challenge", bot=bot["name"])
            await player.expect("sealed", seat=1)


async def test_the_health_check_tells_a_working_server_from_none(engine, container, server):
    _, *check = engine.settings["Healthcheck"]["Test"]
    async with container(engine.new_volume()):
        assert output_of(*engine.beside(*check)) == "ok"
        # Our own port, on which nothing listens.
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            elsewhere = f"THROWDOWN_PORT={silent.getsockname()[1]}"
            failed = run(engine.beside("env", elsewhere, *check))
    assert failed.returncode == 1
    assert b"No answer" in failed.stderr


async def test_the_containers_own_address_is_never_offered(engine, container, server, join):
    # What the server would offer on all interfaces, which buildah's run stays away from.
    offer = """from throwdown.server import links, settings
in_container = settings.Settings().in_container
print(links.Links("0.0.0.0", 8765, None, in_container, lambda: ["172.17.0.2"]).shared)"""
    async with container(engine.new_volume()):
        assert output_of(*engine.beside("python", "-c", offer)) == "None"
        assert (await join(server.socket_url)).welcome["link"] == server.url
    assert "http://" not in server.log.read_text()


def test_a_data_folder_of_another_users_is_named_with_its_fix(engine, tmp_path):
    tmp_path.chmod(0o755)
    failed = run(engine.command(tmp_path))
    assert failed.returncode == 1
    assert b"may not write to /data. Hand it over with `sudo chown 10001 /data`" in failed.stderr
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("engine", ["deploy/railway.Dockerfile"], indirect=True)
async def test_railways_image_takes_over_a_volume_of_roots(engine, container, server, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    async with container(volume):
        assert server.get("healthz") == "ok\n"
    assert (volume / "lobby.db").stat().st_uid == 10001
    assert not engine.settings.get("Volumes")


def compose_config(folder, dotenv):
    if succeeds("docker", "compose", "version"):
        compose = ["docker", "compose"]
    else:
        compose = [require_program("docker-compose", how="install Docker Compose 2")]
    (folder / ".env").write_text(dotenv)
    files = ("--env-file", folder / ".env")
    env = {name: os.environ[name] for name in ("PATH", "HOME")}
    return json.loads(output_of(*compose, *files, "config", "--format", "json", env=env, cwd=REPO))


def test_compose_alone_serves_the_network_from_a_named_volume(tmp_path):
    ((name, lobby),) = compose_config(tmp_path, "")["services"].items()
    (port,), (volume,) = lobby["ports"], lobby["volumes"]
    assert (name, port.get("host_ip"), port["published"]) == ("throwdown", None, "8765")
    assert (volume["type"], volume["target"]) == ("volume", "/data")
    assert lobby["restart"] == "unless-stopped"
    assert {"max-size", "max-file"} <= lobby["logging"]["options"].keys()
    assert not lobby["environment"]["THROWDOWN_PUBLIC_URL"]
    passed_on = {name.removeprefix("THROWDOWN_").lower() for name in lobby["environment"]}
    assert Settings.model_fields.keys() - passed_on == {
        "host",
        "port",
        "db",
        "broker",
        "in_container",
    }


def test_compose_with_a_domain_trusts_caddy_and_leaves_no_other_way_in(tmp_path):
    dotenv = "DOMAIN=games.example.com\nCOMPOSE_PROFILES=tls\nTHROWDOWN_PASSWORD=sesame\n"
    config = compose_config(tmp_path, dotenv)
    lobby, caddy = config["services"]["throwdown"], config["services"]["caddy"]
    address = caddy["networks"]["default"]["ipv4_address"]
    assert lobby["environment"]["THROWDOWN_TRUSTED_PROXIES"] == address
    (network,) = config["networks"]["default"]["ipam"]["config"]
    assert ip_address(address) in ip_network(network["subnet"])
    assert ip_address(address) not in ip_network(network["ip_range"])
    assert [port["host_ip"] for port in lobby["ports"]] == ["127.0.0.1"]
    assert lobby["environment"]["THROWDOWN_PUBLIC_URL"] == "https://games.example.com"
    assert lobby["environment"]["THROWDOWN_PASSWORD"] == "sesame"
    assert {"published": "443", "protocol": "udp"}.items() <= caddy["ports"][-1].items()
    assert caddy["environment"]["DOMAIN"] == "games.example.com"


def test_compose_makes_three_like_nodes_and_keeps_their_services_private(tmp_path):
    dotenv = """DOMAIN=games.example.com
COMPOSE_FILE=compose.yaml:compose.cluster.yaml
POSTGRES_PASSWORD=first
NATS_PASSWORD=second
THROWDOWN_TITLE=Club"""
    config = compose_config(tmp_path, dotenv)
    caddy, *backing = map(config["services"].pop, ("caddy", "postgres", "nats"))
    nodes = config["services"]
    assert {port["host_ip"] for node in nodes.values() for port in node.pop("ports")} == {
        "127.0.0.1"
    }
    assert nodes["throwdown"] == nodes["throwdown2"] == nodes["throwdown3"]
    settings = nodes["throwdown"]["environment"]
    assert settings["THROWDOWN_TITLE"] == "Club"
    assert settings["THROWDOWN_DB"] == "postgresql://throwdown:first@postgres/throwdown"
    assert settings["THROWDOWN_BROKER"] == "nats://throwdown:second@nats:4222"
    rules = Path(caddy["volumes"][0]["source"]).read_text()
    assert " ".join(f"{name}:8765" for name in nodes) in rules
    assert [(each.get("ports"), *each["networks"]) for each in backing] == [(None, "backing")] * 2
    assert config["networks"]["backing"]["internal"]
