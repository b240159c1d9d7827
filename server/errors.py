"""Failures whose text is meant for a person."""


class StartupError(Exception):
    """The server or an admin command cannot start. The text names the thing and the fix."""


class DatabaseInUseError(StartupError):
    """Another server has this database."""


class RefusedError(Exception):
    """A request that is turned down. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def server_fault() -> RefusedError:
    """What a user is told of an unexpected failure, whose details go to the log."""
    return RefusedError("unavailable", "The server could not do that. Try again.")
