"""The connections that are not a player's socket, or not yet, and how many there is room for."""

from asyncio import Transport
from collections import Counter
from collections.abc import Callable

from websockets.datastructures import Headers

from ..settings import Settings
from .caller import client_address, is_trusted_proxy

# A restart can bring a whole lobby at once.
MAX_PLACES = 12_000
# A browser opens this many connections to fetch the page.
PLACES_FOR_EACH_SOCKET = 6
_BYTES_A_PLACE = 2048


class Porch:
    """A connection takes one place, and more while it has unhandled bytes.

    An honest request is over in moments, so the oldest make room: those of an address that is over
    its share, or else those of the address that has most.
    """

    def __init__(self, settings: Settings, spare_files: Callable[[], float]) -> None:
        self._settings = settings
        self._spare_files = spare_files
        self._addresses: dict[Transport, str] = {}
        self._by_address: dict[str, dict[Transport, int]] = {}
        self._places = Counter[str]()
        self._places_in_all = 0

    def enter(self, transport: Transport, peer: str) -> None:
        # A proxy's connections are everyone's. They share the empty address, which has no share.
        is_proxy = is_trusted_proxy(peer, self._settings)
        address = "" if is_proxy else client_address(peer, Headers(), self._settings)
        self._addresses[transport] = address
        self._by_address.setdefault(address, {})[transport] = 0
        self.weigh(transport, 0)

    def weigh(self, transport: Transport, bytes_held: int) -> None:
        if (address := self._addresses.get(transport)) is None:
            return
        self._set_places(address, transport, 1 + bytes_held // _BYTES_A_PLACE)
        share = PLACES_FOR_EACH_SOCKET * self._settings.max_per_address if address else 0
        # With a small share, there is still room for one request of the greatest size.
        while share and self._places[address] > max(share, 64):
            self._drop_oldest(address)
        while self._places and self._places_in_all > min(MAX_PLACES, self._spare_files()):
            self._drop_oldest(max(self._places, key=self._places.__getitem__))

    def leave(self, transport: Transport) -> None:
        if (address := self._addresses.pop(transport, None)) is not None:
            self._set_places(address, transport, 0)
            del self._by_address[address][transport]
            if not self._by_address[address]:
                del self._by_address[address], self._places[address]

    def drop_all(self) -> None:
        for transport in [*self._addresses]:
            transport.abort()

    def _set_places(self, address: str, transport: Transport, places: int) -> None:
        change = places - self._by_address[address][transport]
        self._by_address[address][transport] = places
        self._places[address] += change
        self._places_in_all += change

    def _drop_oldest(self, address: str) -> None:
        self.leave(oldest := next(iter(self._by_address[address])))
        oldest.abort()
