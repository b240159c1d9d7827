"""The arena's results, for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..bots.arena.reports import wording
from ..bots.arena.standings import NetWins, Results, Standing
from ..game.text import printable

Column = list[Text]  # the heading, then a cell for each standing
_GAP = 2
# With more entrants, a pairing gets one character.
_MOST_WITH_FIGURES = 16


def print_cross_table(results: Results) -> None:
    standings = results.standings
    if not standings:
        return
    console = Console(highlight=False, markup=False, emoji=False)
    plus_minus, about = ("±", "≈") if console.encoding.startswith("utf") else ("+-", "~")

    def text(words: str, style: str = "") -> Text:
        encoded = printable(words).encode(console.encoding, "replace")
        return Text(encoded.decode(console.encoding), style=style)

    def figures(heading: str, column: Sequence[NetWins | None]) -> Column:
        cells = (
            Text(wording.figure(each, plus_minus) if each else "-", _style(results, each))
            for each in column
        )
        return [text(heading), *cells]

    digits = len(str(len(standings)))
    names = [Text()] + [
        Text(f"{about if row.luck else ' '}{rank:{digits}} ") + text(row.name, "bold")
        for rank, row in enumerate(standings, 1)
    ]
    overall = figures("overall", [row.overall if row.against else None for row in standings])
    sources = [Text("source"), *(text(_unsaid_source(row), "dim") for row in standings)]
    ranking = [names, overall, sources] if any(sources[1:]) else [names, overall]
    console.print(wording.basis(results, plus_minus))
    if len(standings) <= _MOST_WITH_FIGURES:
        against = [
            figures(rival.name, [row.against.get(rival.name) for row in standings])
            for rival in standings
        ]
        if any(sources[1:]):
            _print_table(console, ranking, figures=1)
        _print_columns(console, names, against if any(sources[1:]) else [overall, *against])
    else:
        _print_grid(console, results)
        _print_table(console, ranking, figures=1)
    if any(row.luck for row in standings):
        console.print(f"\n{about} {wording.LUCK}")


def _unsaid_source(row: Standing) -> str:
    """Where the name alone would not tell a teacher whose bot it is."""
    path = Path(row.source.partition(".py:")[0])
    told = {path.stem.lower(), path.parent.name.lower()}
    name = row.name.partition(" #")[0].lower()
    return "" if name in told or name.endswith(")") else row.source


def _print_columns(console: Console, names: Column, columns: list[Column]) -> None:
    """Those that don't fit go into further tables, so that no figure is cut short."""
    while columns:
        shown = [names, columns.pop(0)]
        while columns and sum(map(_width, (*shown, columns[0]))) <= console.width:
            shown.append(columns.pop(0))
        _print_table(console, shown, figures=len(shown) - 1)


def _print_table(console: Console, columns: list[Column], figures: int) -> None:
    """The columns of figures follow the first."""
    table = Table(box=None, pad_edge=False)
    for index, column in enumerate(columns):
        if 0 < index <= figures:
            least = max(cell_len(cell.plain) for cell in column[1:])
            table.add_column(column[0], justify="right", overflow="fold", min_width=least)
        else:
            table.add_column(column[0], overflow="fold")
    for row in list(zip(*columns, strict=True))[1:]:
        table.add_row(*row)
    console.print("", table)


def _print_grid(console: Console, results: Results) -> None:
    """Rank against rank, in groups of five."""
    standings = results.standings
    groups = [standings[start : start + 5] for start in range(0, len(standings), 5)]
    heading = "".join(f"{5 * number + 1:<6}" for number in range(len(groups)))
    console.print("\nRank against rank: + won, - lost, . within luck\n")
    console.print(f"     {heading}".rstrip(), style="bold", no_wrap=True)
    for rank, row in enumerate(standings, 1):
        line = Text(f"{rank:3} ")
        for group in groups:
            line.append(" ")
            for rival in group:
                result = row.against.get(rival.name)
                style = _style(results, result)
                line.append({"green": "+", "red": "-", "": "."}.get(style, " "), style)
        console.print(line, no_wrap=True)


def _style(results: Results, result: NetWins | None) -> str:
    if result is None:
        return "dim"
    return ("green" if result.mean > 0 else "red") if results.beyond_luck(result) else ""


def _width(column: Column) -> int:
    return max(cell_len(cell.plain) for cell in column) + _GAP
