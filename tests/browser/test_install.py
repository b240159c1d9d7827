"""The page as an app."""

import pytest
from playwright.async_api import expect

from browser.conftest import CHROMIUM_FLAGS
from support.programs import require_program

pytestmark = pytest.mark.asyncio(loop_scope="module")

SIZE = """async (url) => {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return `${image.width}x${image.height}`;
}"""


async def test_chromium_would_install_a_private_lobby_under_its_title(chromium, server, tmp_path):
    server.start("--title", "Club de Piedra", "--password", "sesame")
    # An ordinary test's context is incognito, where nothing installs.
    async with await chromium.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=require_program("chromium", "chromium-browser", "google-chrome", how=""),
        args=CHROMIUM_FLAGS,
    ) as context:
        page = context.pages[0]
        devtools = await context.new_cdp_session(page)

        async def obstacles(path):
            await page.goto(server.url + path)
            return (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]

        assert await obstacles("healthz")
        assert await obstacles("?i=stale#/invite/0000000000") == []
        await expect(page.get_by_label("Password")).to_be_visible()
        assert (await page.title()).endswith("Club de Piedra")
        app = (await devtools.send("Page.getAppManifest"))["manifest"]
        assert (app["name"], app["startUrl"]) == ("Club de Piedra", server.url)
        icons = (await (await page.request.get(f"{server.url}app.webmanifest")).json())["icons"]
        for icon in icons:
            assert await page.evaluate(SIZE, icon["src"]) == icon["sizes"]
        assert "maskable" in [icon.get("purpose") for icon in icons]
        apple = await page.locator("link[rel=apple-touch-icon]").get_attribute("href")
        assert await page.evaluate(SIZE, apple) == "180x180"
