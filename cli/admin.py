"""`throwdown admin`."""

import math
import os
import sys
import time
from collections.abc import Generator, Iterable
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .failure import fail

if TYPE_CHECKING:
    from ..server.addresses import PostgresUrl
    from ..server.store.admin import AccountSummary, AdminStore, ReportedName

app = typer.Typer(
    help="Look after a lobby's players and data. All but restore work while the server runs.",
    no_args_is_help=True,
)

Db = Annotated[
    str | None,
    typer.Option(
        metavar="FILE|URL", help="The database.  [default: THROWDOWN_DB, or as for serve]"
    ),
]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A name or an id.")]


@app.command("list")
def list_players(db: Db = None) -> None:
    """List the players, those seen last first."""
    with _store(db) as store:
        accounts = store.accounts()
    _say(f"{'ID':20}  {'SEEN':10}  FIGHTS  RATING  {'STATUS':10}  NAME", *map(_line, accounts))


@app.command()
def reports(db: Db = None) -> None:
    """List the names that players have reported."""
    with _store(db) as store:
        names = store.reported_names()
    head = f"{'ID':20}  {'LATEST':10}  REPORTS  {'STATUS':7}  NAME"
    _say(head if names else "No name has been reported.", *map(_report_line, names))


@app.command()
def rename(
    player: Player,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")],
    db: Db = None,
) -> None:
    """Change a player's name."""
    from ..server.ops import admin

    with _store(db) as store:
        old, new = admin.rename(store, player, name)
    _say(f"{old} is now called {new}.")


@app.command()
def ban(player: Player, db: Db = None) -> None:
    """Sign a player out, resign their fight, and keep them out."""
    from ..server.ops import admin

    with _store(db) as store:
        _say(f"{admin.set_banned(store, player, True)} is banned.")


@app.command()
def unban(player: Player, db: Db = None) -> None:
    """Let a banned player back in."""
    from ..server.ops import admin

    with _store(db) as store:
        _say(f"{admin.set_banned(store, player, False)} may play again.")


@app.command()
def new_token(player: Player, db: Db = None) -> None:
    """Print a new token for a player. Their old one stops working."""
    from ..game.text import printable
    from ..server.ops import admin
    from ..server.settings import Settings

    with _store(db) as store:
        lobby = Settings.load(db=db).public_url or "https://YOUR-LOBBY/"
        name, token = admin.replace_token(store, player)
    typer.echo(f"Give this to {printable(name)} alone. It is shown only once.", err=True)
    typer.echo(f"As a sign-in link: {lobby}#/carry/{token}", err=True)
    _say(token)


@app.command()
def backup(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")
    ],
    db: Db = None,
) -> None:
    """Copy the whole database, as it is at one moment, to one SQLite file."""
    from ..server.store.copying import save_backup, stream_backup

    _require_file(file)
    with _database(db) as database:
        if file != "-":
            save_backup(database, Path(file))
            _say(f"Backed up {database} to {file}.")
        elif sys.stdout.isatty():
            fail("A backup is not for a terminal. Add `> FILE`, and give `docker compose exec` -T.")
        else:
            with closing(stream_backup(database)) as chunks:
                _write(chunks)


@app.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, or - for standard input.")],
    db: Db = None,
) -> None:
    """Put a backup in the database's place, keeping what was there. Stop the server first.

    A PostgreSQL database must have no data yet.
    """
    from ..server.store.copying import restore_backup
    from ..server.store.sqlite.backups import check_whole

    _require_file(file)
    name = "Standard input" if file == "-" else file
    with _database(db) as database:
        check_whole(Path(file))
        try:
            with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
                kept = restore_backup(database, source, name)
        except OSError as error:
            fail(f"Can't read {name}: {error.strerror}.")
    _say(f"Restored {database}." + (f" What was there is kept as {kept}." if kept else ""))


@app.command()
def copy(
    to: Annotated[
        str, typer.Option(metavar="URL_OR_FILE", help="A database that has no data yet.")
    ],
    db: Db = None,
) -> None:
    """Copy the whole lobby to PostgreSQL, or back to a file. Stop the server first."""
    from ..server.addresses import parse_database
    from ..server.store.copying import copy_lobby

    try:
        target = parse_database(to)
    except ValueError as error:
        fail(f"--to can't be used. {error}.")
    with _database(db) as database:
        was_served = copy_lobby(database, target)
    _say(f"Copied {database} to {target}.")
    if was_served:
        late = "What was played since the copy began is not in it."
        typer.echo(f"A server is still using the source. {late}", err=True)


@app.command()
def prune(
    older_than: Annotated[
        float, typer.Option(metavar="DAYS", help="How long ago a fight must have ended.")
    ],
    db: Db = None,
) -> None:
    """Delete old fights' rounds. Results, records and ratings stay."""
    if not 0 <= older_than < math.inf:
        fail(f"--older-than can't be {older_than:g}. Give a number of days, 0 or more.")
    with _store(db) as store:
        fights, rounds = store.prune(older_than)
    _say(f"Fights pruned: {fights:,}. Rounds deleted: {rounds:,}. Every result is kept.")


@app.command()
def export(
    format_: Annotated[Literal["csv", "json"], typer.Option("--format")] = "csv",
    db: Db = None,
) -> None:
    """Write every finished fight's result to standard output."""
    from ..server.ops.export import csv_lines, json_lines

    with _store(db) as store:
        lines = (csv_lines if format_ == "csv" else json_lines)(store.results())
        _write(line.encode() for line in lines)


def _require_file(file: str) -> None:
    from ..server.addresses import is_meant_as_url

    if is_meant_as_url(file):
        fail("FILE can't be a URL. Name the database with --db, or use `throwdown admin copy`.")


@contextmanager
def _database(db: str | None) -> Generator["Path | PostgresUrl"]:
    """The one that `serve` would use. A refusal inside the block ends the command."""
    from ..game.text import printable
    from ..server.errors import RefusalError, StartupError
    from ..server.settings import Settings

    if not (sys.stdin and sys.stdout):
        fail("Standard input or output is closed. Redirect it to /dev/null instead.")
    try:
        yield Settings.load(db=db).db
    except (StartupError, RefusalError) as error:
        fail(printable(error))


@contextmanager
def _store(db: str | None) -> Generator["AdminStore"]:
    from ..server.store.admin import AdminStore

    with _database(db) as database:
        yield AdminStore(database)


def _line(account: "AccountSummary") -> str:
    seen = _day(account.seen_at)
    status = ",".join(["banned"] * account.banned + ["bot"] * account.bot) or "-"
    rating = "-" if account.rating is None else account.rating
    # The name is last, so that no width or direction of writing can disturb the columns.
    return f"{account.id:20}  {seen}  {account.fights:6}  {rating:>6}  {status:10}  {account.name}"


def _report_line(report: "ReportedName") -> str:
    status = "banned" if report.banned else "renamed" if report.renamed else "-"
    return (
        f"{report.id:20}  {_day(report.last_at)}  {report.reporters:7}  {status:7}  {report.name}"
    )


def _day(at: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(at))


def _say(*lines: str) -> None:
    from ..game.text import printable

    _write(f"{printable(line)}\n".encode(sys.stdout.encoding, "replace") for line in lines)


def _write(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # typer ends quietly
    except OSError as error:
        # Or Python would try again on its way out, and complain at length.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        fail(f"Can't write the output: {error.strerror}.")
