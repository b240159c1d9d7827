import re
from types import SimpleNamespace

import ifaddr
import pytest

from throwdown.server.links import Links
from throwdown.server.net import interfaces
from throwdown.server.net.interfaces import lan_addresses
from throwdown.server.ops.banner import banner as banner_text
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
    monkeypatch.setattr(interfaces, "_routed_address", lambda: None)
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
    assert (
        Links(host, 8765, public_url, in_container, lan_addresses).for_visitor(reached_at) == link
    )


def banner(host, in_container=False):
    settings = Settings(host=host, in_container=in_container)
    return banner_text(settings, Links(host, 8765, None, in_container, lan_addresses))


def test_on_loopback_the_banner_says_how_to_let_friends_in():
    text = banner("127.0.0.1")
    assert HERE in text
    assert "--host 0.0.0.0" in text


def test_on_all_interfaces_it_has_the_lan_address_and_a_qr_code():
    text = banner("0.0.0.0")
    assert LAN in text
    assert "█" in text


def test_with_no_network_it_says_so(adapters):
    del adapters[2:]
    assert "No network address" in banner("0.0.0.0")


def test_a_container_never_offers_its_own_address():
    assert "http" not in banner("0.0.0.0", in_container=True)


@pytest.mark.parametrize(
    ("others", "routed", "offered"),
    [
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}, "10.0.0.5", ["10.0.0.5"]),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.80.1"}, None, ["10.0.0.5"]),
        ({"bridge100": "192.168.64.1"}, "10.0.0.5", ["10.0.0.5"]),
        ({"Ethernet 2": "192.168.7.1"}, "10.0.0.5", ["10.0.0.5", "192.168.7.1"]),
        ({"utun3": "10.8.0.2"}, "10.8.0.2", ["10.0.0.5", "10.8.0.2"]),
    ],
    ids=str,
)
def test_the_default_route_comes_first_and_the_banner_names_the_rest(
    adapters, monkeypatch, others, routed, offered
):
    adapters[:] = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in (others | {"Wi-Fi": "10.0.0.5"}).items()
    ]
    monkeypatch.setattr(interfaces, "_routed_address", lambda: routed)
    assert re.findall(r"http://((?:10|192)[.\d]+)", banner("0.0.0.0")) == offered
