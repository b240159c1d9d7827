"""JSON for a program, and CSV for a spreadsheet."""

import csv
import io
import json
from dataclasses import asdict, replace

from ....game.text import printable, spreadsheet_text
from ..standings import Results

_COLUMNS = ("rank", "name", "source", "mean", "standard_error", "luck", "fault")


def as_json(results: Results) -> str:
    report = asdict(replace(results, plots={}))
    del report["plots"]
    return json.dumps(report)


def as_csv(results: Results) -> str:
    """A row for each entrant, those set aside last, and a column for each opponent."""
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    text = io.StringIO()
    text.write("\ufeff")
    against = {row.name: spreadsheet_text(f"against {row.name}") for row in results.standings}
    writer = csv.DictWriter(text, [*_COLUMNS, *against.values()])
    writer.writeheader()
    for rank, row in enumerate(results.standings, 1):
        error = row.overall.standard_error
        writer.writerow(
            _as_text(name=row.name, source=row.source)
            | {"rank": rank, "mean": round(row.overall.mean, 2), "luck": row.luck}
            | {"standard_error": error and round(error, 2)}
            | {against[name]: round(result.mean, 2) for name, result in row.against.items()}
        )
    for fault in results.faults:
        writer.writerow(_as_text(name=fault.name, source=fault.source, fault=fault.cause))
    return text.getvalue()


def _as_text(**cells: str) -> dict[str, object]:
    return {column: spreadsheet_text(printable(cell)) for column, cell in cells.items()}
