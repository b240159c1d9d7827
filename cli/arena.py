"""`throwdown arena`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .bot_options import DEFAULT_MEMORY, Memory, MoveClock, StopSignals, chosen_limits
from .failure import fail
from .player_options import warn

if TYPE_CHECKING:
    from ..bots.arena.entrant import Entrant, Fault
    from ..bots.arena.round_robin import Terms
    from ..bots.arena.standings import Results


def arena(
    entrants: Annotated[
        list[str],
        typer.Argument(
            help="Two or more: a bot's name, FILE.py, FILE.py:Class, FILE.js, run:COMMAND, "
            "or a folder with a file or a sub-folder for each."
        ),
    ],
    rounds: Annotated[int, typer.Option(min=1, max=10_000, help="Rounds in a match.")] = 1000,
    matches: Annotated[int, typer.Option(min=1, help="Matches for each pair.")] = 10,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**32 - 1, help="Repeat a run exactly.", show_default=False),
    ] = None,
    move_clock: MoveClock = 10,
    memory: Memory = DEFAULT_MEMORY,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Matches at once. The default is one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the standings for a spreadsheet.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with tables and plots.")
    ] = None,
) -> None:
    """Play bots against each other, and show each one's net wins a match.

    A bot that breaks is set aside, and the status is then 1. Ctrl-C shows the standings so far.
    """
    from ..bots.arena.reports import data, page
    from ..bots.arena.round_robin import Terms
    from ..game.text import printable
    from .cross_table import print_cross_table

    terms = Terms(rounds, matches, seed, chosen_limits(move_clock, memory))
    wanted = ((csv, data.as_csv), (html, page.as_html))
    reports = [(file, render) for file, render in wanted if file]
    for file, _ in reports:
        _check_writable(file)
    results, status = _hold(_entries(entrants), terms, jobs)
    if results.complete and not results.faults and len(results.standings) < 2:
        fail("the arena needs two or more entrants, as in: throwdown arena my_bot.py watcher", 2)
    for file, render in reports:
        try:
            file.write_text(render(results), "utf-8", "replace", newline="")
        except OSError as error:
            warn(f"cannot write {file}: {error.strerror}")
            status = status or 1
    if as_json:
        typer.echo(data.as_json(results))
    else:
        print_cross_table(results)
    for fault in results.faults:
        warn(printable(f"set aside: {fault.cause}"))
    raise typer.Exit(status or int(bool(results.faults)))


def _check_writable(file: Path) -> None:
    """Before the matches, which may take a while."""
    if file.suffix.lower() in (".py", ".js"):  # as in `--csv *.py`
        fail(f"will not write a report over {file}: --csv and --html each take a file's name", 2)
    try:
        existed = file.exists()
        file.open("a").close()
        if not existed:
            file.unlink()
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}", 2)


def _entries(specs: list[str]) -> "list[Entrant | Fault]":
    from ..bots.arena.entries import enter
    from ..bots.registry import UnknownBotError
    from ..game.text import printable

    try:
        found = list(enter(specs))
    except UnknownBotError as error:
        fail(f"{error}, or give FILE.py, FILE.js, run:COMMAND or a folder", 2)
    if left_out := [str(entry) for entry in found if isinstance(entry, Path)]:
        warn(printable(f"left out, as not .py, .js or run:COMMAND: {', '.join(left_out)}"))
    return [entry for entry in found if not isinstance(entry, Path)]


def _hold(
    entries: "list[Entrant | Fault]", terms: "Terms", jobs: int | None
) -> "tuple[Results, int]":
    """With the status to leave with, if it was cut short."""
    import asyncio

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..bots.arena.round_robin import RoundRobin
    from ..bots.arena.workers import WorkerLostError, hire

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    task = bar.add_task("Matches", total=None)
    round_robin = RoundRobin(
        entries, terms, lambda played, total: bar.update(task, completed=played, total=total)
    )

    stop = StopSignals()

    async def run() -> None:
        stop.cancel_this_task()
        await round_robin.run(hire(jobs, lambda line: print(line, file=sys.stderr)))

    status = 0
    try:
        with bar:
            asyncio.run(run())
    except asyncio.CancelledError:
        status = stop.status
    except (WorkerLostError, OSError) as error:
        warn(f"stopped early: {error}")
        status = 1
    return round_robin.results(), status
