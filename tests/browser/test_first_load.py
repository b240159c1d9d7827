import re

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_first_load_is_small_flat_and_all_from_the_lobby(lobby, relay, device):
    ann, requested = await device(), []
    ann.page.on("request", lambda request: requested.append(request.url))
    response = await ann.page.goto(relay.url, wait_until="networkidle")
    await ann.sees("statue")

    assert 50_000 < relay.bytes_served < 150_000
    assert [url for url in requested if not url.startswith(relay.url)] == []
    named_in_page = set(re.findall(r'"([\w/]+\.js)"', await response.text()))
    assert {
        url.removeprefix(relay.url) for url in requested if url.endswith(".js")
    } == named_in_page
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
