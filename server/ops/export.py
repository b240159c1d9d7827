"""Results as CSV for a spreadsheet or JSON for a program, a line at a time."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from ...game.text import spreadsheet_text
from ..store.admin import Result
from ..store.rows import format_columns

COLUMNS = (
    *("fight", "started_at", "ended_at", "first_to", "rounds"),
    *("id0", "name0", "bot0", "score0", "id1", "name1", "bot1", "score1"),
    *("winner", "reason", "stopped"),
)


def csv_lines(results: Iterable[Result]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff" + _csv_line(COLUMNS)
    for row in map(_row, results):
        for name in ("name0", "name1"):
            row[name] = spreadsheet_text(str(row[name]))
        yield _csv_line(row.values())


def json_lines(results: Iterable[Result]) -> Iterator[str]:
    yield "["
    for index, row in enumerate(map(_row, results)):
        yield (",\n" if index else "\n") + json.dumps(row)
    yield "\n]\n"


def _row(result: Result) -> dict[str, object]:
    times = (datetime.fromtimestamp(at, UTC) for at in (result.started_at, result.ended_at))
    values: list[object] = [result.fight, *(f"{at:%Y-%m-%dT%H:%M:%SZ}" for at in times)]
    values += format_columns(result.format)
    for fighter, score in zip(result.fighters, result.score, strict=True):
        values += (fighter.id, fighter.name, fighter.bot, score)
    values += (result.winner, result.reason, result.stopped)
    return dict(zip(COLUMNS, values, strict=True))


def _csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(values)
    return line.getvalue()
