"""Single elimination."""

from itertools import islice

from .record import Bout, ContestRecord, places_by


def stage_count(record: ContestRecord) -> int:
    return (record.starters - 1).bit_length()


def still_in(record: ContestRecord) -> list[str]:
    if not record.stages:
        return record.present(record.entrants)
    last = record.stages[-1]
    return record.present(
        [each for bout in last for each in bout.players if not bout.done or each == bout.winner]
    )


def next_stage(record: ContestRecord) -> list[Bout] | None:
    """Once the last one is done. None if the contest is over."""
    if len(still_in(record)) < 2:
        return None
    if not record.stages:
        return _first_stage(record)
    winners = [bout.winner for bout in record.stages[-1]]
    pairs = zip(winners[::2], winners[1::2], strict=True)
    return [record.bout_of([*filter(None, pair)]) for pair in pairs]


def places(record: ContestRecord) -> dict[str, int]:
    """By the stage in which each went out. A bye alone takes nobody past those who fought."""
    reached = dict.fromkeys(record.entrants, 0)
    for number, stage in enumerate(record.stages):
        for bout in stage:
            if len(bout.players) == 2:
                reached |= {each: number + (each == bout.winner) for each in bout.players}
    left = {*still_in(record)}
    return places_by({each: (1, 0) if each in left else (0, at) for each, at in reached.items()})


def _first_stage(record: ContestRecord) -> list[Bout]:
    slots = 2 ** (stage_count(record) - 1)
    fights, drawn = record.starters - slots, iter(record.entrants)
    # The fights are spread evenly among the byes, so that no half of the bracket is easier.
    sizes = (1 + (slot + 1) * fights // slots - slot * fights // slots for slot in range(slots))
    return [record.bout_of([*islice(drawn, size)]) for size in sizes]
