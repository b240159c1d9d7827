"""The players who are connected, and how to reach them."""

from collections.abc import Iterator, Sequence

from ...game.protocol.messages import Message
from ..store.players import PlayerRow
from ..wire import Connection, encode


class OnlinePlayers:
    def __init__(self) -> None:
        self._rows: dict[str, PlayerRow] = {}
        self._connections: dict[str, tuple[Connection, ...]] = {}
        self._by_name: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, player: str) -> bool:
        return player in self._rows

    def __getitem__(self, player: str) -> PlayerRow:
        return self._rows[player]

    def get(self, player: str) -> PlayerRow | None:
        return self._rows.get(player)

    def named(self, key: str) -> PlayerRow | None:
        return self._rows.get(self._by_name.get(key, ""))

    def newest_first(self) -> Iterator[PlayerRow]:
        return reversed(self._rows.values())

    def connections(self, player: str) -> Sequence[Connection]:
        return self._connections.get(player, ())

    def address_of(self, player: str) -> str:
        """Of their latest connection, or empty if they have none."""
        return next((each.address for each in reversed(self.connections(player))), "")

    def is_looking(self, player: str) -> bool:
        """Whether they have a connection that has not said that it is away."""
        return not all(each.away for each in self.connections(player))

    def tell(self, player: str, message: Message) -> None:
        data = encode(message)
        for connection in self.connections(player):
            connection.send(data)

    def add(self, row: PlayerRow, connection: Connection) -> None:
        self._connections[row.id] = (*self.connections(row.id), connection)
        self.update(row)

    def remove(self, player: str, connection: Connection) -> None:
        if others := tuple(each for each in self._connections[player] if each is not connection):
            self._connections[player] = others
        else:
            self._drop_name(player)
            del self._connections[player], self._rows[player]

    def update(self, row: PlayerRow) -> None:
        if row.id in self._connections:
            self._drop_name(row.id)
            self._rows[row.id], self._by_name[row.name.key] = row, row.id

    def _drop_name(self, player: str) -> None:
        if (row := self.get(player)) and self._by_name.get(row.name.key) == player:
            del self._by_name[row.name.key]
