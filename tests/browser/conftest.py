import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect
from promises.conftest import old_server, release  # noqa: F401

from browser.relay import Relay
from browser.visitor import LAN_NAME, PATIENCE_MS, Visitor
from support.players import Player
from support.programs import require_program

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # Otherwise each new context also renders an address bar, which costs as much as the page.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_MS)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    """One a module, on that module's loop, so that no loop outlives these tests."""
    path = require_program(
        "chromium",
        "chromium-browser",
        "google-chrome",
        how="install it, as with `apt install chromium` or `brew install chromium`",
    )
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        await browser.close()


@pytest.fixture
def lobby(chromium, server):
    """A running server on which no clock runs out and no watcher comes unasked."""
    return server.start("--bot-after", "120", "--round-clock", "120")


@pytest_asyncio.fixture(loop_scope="module")
async def device(chromium, server):
    """Makes browsers that share nothing. A script error or a breach of policy fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async def make(**options):
        phone = {"viewport": {"width": 360, "height": 680}, "reduced_motion": "reduce"}
        context = await chromium.new_context(**phone | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", note_breach)
        contexts.append(context)
        return Visitor(await context.new_page(), server.url)

    yield make
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture
def visit(device):
    """Someone on a new device who has opened the lobby, and taken this name."""

    async def arrive(name=None, **options):
        return await (await device(**options)).arrive(name)

    return arrive


@pytest_asyncio.fixture(loop_scope="module")
async def join(server):
    """A player without a page, for when only the other side is under test."""
    players = []

    async def connect(name, **fields):
        players.append(await Player.join(server.socket_url, name, **fields))
        return players[-1]

    yield connect
    for player in players:
        await player.close()


@pytest_asyncio.fixture(loop_scope="module")
async def relay(server):
    async with Relay(server.port) as relay:
        yield relay
