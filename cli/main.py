"""The `throwdown` command. Each subcommand imports what it needs only when it runs."""

import os
from typing import Annotated

import typer

from . import admin, arena, bots, connect, play, serve, verify

app = typer.Typer(
    help="Real-time rock-paper-scissors: host a lobby, fight friends and bots, check a fight.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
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
    app(prog_name="throwdown")
