import pytest

from throwdown.client import ClientError
from throwdown.client.address import parse_address, read_party, read_token


@pytest.mark.parametrize(
    ("pasted", "socket_url"),
    [
        ("localhost", "ws://localhost:8765/ws"),
        ("192.168.1.20", "ws://192.168.1.20:8765/ws"),
        ("Attic.local/", "ws://attic.local:8765/ws"),
        ("::1", "ws://[::1]:8765/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("example.com", "wss://example.com/ws"),
        ("example.com/rps", "wss://example.com/rps/ws"),
        ("example.com:9000", "ws://example.com:9000/ws"),
        ("example.com:443", "wss://example.com/ws"),
        ("http://example.com", "ws://example.com/ws"),
        ("HTTPS://Example.com:8443/RPS/", "wss://example.com:8443/RPS/ws"),
        ("ws://host:1/ws", "ws://host:1/ws"),
        ("wss://host/a/b/ws", "wss://host/a/b/ws"),
        ("http://host/rps/index.html?from=chat", "ws://host/rps/ws"),
        (" <http://host/my game/>\r\n", "ws://host/my%20game/ws"),
        ("https://bücher.example/", "wss://xn--bcher-kva.example/ws"),
    ],
)
def test_an_address_is_read_as_people_paste_it(pasted, socket_url):
    assert parse_address(pasted).socket_url == socket_url


@pytest.mark.parametrize(
    ("pasted", "invite", "fight"),
    [
        ("http://host/rps/#/invite/ABCDE12345", "ABCDE12345", None),
        ("host:80/rps#/invite/ABCDE-12345.", "ABCDE-12345", None),
        ("http://host/rps/#/fight/F00", None, "F00"),
        ("http://host/rps/?h=a-b_C.pt-BR#/invite/ABCDE12345", "ABCDE12345", None),
        ("host:80/rps?x=/ws&y=a@b#/fight/F00", None, "F00"),
        ("http://host/rps/api/fights/F00", None, "F00"),
        ("http://host/rps/#/player/P", None, None),
    ],
)
def test_a_link_gives_its_lobby_and_what_it_points_to(pasted, invite, fight):
    address = parse_address(pasted)
    assert (address.url, address.invite, address.fight) == ("http://host/rps/", invite, fight)


@pytest.mark.parametrize(
    "pasted",
    ["", "http://", "ftp://host", "host:port", "host:0", "host:99999", "two words", "a..b", "[::1"],
)
def test_what_is_no_address_is_named_in_the_error(pasted):
    with pytest.raises(ClientError) as error:
        parse_address(pasted)
    assert str(error.value).startswith(f'"{pasted}" is not an address')


def test_a_query_does_not_hide_a_party_or_the_daily_bot():
    assert read_party("http://host/?p=TAG.de#/party/CODE") == "CODE"
    assert parse_address("http://host/?d=TAG.de#/daily").daily
    assert not parse_address("http://host/?d=TAG.de").daily


def test_a_password_in_an_address_is_refused_and_not_repeated():
    with pytest.raises(ClientError) as error:
        parse_address("https://ann:hunter2@example.com/")
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "pasted", [" abc123\n", "<https://host/rps/#/carry/abc123>", "host/#/carry/abc123."]
)
def test_a_token_is_read_alone_or_from_its_sign_in_link(pasted):
    assert read_token(pasted) == "abc123"


def test_a_broken_sign_in_link_is_refused_without_its_token():
    with pytest.raises(ClientError) as error:
        parse_address("ftp://host/#/carry/abc123")
    assert "abc123" not in str(error.value)


def test_one_server_has_one_identity_and_its_neighbours_have_others():
    same = ["localhost", "127.0.0.1:8765", "ws://LOCALHOST:8765/ws", "localhost/#/invite/A"]
    others = ["localhost", "localhost:1", "localhost/rps", "http://a.example", "https://a.example"]
    assert len({parse_address(text).server for text in same}) == 1
    assert len({parse_address(text).server for text in others}) == len(others)
