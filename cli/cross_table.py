"""The arena's results, for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..bots.arena import NetWins, Standing

Column = list[Text]  # the heading, then a cell for each standing
_GAP = 2


def print_cross_table(standings: Sequence[Standing], rounds: int, matches: int) -> None:
    """Columns that don't fit go into further tables, so that no figure is cut short."""
    console = Console(highlight=False)
    sign = "±" if console.encoding.startswith("utf") else "+-"

    def column(heading: str, results: Sequence[NetWins | None]) -> Column:
        return [Text(heading), *(_cell(result, sign) for result in results)]

    names = [Text(), *(Text(row.name, style="bold") for row in standings)]
    columns = [column("overall", [row.overall for row in standings])]
    columns += [
        column(rival.name, [row.against.get(rival.name) for row in standings])
        for rival in standings
    ]
    basis = f"mean of {matches} matches {sign} standard error" if matches > 1 else "one match"
    console.print(f"Each row's net wins in {rounds:,} round{'s' * (rounds > 1)}, {basis}")
    while columns:
        shown = [names, columns.pop(0)]
        while columns and sum(map(_width, (*shown, columns[0]))) <= console.width:
            shown.append(columns.pop(0))
        table = Table(box=None, pad_edge=False)
        for heading, *_ in shown:
            table.add_column(heading, justify="right" if heading else "left", overflow="fold")
        for row in list(zip(*shown, strict=True))[1:]:
            table.add_row(*row)
        console.print("", table)


def _cell(result: NetWins | None, sign: str) -> Text:
    """Coloured where the lead is more than two standard errors."""
    if result is None:
        return Text("-", style="dim")
    if result.standard_error is None:
        return Text(f"{result.mean:+.1f}")
    clear = abs(result.mean) > 2 * result.standard_error
    style = ("green" if result.mean > 0 else "red") if clear else ""
    return Text(f"{result.mean:+.1f} {sign} {result.standard_error:.1f}", style=style)


def _width(column: Column) -> int:
    return max(cell_len(cell.plain) for cell in column) + _GAP
