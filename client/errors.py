"""Why a client gives up. Each error's text is one line, safe to print."""

import os
import socket
import ssl

from ..game.protocol.messages import Error
from ..game.text import printable
from .notices import Disconnected, Event


class ClientError(Exception):
    """The base of the client's errors. By itself: a bad address, or an unreadable file."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class UnreachableError(ClientError):
    """No lobby answered at the address."""


class RefusedError(ClientError):
    """The lobby said no. `code` is the protocol's error code, or the reason for a sign-out."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def unreachable(url: str, cause: object) -> UnreachableError:
    return UnreachableError(f"Cannot reach {url}: {_in_words(cause)}.")


def raise_if_failed(event: Event, *requests: str, if_dropped: str) -> None:
    """For a command that waits on those requests. `if_dropped` says what the player can do."""
    if isinstance(event, Error) and event.request in requests:
        raise RefusedError(event.code, event.message)
    if isinstance(event, Disconnected):
        raise UnreachableError(f"The connection was lost. {if_dropped}")


def _in_words(cause: object) -> str:
    match cause:
        case TimeoutError():
            return "it did not answer in time"
        case ConnectionRefusedError():
            return "nothing is listening there"
        case socket.gaierror():
            return "no such host was found"
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({cause.verify_message})"
        case ssl.SSLError():
            return "it does not speak TLS, so try http://"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
        case OSError() if str(cause).startswith("Multiple exceptions"):
            # asyncio's summary when each address of a host, such as localhost, has failed.
            return "nothing is listening there"
        case _:
            return str(cause).rstrip(".") or "it closed the connection"
