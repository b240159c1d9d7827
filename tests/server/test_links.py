from types import SimpleNamespace

import ifaddr
import pytest

from throwdown.server.banner import print_banner
from throwdown.server.links import Links
from throwdown.server.settings import Settings

LAN = "http://192.168.1.20:8765/"
HERE = "http://127.0.0.1:8765/"


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in (address, ("::1", 0, 0))]
        )
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return adapters


@pytest.mark.parametrize(
    ("host", "public_url", "in_container", "reached_at", "link"),
    [
        ("127.0.0.1", None, False, HERE, (HERE, True)),
        ("127.0.0.1", None, False, "https://a.tunnel.test", ("https://a.tunnel.test/", False)),
        ("0.0.0.0", None, False, "http://localhost:8765", (LAN, False)),
        ("0.0.0.0", None, False, "javascript:alert(1)", (LAN, False)),
        ("0.0.0.0", None, False, "http://[v1.a[b]/", (LAN, False)),
        ("::", None, False, None, (LAN, False)),
        ("0.0.0.0", None, False, "http://den.test/a/index.html?b", ("http://den.test/a/", False)),
        ("0.0.0.0", None, True, "http://localhost:9000", ("http://localhost:9000/", True)),
        ("0.0.0.0", "https://x.test/rps/", True, LAN, ("https://x.test/rps/", False)),
    ],
)
def test_a_link_uses_an_address_that_others_can_reach(
    host, public_url, in_container, reached_at, link
):
    assert Links(host, 8765, public_url, in_container).for_visitor(reached_at) == link


def banner(capsys, host, in_container=False):
    settings = Settings(host=host, in_container=in_container)
    print_banner(settings, Links(host, 8765, None, in_container))
    return capsys.readouterr().out


def test_on_loopback_the_banner_says_how_to_let_friends_in(capsys):
    text = banner(capsys, "127.0.0.1")
    assert HERE in text
    assert "--host 0.0.0.0" in text


def test_on_all_interfaces_it_has_the_lan_address_and_a_qr_code(capsys):
    text = banner(capsys, "0.0.0.0")
    assert LAN in text
    assert "█" in text


def test_with_no_network_it_says_so(capsys, adapters):
    del adapters[2:]
    assert "No network address" in banner(capsys, "0.0.0.0")


def test_a_container_never_offers_its_own_address(capsys):
    assert "http" not in banner(capsys, "0.0.0.0", in_container=True)
