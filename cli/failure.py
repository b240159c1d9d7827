"""How a command gives up."""

from typing import NoReturn

import typer


def fail(cause: object, status: int = 1) -> NoReturn:
    """Exit with one message on standard error."""
    typer.echo(f"throwdown: {cause}", err=True)
    raise typer.Exit(status)
