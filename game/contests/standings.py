"""How a contest of any kind stands."""

from . import knockout, league, showdown
from .record import Bout, ContestRecord

_KINDS = {"knockout": knockout, "league": league, "showdown": showdown}


def stage_count(record: ContestRecord) -> int:
    """Of a knockout or a league."""
    return (knockout if record.rules.kind == "knockout" else league).stage_count(record)


def next_stage(record: ContestRecord) -> list[Bout] | None:
    return (knockout if record.rules.kind == "knockout" else league).next_stage(record)


def still_in(record: ContestRecord) -> list[str]:
    return _KINDS[record.rules.kind].still_in(record)


def ranks(record: ContestRecord) -> dict[str, int]:
    """As things stand, best first. They are the places once the contest has been played out."""
    return _KINDS[record.rules.kind].places(record)


def is_played_out(record: ContestRecord) -> bool:
    return record.finished and not record.called_off


def chosen(record: ContestRecord) -> list[str]:
    """Who won or, for the goal `loser`, who pays. Only a league can have several."""
    if not is_played_out(record):
        return []
    if record.rules.kind == "league":
        won = league.points(record)
        return [each for each, place in ranks(record).items() if place == 1 and won[each]]
    left = showdown.finalists(record) if record.rules.kind == "showdown" else still_in(record)
    return left if len(left) == 1 else []
