"""Everyone plays in every stage: a round robin for a few, and Swiss for more."""

from collections import Counter

from .record import Bout, ContestRecord, places_by
from .swiss import pair_swiss

MAX_ROUND_ROBIN = 8


def is_swiss(record: ContestRecord) -> bool:
    return record.rules.kind == "league" and record.starters > MAX_ROUND_ROBIN


def stage_count(record: ContestRecord) -> int:
    count = record.starters
    return (count - 1).bit_length() + 2 if is_swiss(record) else count - 1 + count % 2


def still_in(record: ContestRecord) -> list[str]:
    return record.present(record.entrants)


def next_stage(record: ContestRecord) -> list[Bout] | None:
    """Once the last one is done. None if the contest is over."""
    if len(record.stages) == stage_count(record) or len(still_in(record)) < 2:
        return None
    ranked = [*places(record)]
    if is_swiss(record):
        byes = Counter(bout.players[0] for bout in record.bouts() if len(bout.players) == 1)
        pairs = pair_swiss(record.present(ranked), _opponents(record), byes)
    else:
        pairs = _next_of_round_robin(record, ranked)
    return [record.bout_of(pair) for pair in pairs]


def points(record: ContestRecord) -> Counter[str]:
    return Counter(bout.winner for bout in record.bouts() if bout.winner)


def places(record: ContestRecord) -> dict[str, int]:
    """By points, then by opponents' points, then by the fights between those who are level."""
    won = points(record)
    merits = {
        player: (won[player], sum(won[each] for each in met))
        for player, met in _opponents(record).items()
    }
    among_equals = Counter(
        bout.winner
        for bout in record.bouts()
        if len(bout.players) == 2 and merits[bout.players[0]] == merits[bout.players[1]]
    )
    return places_by({player: (*merit, among_equals[player]) for player, merit in merits.items()})


def _opponents(record: ContestRecord) -> dict[str, list[str]]:
    met: dict[str, list[str]] = {player: [] for player in record.entrants}
    for bout in record.bouts():
        if bout.done and len(bout.players) == 2:
            left, right = bout.players
            met[left].append(right)
            met[right].append(left)
    return met


def _next_of_round_robin(record: ContestRecord, ranked: list[str]) -> list[tuple[str, ...]]:
    """A stage is a circle folded at one player, so the stages can be played in any order.

    That player has the bye or, in an even field, meets the one who stands outside the circle.
    """
    circle = record.entrants[: stage_count(record)]
    outside = record.entrants[len(circle) :]
    folded_at = {stage[-1].players[0] for stage in record.stages}
    pivot = next(each for each in reversed(ranked) if each in circle and each not in folded_at)
    at, size = circle.index(pivot), len(circle)
    pairs = [(circle[at - step], circle[(at + step) % size]) for step in range(1, size // 2 + 1)]
    return [*pairs, (pivot, *outside)]
