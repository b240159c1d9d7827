"""`throwdown serve`."""

import signal
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .failure import fail


def _flag(metavar: str, meaning: str, default: object = None) -> Any:
    # Values stay text and default to None, so that Settings alone parses them and has the defaults.
    shown = "" if default is None else f"  [default: {default}]"
    return typer.Option(metavar=metavar, help=meaning + shown, show_default=False)


Text = str | None


def serve(
    context: typer.Context,
    host: Annotated[
        Text, _flag("ADDRESS", "Where to listen; 0.0.0.0 lets your network in.", "127.0.0.1")
    ] = None,
    port: Annotated[Text, _flag("N", "The port for the page and the socket.", 8765)] = None,
    db: Annotated[
        Text,
        _flag(
            "FILE|URL", "The database: a file, or postgresql://...", "lobby.db in your data folder"
        ),
    ] = None,
    broker: Annotated[
        Text, _flag("URL", "NATS, which makes the servers on one PostgreSQL one lobby.")
    ] = None,
    public_url: Annotated[Text, _flag("URL", "The address that invite links use.")] = None,
    password: Annotated[Text, _flag("TEXT", "Make the lobby private.")] = None,
    title: Annotated[Text, _flag("TEXT", "The lobby's name.", "Throwdown")] = None,
    about: Annotated[Text, _flag("FILE", "A few lines of rules to show, as plain text.")] = None,
    refuse_names: Annotated[
        Text, _flag("FILE", "Words that names can't contain, one a line.")
    ] = None,
    languages: Annotated[Text, _flag("FOLDER", "Language files of your own.")] = None,
    bot_after: Annotated[
        Text, _flag("SECONDS", "When the watcher takes an open challenge.", 15)
    ] = None,
    friend_wait: Annotated[
        Text, _flag("SECONDS", "When it takes a direct challenge or an invite.", 300)
    ] = None,
    round_clock: Annotated[Text, _flag("SECONDS", "Time to throw; 0 is no clock.", 30)] = None,
    rate_limit: Annotated[
        Text, _flag("N", "Messages a second per connection; 0 turns all rate limits off.", 50)
    ] = None,
    max_per_address: Annotated[
        Text, _flag("N", "Connections from one address; 0 is no limit.", 200)
    ] = None,
    max_connections: Annotated[
        Text, _flag("N", "Connections in all; 0 is no limit.", 10000)
    ] = None,
    ping_interval: Annotated[Text, _flag("SECONDS", "How often each socket is pinged.", 20)] = None,
    trusted_proxies: Annotated[
        Text, _flag("LIST", "Addresses or networks whose X-Forwarded-For is believed.")
    ] = None,
    allowed_origins: Annotated[Text, _flag("LIST", "Other sites whose pages may connect.")] = None,
    log_format: Annotated[Text, _flag("text|json", "How log lines are written.", "text")] = None,
) -> None:
    """Host a lobby.

    Each flag is also an environment variable: THROWDOWN_BOT_AFTER and so on. Lists take commas.
    """
    # Until the server is up and takes these over, a stop needs nothing but an exit.
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda _signum, _frame: sys.exit(0))

    from ..server.app import open_server
    from ..server.errors import StartupError
    from ..server.ops.process import run
    from ..server.settings import Settings

    try:
        settings = Settings.load(**context.params)
        if settings.broker and isinstance(settings.db, Path):
            fix = "Give --db postgresql://..., or leave out --broker."
            fail(f"--broker needs PostgreSQL, and {settings.db} is a SQLite file. {fix}")
        run(settings, open_server(settings))
    except StartupError as error:
        fail(error)
