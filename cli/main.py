"""The `throwdown` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from typing import Annotated

import typer
from typer.core import TyperGroup
from typer.main import get_command

from . import admin, arena, bots, connect, play, serve, verify

app = typer.Typer(
    help="Real-time rock-paper-scissors: host a lobby, fight friends and bots, check a fight.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(bots.bots)
app.command()(arena.arena)
app.command()(connect.connect)
app.command()(verify.verify)
app.add_typer(admin.app, name="admin")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"throwdown {version('throwdown')}")
        raise typer.Exit


@app.callback()
def options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Show the version and exit."),
    ] = False,
) -> None:
    pass


def main() -> None:
    # The bots' matrices are tiny: more BLAS threads would only spin. Set before numpy loads.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    # Straight to the subcommand: passing through a group loads pydantic, and doubles `--help`.
    command, words, arguments = get_command(app), ["throwdown"], sys.argv[1:]
    while isinstance(command, TyperGroup) and arguments and arguments[0] in command.commands:
        words.append(arguments.pop(0))
        command = command.commands[words[-1]]
    command.main(arguments, prog_name=" ".join(words), help_option_names=["-h", "--help"])
