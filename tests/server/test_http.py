import gzip
import re

import pytest
from websockets.datastructures import Headers

from support.players import invite
from support.virtual import HERE, Wire, http_request, settle
from throwdown.server.net.caller import client_address
from throwdown.server.settings import Settings


@pytest.mark.parametrize(
    "request_",
    [
        b"GET /healthz HTTP/1.0\r\n\r\n",
        b"GET /healthz HTTP/1.0\n\n",
        b"GET /healthz HTTP/1.1\nHost: x\n\n",
        b"HEAD /healthz HTTP/1.1\r\nHost: x\r\n\r\n",
        b"OPTIONS / HTTP/1.0\r\n\r\n",
        b"GET /healthz/?probe=1 HTTP/1.1\r\nContent-Length: 0\r\n\r\n",
        b"GET http://lobby.test/healthz HTTP/1.1\r\n\r\n",
        http_request("/healthz", {"Cookie": "another_app=" + "x" * 64_000}),
    ],
    ids=lambda request: request[:30].decode(),
)
async def test_a_health_probe_of_any_usual_kind_is_answered_quietly(lobby, request_, caplog):
    caplog.set_level("INFO", "throwdown")
    reply = await lobby.raw(request_)
    assert (reply.status, bool(reply.body)) == (200, not request_.startswith(b"HEAD"))
    assert caplog.records == []


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        (b"\x16\x03\x01\x02\x00", 400, "plain HTTP"),
        (b"hello\r\n\r\n", 400, "not an HTTP request"),
        (b"GET //[ HTTP/1.1\r\n\r\n", 404, "Nothing is at"),
        (http_request("//x/metrics"), 404, "Nothing is at"),
        (http_request("/metrics", {"X-Forwarded-For": "192.0.2.9"}), 404, "through a proxy"),
        (b"DELETE / HTTP/1.1\r\n\r\n", 405, "GET"),
        (http_request("/", {"X": "x" * 70_000}), 431, "too large"),
        (http_request("/../pyproject.toml"), 404, "Nothing is at"),
        (http_request("/api/fights/nothing"), 404, "no such fight"),
        (http_request("/ws"), 426, "Upgrade header"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_a_bad_request_is_told_its_cause(lobby, request_, status, cause):
    reply = await lobby.raw(request_)
    assert reply.status == status
    assert cause in reply.json["message"]


async def test_the_page_is_compressed_revalidated_and_under_a_strict_policy(lobby):
    plain = await lobby.get("/")
    assert "Content-Security-Policy: default-src 'none'; script-src 'self';" in plain.head
    assert gzip.decompress((await lobby.get("/", {"Accept-Encoding": "gzip"})).body) == plain.body
    etag = plain.head.split("ETag: ")[1].split("\r\n")[0]
    unchanged = await lobby.get("/?from=chat", {"If-None-Match": etag})
    assert (unchanged.status, "Content-Length" in unchanged.head) == (304, False)


@pytest.mark.parametrize(
    ("path", "has_policy"),
    [
        ("/", True),
        ("/icon.svg", True),
        ("/api/bots", True),
        ("/missing.js", True),
        ("/main.js", False),
        ("/styles/theme.css", False),
        ("/fonts/bricolage-grotesque-500.woff2", False),
    ],
)
async def test_only_scripts_styles_and_fonts_go_without_the_policy(lobby, path, has_policy):
    head = (await lobby.get(path)).head
    assert ("Content-Security-Policy" in head, "Referrer-Policy" in head) == (has_policy,) * 2
    assert "X-Content-Type-Options: nosniff" in head


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 101),
        ({"Origin": "http://lobby.test"}, 101),
        ({"Origin": "https://a.tunnel.test", "Host": "A.tunnel.test:443"}, 101),
        ({"Origin": "https://a.tunnel.test", "X-Forwarded-Host": "a.tunnel.test"}, 101),
        ({"Origin": "https://public.test"}, 101),
        ({"Origin": "https://listed.test"}, 101),
        ({"Origin": "http://listed.test"}, 403),
        ({"Origin": "http://lobby.test:81"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
async def test_browsers_from_other_origins_are_refused_unless_listed(lobby, headers, status):
    await lobby.restart(
        public_url="https://public.test/rps", allowed_origins="https://listed.test/"
    )
    tab = lobby.connect(headers=headers)
    await settle()
    assert tab.handshake.status == status


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.2", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.2", "203.0.113.9, 198.51.100.7:4711, 10.0.0.3", "198.51.100.7"),
        ("10.0.0.2", "unknown", "10.0.0.2"),
        ("::ffff:10.0.0.2", "[2001:db8::1]:4711", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(peer, forwarded, address):
    settings = Settings(trusted_proxies="10.0.0.0/8, ::1")
    assert client_address(peer, Headers({"X-Forwarded-For": forwarded}), settings) == address


async def test_each_tab_gets_the_invite_link_by_the_way_it_came(lobby):
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/rps"}
    ann = await lobby.connect(headers=proxied).hello()
    code = await invite(ann)
    assert ann.seen[-1]["link"].startswith("https://lobby.test/rps/?i=")
    assert ann.seen[-1]["link"].endswith(f"#/invite/{code}")
    at_home = await lobby.join(token=ann.token, url="http://localhost:8765/#/lobby")
    assert (at_home.welcome["link"], at_home.welcome["local_only"]) == (
        "http://localhost:8765/",
        True,
    )


async def test_a_qr_code_is_a_square_with_its_finder_in_the_corner(lobby):
    ann = await lobby.join()
    await ann.send("draw_qr", text="😀" * 400)
    rows = (await ann.expect("qr"))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert [row[:8] for row in rows[:3]] == ["11111110", "10000010", "10111010"]


async def test_pipelined_requests_are_answered_in_order(lobby):
    received = bytearray()
    wire = Wire(lobby.gateway.new_connection(), HERE, received.extend)
    wire.feed(b"".join(map(http_request, ("/api/leaderboard", "/nothing", "/healthz"))))
    await settle()
    assert re.findall(rb"HTTP/1.1 (\d+)", received) == [b"200", b"404", b"200"]


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [("gzip;q=0", False), ("br, gzip; q=0.000", False), ("br, GZIP;q=0.5", True), ("br", False)],
)
async def test_gzip_goes_only_to_those_who_want_it(lobby, accepted, zipped):
    reply = await lobby.get("/", {"Accept-Encoding": accepted})
    assert ("Content-Encoding: gzip" in reply.head) == zipped


@pytest.mark.parametrize("rest", [b"/nothing HTTP/1.1", b"/ws HTTP/1.1", b"/ HTTP/1.1\r\nX\0: x"])
async def test_a_refused_head_has_no_body(lobby, rest):
    reply = await lobby.raw(b"HEAD %b\r\n\r\n" % rest)
    assert (reply.status >= 400, reply.body) == (True, b"")


async def test_a_listed_origin_may_read_the_api_with_the_password(lobby):
    await lobby.restart(allowed_origins="https://club.test", password="sesame")
    listed, allowed = {"Origin": "https://club.test"}, "Allow-Origin: https://club.test"
    preflight = await lobby.raw(http_request("/api/bots", listed).replace(b"GET", b"OPTIONS"))
    assert (preflight.status, "Authorization" in preflight.head) == (200, True)
    assert allowed in preflight.head
    assert allowed in (await lobby.get("/api/bots", listed)).head
    assert "Allow-Origin" not in (await lobby.get("/api/bots", {"Origin": "https://x.test"})).head


async def test_a_pipelined_request_is_not_parsed_before_its_turn(lobby):
    wire = Wire(lobby.gateway.new_connection(), HERE, len)
    wire.protocol.data_received(http_request("/healthz") * 100)
    assert (len(wire.protocol._parser.requests), wire.paused) == (0, True)
    wire.abort()
