"""How news goes up the layers: a part publishes plain values, and doesn't know who listens."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Generic, TypeVar

News = TypeVar("News")


class Signal(Generic[News]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[News], None]] = []

    def listen(self, listener: Callable[[News], None]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def heard_by(self, listener: Callable[[News], None]) -> Generator[None]:
        self.listen(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def publish(self, news: News) -> None:
        for listener in self._listeners:
            listener(news)
