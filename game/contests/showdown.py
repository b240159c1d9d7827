"""Everyone throws at once, and the best moves stay in; or, to find a loser, the worst."""

from collections import Counter

from ..rules import Move
from .record import ContestRecord, Goal, Throws, places_by

# Only programs that always throw alike get this far.
MAX_ROUNDS = 50
_SILENT_ROUNDS = 2


def count_moves(throws: Throws) -> dict[Move, int]:
    counts = Counter(throws.values())
    return {move: counts[move] for move in Move}


def moves_that_stay(throws: Throws, goal: Goal) -> list[Move | None]:
    """A move scores the players it beats less those who beat it. A miss, None, is the worst."""
    counts = count_moves(throws)
    scores = {
        move: counts[move.counter.counter] - counts[move.counter] for move in Move if counts[move]
    }
    if not scores or (goal == "loser" and None in throws.values()):
        return [None]
    staying = (max if goal == "winner" else min)(scores.values())
    return [move for move, score in scores.items() if score == staying]


def survivors(record: ContestRecord) -> list[str]:
    """Those whom no round has put out, though they may have withdrawn."""
    if not record.rounds:
        return record.entrants
    staying = moves_that_stay(throws := record.rounds[-1], record.rules.goal)
    return [player for player, move in throws.items() if move in staying]


def still_in(record: ContestRecord) -> list[str]:
    return record.present(survivors(record))


def finalists(record: ContestRecord) -> list[str]:
    """Those in line for the goal. To withdraw is to miss, so it is no way out of paying."""
    if record.rules.goal == "loser" and (gone := record.withdrawn.intersection(survivors(record))):
        return sorted(gone)
    return still_in(record)


def is_over(record: ContestRecord) -> bool:
    left, latest = finalists(record), record.rounds[-_SILENT_ROUNDS:]
    silent = sum(not any(throws.values()) for throws in latest) == _SILENT_ROUNDS
    return len(record.present(left)) < 2 or silent or len(record.rounds) >= MAX_ROUNDS


def places(record: ContestRecord) -> dict[str, int]:
    """Lasting longer is better for the goal `winner`, and worse for `loser`."""
    lasted = Counter(player for throws in record.rounds for player in throws)
    lasted.update([*survivors(record), *finalists(record)])
    sign = 1 if record.rules.goal == "winner" else -1
    return places_by({player: (sign * lasted[player],) for player in record.entrants})
