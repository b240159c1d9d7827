"""The lines that reports are made of, for a screen or for plain output."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from ...game.text import printable


class ReportLine(NamedTuple):
    text: str
    kind: Literal["text", "heading", "note", "own"] = "text"


def heading(title: str) -> tuple[ReportLine, ReportLine]:
    return ReportLine(""), ReportLine(title, "heading")


def table(
    head: Sequence[str], rows: Sequence[Sequence[object]], words: Sequence[int] = (0,)
) -> Iterator[ReportLine]:
    """The columns in `words` line up on the left, and the others on the right."""
    cells = [[printable(cell) for cell in row] for row in (head, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (
            cell + gap if column in words else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        yield ReportLine("  ".join(padded).rstrip(), "note" if row is cells[0] else "text")
