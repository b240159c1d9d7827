"""This machine's addresses on the networks that friends may be on."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# Virtual machines, containers and tunnels, as Linux, macOS and Windows name their adapters.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|podman|cni|u?tun|tap|wg|tailscale|zt)"
    r"|virtual|hyper-v|vmware|vpn|wireguard",
    re.IGNORECASE,
)
# Reserved for documentation, so only the default route can lead there.
_NOWHERE = ("192.0.2.1", 9)


def lan_addresses() -> list[str]:
    """The likeliest first. A virtual adapter's counts only if it has the default route."""
    routed = _routed_address()
    ranks = {
        entry.ip: (
            is_virtual,
            entry.ip != routed,
            not entry.ip.startswith("192.168."),
        )
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str) and _is_reachable(IPv4Address(entry.ip))
        if not (is_virtual := bool(_VIRTUAL.search(adapter.nice_name))) or entry.ip == routed
    }
    return sorted(ranks, key=ranks.__getitem__)


def _is_reachable(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


def _routed_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only has the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return probe.getsockname()[0]
    except OSError:
        return None
