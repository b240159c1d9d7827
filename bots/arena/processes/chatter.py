"""What a bot prints beside its moves."""

from collections.abc import Callable

from ....game.text import printable

_MAX_LINE = 1000
_LAST_WORDS = 4096


class Chatter:
    """Gives `say` each line, cut short and made safe to show."""

    def __init__(self, say: Callable[[str], None] | None) -> None:
        self._say = say
        self._unsaid = self._tail = b""

    @property
    def last_words(self) -> str:
        return self._tail.decode(errors="replace")

    def hear(self, data: bytes) -> None:
        """With b"", it ends the last line."""
        self._tail = (self._tail + data)[-_LAST_WORDS:]
        if self._say and (data or self._unsaid):
            *lines, rest = (self._unsaid + (data or b"\n")).split(b"\n")
            self._unsaid = rest[:_MAX_LINE]
            for line in lines:
                text = line[:_MAX_LINE].decode(errors="replace")
                self._say(printable(text.rstrip().expandtabs()))
