"""Reading a known message in which a later server has put a value that this version lacks."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from ..game.rules import Move, Moves
from ..game.scoring import Format

_MOVES = frozenset({*Move, None})


@dataclass(frozen=True, slots=True)
class UnknownFormat:
    """Stands where a message's format is of a kind that this version doesn't know."""

    sent: object

    def __str__(self) -> str:
        return "in a new format"


def are_known(moves: Moves) -> bool:
    return _MOVES.issuperset(moves)


def read_leniently(hint: Any, sent: Any) -> Any:
    """As pydantic would, but a new choice stays as it was sent. Raises ValueError."""
    try:
        return _adapter(hint).validate_python(sent)
    except ValidationError:
        origin, parts = get_origin(hint), get_args(hint)
        if (origin is Literal or hint is Move) and isinstance(sent, str | int):
            return sent
        if hint == Format:
            return UnknownFormat(sent)
        if origin in (Union, UnionType):
            return read_leniently(next(part for part in parts if part is not NoneType), sent)
        if origin in (list, tuple) and isinstance(sent, list):
            items = cast(list[object], sent)
            hints = parts * len(items) if origin is list else parts
            items = [read_leniently(*each) for each in zip(hints, items, strict=True)]
            return items if origin is list else tuple(items)
        if is_dataclass(hint) and isinstance(sent, dict):
            return _read_fields(hint, cast(dict[str, object], sent))
        raise


def _read_fields(kind: Any, sent: dict[str, object]) -> object:
    hints, values = get_type_hints(kind), dict[str, object]()
    for field in fields(kind):
        try:
            values[field.name] = read_leniently(hints[field.name], sent[field.name])
        except (KeyError, ValueError):
            if field.default is MISSING and field.default_factory is MISSING:
                raise ValueError(f"its {field.name} is missing or unreadable") from None
    return kind(**values)


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint)
