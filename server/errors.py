"""Failures whose text is meant for a person."""

from ..game.protocol.messages import Error
from ..game.sentences import say


class StartupError(Exception):
    """The server or an admin command cannot start. The text names the thing and the fix."""


class DatabaseInUseError(StartupError):
    """Another server has this database."""


class ServiceAwayError(StartupError):
    """The database or the broker does not answer just now. A later try may work."""


class RefusalError(Exception):
    """A request that is turned down.

    `cause` is the key of its sentence under "refusal.". Up to its first dot, it is the error code.
    """

    def __init__(self, cause: str, /, **args: str | int) -> None:
        self.code = cause.partition(".")[0]
        self.sentence = say(f"refusal.{cause}", **args)
        super().__init__(self.sentence)

    def as_message(self, request: str | None = None) -> Error:
        sentence = self.sentence
        return Error(self.code, sentence, request, key=sentence.key, args=sentence.args)
