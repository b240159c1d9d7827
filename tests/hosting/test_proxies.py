import asyncio
import json
import re
import sys
from contextlib import ExitStack

import pytest
from hosting.proxies import CLUSTER, COMPOSE, CONFIGS, Proxy
from playwright.async_api import async_playwright
from websockets.exceptions import InvalidStatus

from support.commands import sized, throwdown, win_a_fight
from support.crawler import read_preview
from support.programs import require_program

SUB_PATHS = ["Caddy, under a sub-path", "nginx, under a sub-path"]
ALL = ["Caddy", "nginx", *SUB_PATHS, COMPOSE, CLUSTER]
TRUST = ("--trusted-proxies", "127.0.0.1")

many_addresses = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


@pytest.fixture
def start_proxy(server, tmp_path_factory):
    with ExitStack() as stack:

        def start(name, timeout=None):
            proxy = Proxy(name, tmp_path_factory.mktemp("proxy"), server.port)
            stack.callback(proxy.stop)
            return proxy.start(timeout)

        yield start


@pytest.fixture
def through(join):
    def through(proxy, **options):
        address = {"host": "127.0.0.1", "server_hostname": "localhost"}
        return join(proxy.socket_url, ssl=proxy.tls, **address, **options)

    return through


def test_every_config_in_the_docs_is_tested():
    assert sorted(CONFIGS) == sorted(ALL)


@pytest.mark.parametrize("name", ALL)
async def test_the_whole_game_works_over_tls(name, server, start_proxy, through):
    server.start(*TRUST)
    proxy = start_proxy(name)
    assert proxy.get(f"{proxy.prefix}main.js").body.decode() == server.get("main.js")
    if proxy.prefix != "/":
        assert proxy.get("/rps").headers["Location"].endswith("/rps/")

    origin = f"https://localhost:{proxy.port}"
    ann, bob = [await through(proxy, origin=origin) for _ in range(2)]
    await ann.send("challenge", invite=True)
    invite = await ann.expect("challenge_opened")
    page, query, fragment = re.split("[?#]", invite["link"])
    assert (page, fragment) == (proxy.url, f"/invite/{invite['challenge']}")
    preview = read_preview(proxy.get(f"{proxy.prefix}?{query}").body)
    assert preview["og:title"] == f"{ann.name} challenges you: first to 3"
    assert preview["og:image"] == f"{proxy.url}previews/invite.png"
    assert proxy.get(f"{proxy.prefix}previews/invite.png").body.startswith(b"\x89PNG")
    shown = proxy.get(f"{proxy.prefix}api/invites/{invite['challenge']}")
    assert json.loads(shown.body)["by"]["id"] == ann.id

    fight = await win_a_fight(ann, bob)
    trust = {"SSL_CERT_FILE": str(proxy.authority)}
    assert "OK" in throwdown("verify", f"{proxy.url}#/fight/{fight}", env=trust).stdout

    with pytest.raises(InvalidStatus, match="403"):
        await through(proxy, origin="https://elsewhere.example")


@pytest.mark.parametrize("name", SUB_PATHS)
async def test_a_browser_follows_an_invite_under_a_sub_path(name, server, start_proxy, through):
    chromium = require_program("chromium", "chromium-browser", how="apt-get install chromium")
    server.start(*TRUST)
    proxy = start_proxy(name)
    ann = await through(proxy)
    await ann.send("challenge", invite=True)
    link = (await ann.expect("challenge_opened"))["link"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(ignore_https_errors=True)
        answers = []
        page.on("response", lambda response: answers.append((response.url, response.status)))
        await page.goto(link)
        await page.get_by_role("button", name="Accept").click()
        await ann.expect("fight_joined")
        await browser.close()
    assert len(answers) > 5
    assert [each for each in answers if not each[0].startswith(proxy.url) or each[1] >= 400] == []


@pytest.mark.parametrize("name", ALL)
def test_metrics_stay_private_however_the_path_is_spelt(name, server, start_proxy):
    # With a password the lobby would answer a forwarded request, so only the proxy is in the way.
    server.start(*TRUST, "--password", "sesame")
    proxy, key = start_proxy(name), {"Authorization": "Bearer sesame"}
    assert "throwdown_rounds" in server.get("metrics", key | {"X-Forwarded-For": "127.0.0.2"})
    spellings = """metrics metrics/ metrics?x /metrics //metrics %6detrics %256detrics ./metrics
        api/../metrics %2fmetrics /x/metrics METRICS metrics#x"""
    leaks = [s for s in spellings.split() if b"throwdown_" in proxy.get(proxy.prefix + s, key).body]
    assert leaks == []


async def test_a_quiet_socket_outlives_the_proxys_timeout(server, start_proxy, through):
    # The soak leaves the configs and the ping interval as they come.
    server.start(*TRUST, *sized(("--ping-interval", "1.5"), ()))
    proxies = [start_proxy(name, timeout=sized(4, None)) for name in ALL]
    players = [await through(proxy, ping_interval=None) for proxy in proxies]
    await asyncio.sleep(sized(6, 75))
    for player in players:
        await player.send("ping")
        await player.expect("pong")


async def test_it_is_the_pings_that_keep_it_open(server, start_proxy, through):
    server.start(*TRUST, "--ping-interval", "600")
    player = await through(start_proxy("nginx", timeout=2), ping_interval=None)
    await asyncio.wait_for(player.socket.wait_closed(), 20)


@many_addresses
@pytest.mark.parametrize("name", ALL)
async def test_a_trusted_proxy_tells_clients_apart_and_none_can_pose_as_another(
    name, server, start_proxy, through
):
    server.start(*TRUST, "--max-per-address", "1")
    proxy = start_proxy(name)
    await through(proxy, local_addr=("127.0.0.2", 0))
    await through(proxy, local_addr=("127.0.0.3", 0))
    forged = {"X-Forwarded-For": "127.0.0.4"}
    again = await through(
        proxy, local_addr=("127.0.0.2", 0), additional_headers=forged, hello=False
    )
    await again.expect("error", code="too_many_connections")


@many_addresses
@pytest.mark.parametrize("name", ["Caddy", "nginx"])
async def test_an_untrusted_proxy_is_one_address(name, server, start_proxy, through):
    server.start("--max-per-address", "1")
    proxy = start_proxy(name)
    await through(proxy, local_addr=("127.0.0.2", 0))
    second = await through(proxy, local_addr=("127.0.0.3", 0), hello=False)
    await second.expect("error", code="too_many_connections")
