"""The operations' SQL, as PostgreSQL takes it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count

from ..statements import HOT, ROWS, Statement, batched

_SPELLINGS = {
    "CROSS JOIN": "JOIN",  # with ON, which tells SQLite the order to join in
    "json_array(": "json_build_array(",
    "json_each(": "json_array_elements_text(",
    "json_group_array(": "json_agg(",
}
_PARAMETER = re.compile(r"\?(\d*)")
_UPSERT_KEY = re.compile(r"ON CONFLICT \((.*?)\) DO UPDATE")

Values = Sequence[object]


@cache
def translated(sql: str) -> str:
    for theirs, ours in _SPELLINGS.items():
        sql = sql.replace(theirs, ours)
    numbers = count(1)
    return _PARAMETER.sub(lambda found: f"${found[1] or next(numbers)}", sql)


def storable(value: object) -> object:
    """PostgreSQL refuses NUL. No stored text has one, so its stand-in matches nothing either."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def script(writes: Iterable[Sequence[Statement]]) -> str:
    """All the statements with their values in place, since only so do they go in one message."""
    statements: list[str] = []
    hot: dict[str, list[Values]] = {}
    for sql, rows in batched(writes):
        if sql.startswith(HOT):
            hot.setdefault(sql, []).extend(rows)
        elif ROWS in sql:
            statements += (_with_rows(sql, layer) for layer in _layers(sql, rows))
        else:
            statements.append(_template(sql).format("", *map(literal, rows[0])))
    statements += (_with_rows(sql, hot[sql]) for sql in sorted(hot))
    return ";".join(statements)


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        # An E string reads the same whatever the server's settings.
        text = value.replace("\\", "\\\\").replace("'", "''").replace("\0", "\ufffd")
        return f"E'{text}'"
    if isinstance(value, int):
        return f"({value})" if value < 0 else str(value)
    if isinstance(value, bytes):
        return f"bytea E'\\\\x{value.hex()}'"
    if isinstance(value, float):
        return f"float8 '{value}'"
    raise TypeError(f"a {type(value).__name__} can't be stored")


@cache
def _template(sql: str) -> str:
    return re.sub(r"\$(\d+)", r"{\1}", translated(sql))


def _with_rows(sql: str, rows: Iterable[Values]) -> str:
    values = "),(".join([",".join(map(literal, row)) for row in rows])
    return translated(sql).replace(ROWS, f"VALUES ({values})")


def _layers(sql: str, rows: list[Values]) -> list[list[Values]]:
    """An upsert may touch a row only once, so a key's second row waits for a second statement."""
    if len(rows) == 1 or not (key := _UPSERT_KEY.search(sql)):
        return [rows]
    width, seen = key[1].count(",") + 1, Counter[Values]()
    layers: dict[int, list[Values]] = {}
    for row in rows:
        seen[own := tuple(row[:width])] += 1
        layers.setdefault(seen[own], []).append(row)
    return [*layers.values()]
