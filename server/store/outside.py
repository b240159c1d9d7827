"""What the host's commands need of a database, whichever it is. All raise StartupError."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from .rows import Row

BATCH_ROWS = 5000


class Table(NamedTuple):
    name: str
    columns: Sequence[str]


class Snapshot(NamedTuple):
    """A lobby at one moment, in today's format. `served` is whether a server was using it."""

    batches: Callable[[Table], Iterable[Sequence[Row]]]
    served: bool


Load = Callable[[Table, Sequence[Row]], None]


class AdminConnection(Protocol):
    def has_format(self, number: int) -> bool:
        """Whether it has what SQLite's migration of that number brought."""
        ...

    def read(self, sql: str, *parameters: object) -> Sequence[Row]: ...

    def change(self, sql: str, *parameters: object) -> int:
        """Returns the number of rows that it changed."""
        ...

    def transaction(self) -> AbstractContextManager[None]: ...


class Place(Protocol):
    """A database, from outside a server that may be running."""

    def open(self) -> AbstractContextManager[AdminConnection]: ...

    def snapshot(self) -> AbstractContextManager[Snapshot]: ...

    def filling(self, tables: Sequence[Table]) -> AbstractContextManager[Load]:
        """A new lobby, with not even a secret. It appears only if the block ends well."""
        ...


def refusal_to_replace(database: object) -> str:
    return f"{database} already has a lobby's data, and is unchanged. Name a new database."
