"""How the game's values are written in columns."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from ...game.rules import Move, Seat
from ...game.scoring import FirstTo, Format
from ...game.transcript import FighterInfo

DELETED = "Deleted player"

THROWS = {move[0]: move for move in Move}
# These two have a miss as well.
MOVES: dict[str | None, Move | None] = {None: None, **THROWS}
LETTERS = {move: letter for letter, move in MOVES.items()}

# What `fighter_in` needs from a query on `fights`.
FIGHT_COLUMNS = "fights.*, p0.name AS name0, p0.bot AS bot0, p1.name AS name1, p1.bot AS bot1"
FIGHTER_JOINS = """LEFT JOIN players p0 ON p0.id = fights.player0
                   LEFT JOIN players p1 ON p1.id = fights.player1"""


class Row(Protocol):
    """Its values, by place or by name. A flag is a bool or an int, as the database has it."""

    def __getitem__(self, key: Any, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


def id_list(ids: Iterable[str]) -> str:
    """For `json_each`. What can't be printed is nobody's id, and PostgreSQL might refuse it."""
    return json.dumps([each for each in ids if each.isprintable()])


def gathered(rows: str | None) -> list[Any]:
    """What `json_group_array` made one value of, in order."""
    return sorted(json.loads(rows or "[]"))


def format_columns(format_: Format) -> tuple[int | None, int | None]:
    return (format_.first_to, None) if isinstance(format_, FirstTo) else (None, format_.rounds)


def player_info(id_: str, name: str | None, bot: int | None) -> FighterInfo:
    """A player as a left join finds them, or doesn't."""
    return FighterInfo(name, bool(bot), id_) if name else FighterInfo(DELETED, bot=False)


def fighter_in(fight: Row, seat: Seat) -> FighterInfo:
    if seat and fight["bot"]:
        return FighterInfo(fight["bot"], bot=True)
    return player_info(fight[f"player{seat}"], fight[f"name{seat}"], fight[f"bot{seat}"])


def occasion_in(fight: Row) -> tuple[bool, str | None, bool, bool]:
    """Its `hand`, `daily`, `rung` and `casual`."""
    return bool(fight["hand"]), fight["daily"], bool(fight["rung"]), bool(fight["casual"])
