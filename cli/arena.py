"""`throwdown arena`"""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .failure import fail

if TYPE_CHECKING:
    from ..bots.arena import Standing


def arena(
    entrants: Annotated[
        list[str], typer.Argument(help="Two or more: a bot's name, FILE.py or FILE.py:Class.")
    ],
    rounds: Annotated[int, typer.Option(min=1, max=10_000, help="Rounds in a match.")] = 1000,
    matches: Annotated[int, typer.Option(min=1, help="Matches for each pair.")] = 10,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**32 - 1, help="Repeat a run exactly.", show_default=False),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
) -> None:
    """Play bots against each other, and show each one's net wins a match."""
    import json
    from contextlib import redirect_stdout
    from dataclasses import asdict

    from ..bots.outsider import BrokenBotError
    from ..bots.registry import UnknownBotError
    from .cross_table import print_cross_table

    if len(entrants) < 2:
        fail("the arena needs two or more entrants, as in: throwdown arena my_bot.py watcher", 2)
    try:
        # An outsider's debugging prints must not end up in the results.
        with redirect_stdout(sys.stderr):
            standings = _hold_tournament(entrants, rounds, matches, seed)
    except UnknownBotError as error:
        fail(f"{error}, or give FILE.py", 2)
    except BrokenBotError as error:
        fail(error)
    if as_json:
        settings = {"rounds": rounds, "matches": matches, "seed": seed}
        typer.echo(json.dumps({**settings, "standings": [asdict(row) for row in standings]}))
    else:
        print_cross_table(standings, rounds, matches)


def _hold_tournament(
    specs: list[str], rounds: int, matches: int, seed: int | None
) -> "list[Standing]":
    import asyncio
    import math
    import random
    import signal

    import numpy as np
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..bots.arena import enter, round_robin

    if seed is not None:
        # The generators that outsiders reach for.
        random.seed(seed)
        np.random.seed(seed)
    entrants = enter(specs, seed)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:

        def quit_now(*_: object) -> None:
            # asyncio would wait for an outsider's endless loop, and there is nothing to save.
            bar.stop()
            os._exit(130)

        signal.signal(signal.SIGINT, quit_now)
        task = bar.add_task("Matches", total=math.comb(len(entrants), 2) * matches)
        return asyncio.run(round_robin(entrants, rounds, matches, lambda: bar.advance(task)))
