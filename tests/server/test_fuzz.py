"""Whatever is sent, the answer is a clear error or an ordinary reply, and nothing is logged."""

import json
import tempfile
from dataclasses import fields
from pathlib import Path
from typing import get_args
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.players import invite, start_fight
from support.virtual import UPGRADE, VirtualLobby, run_on_virtual_time, settle
from throwdown.game.protocol.requests import Request

fuzz = settings(max_examples=40, suppress_health_check=list(HealthCheck))

# The capitals are swapped for the real ids, so that requests get past the first lookup.
words = st.sampled_from(["FIGHT", "CODE", "PLAYER", "TOKEN", "Bob", "dice", "rock", "gg", ""])
scalars = st.none() | st.booleans() | st.integers(-1, 3) | st.integers() | st.floats() | st.text()
values = words | words | st.recursive(scalars, lambda inner: st.lists(inner, max_size=2))
requests = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just(fields(kind)[-1].default)},
        optional={field.name: values for field in fields(kind)[:-1]},
    )
    for kind in get_args(Request)
)
frames = st.one_of(requests.map(json.dumps), values.map(json.dumps), st.text(), st.binary())

segments = (
    words | st.sampled_from(["fights", "players", "invites", "tells", ".."]) | st.text().map(quote)
)
paths = st.sampled_from(["/ws", "/metrics", "/", "*"]) | st.builds(
    lambda parts, query: f"/api/{'/'.join(parts)}?before={query}",
    st.lists(segments, max_size=3),
    segments,
)
header_names = st.sampled_from(
    [*UPGRADE, "Host", "Origin", "Authorization", "Throwdown-Token", "Content-Length"]
    + [f"X-Forwarded-{part}" for part in ("For", "Host", "Proto", "Prefix")]
)
header_values = (
    words
    | st.sampled_from(["http://[", "[v1.a[b]", "[::1]:x", "a:b:c", "http://a:99999"])
    | st.text()
)
heads = st.builds(
    lambda path, upgrade, headers: (
        f"GET {path} HTTP/1.1\r\n"
        + "".join(f"{name}: {value}\r\n" for name, value in [*headers, *upgrade.items()])
    ),
    paths,
    st.sampled_from([{}, UPGRADE]),
    st.lists(st.tuples(header_names, header_values), max_size=4),
)


def in_a_busy_lobby(scenario):
    async def run(folder):
        lobby = await VirtualLobby(folder).start(rate_limit=0, trusted_proxies="192.0.2.1")
        ann, bob = await lobby.pair()
        ids = {"FIGHT": await start_fight(ann, bob), "CODE": await invite(bob)}
        ids |= {"PLAYER": ann.id, "TOKEN": ann.token}

        def fill_in(text):
            for placeholder, real in ids.items() if isinstance(text, str) else ():
                text = text.replace(placeholder, real)
            return text

        try:
            await scenario(lobby, ann, fill_in)
            await lobby.join()
        finally:
            await lobby.stop()

    with tempfile.TemporaryDirectory() as folder:
        run_on_virtual_time(run(Path(folder)))


@fuzz
@given(st.lists(frames, min_size=10, max_size=40))
def test_no_message_breaks_the_server(caplog, frames):
    async def scenario(lobby, ann, fill_in):
        tabs = (ann, await lobby.join(), lobby.connect())
        for frame in frames:
            for tab in tabs:
                await tab.send_frame(fill_in(frame))
            await settle()
        errors = [message for tab in tabs for message in tab.seen if message["type"] == "error"]
        assert all(error["message"] and error["code"] != "unavailable" for error in errors)

    in_a_busy_lobby(scenario)
    assert caplog.records == []


@fuzz
@given(st.lists(heads | st.binary().map(b"?".__add__), min_size=5, max_size=20))
def test_no_http_request_breaks_the_server(caplog, heads):
    async def scenario(lobby, _, fill_in):
        for head in map(fill_in, heads):
            reply = await lobby.raw(
                (head.encode() if isinstance(head, str) else head) + b"\r\n\r\n"
            )
            assert reply.status in (101, 200) or (reply.status < 500 and reply.json["message"])

    in_a_busy_lobby(scenario)
    assert caplog.records == []


@fuzz
@given(st.binary(min_size=2))
def test_no_bytes_on_an_open_socket_break_the_server(caplog, noise):
    async def scenario(lobby, ann, _):
        ann.wire.feed(noise)
        await settle()

    in_a_busy_lobby(scenario)
    assert caplog.records == []


@pytest.mark.parametrize("odd", ["a\0b", "\0", "\ud800", "'\\?$1{0}", 10**30, -(2**63) - 1])
async def test_what_a_database_might_refuse_is_refused_before_it(lobby, odd):
    """In each field of each request, and in each route. An error in the log fails it."""
    await lobby.restart(rate_limit=0)
    ann = await lobby.join()
    for kind in get_args(Request):
        *named, type_ = fields(kind)
        for field in named:
            await ann.send(type_.default, **{field.name: odd})
            await ann.send("ping")
            await ann.expect("pong")
    text = quote(str(odd), errors="surrogatepass")
    routes = ("fights/{}", "players/{}", "players/{}/fights", "invites/{}", "parties/{}")
    for route in (*routes, "contests/{}", f"players/{ann.id}/fights?before={{}}"):
        assert (await lobby.get(f"/api/{route.format(text)}")).status in (400, 404)
    assert "unavailable" not in [message.get("code") for message in ann.seen]
