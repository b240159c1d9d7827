"""What the bots' benchmarks share. Import it before numpy."""

import csv
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from throwdown.bots.base import gain
from throwdown.game import Exchange, Fighter, Move

_LETTERS = {"R": Move.ROCK, "P": Move.PAPER, "S": Move.SCISSORS}


class People(NamedTuple):
    """Each person's rounds, from their opponent's side."""

    for_training: list[list[Exchange]]
    held_out: list[list[Exchange]]


def read_people(path: str) -> People:
    """A CSV of `game,round,human,bot`. Even games train the champion; odd ones only score it."""
    games: defaultdict[int, list[Exchange]] = defaultdict(list)
    try:
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                if row["human"] and row["bot"]:
                    exchange = Exchange(_LETTERS[row["bot"]], _LETTERS[row["human"]])
                    games[int(row["game"])].append(exchange)
    except (OSError, KeyError, ValueError) as error:
        raise SystemExit(f"cannot read {path} as game,round,human,bot: {error!r}") from error
    people = People(*([games[n] for n in games if n % 2 == parity] for parity in (0, 1)))
    if not all(people):
        raise SystemExit(f"{path} needs even games to train on, and odd games to score")
    return people


async def play(fighter: Fighter, opponent: Fighter, rounds: int = 1000) -> list[Exchange]:
    """A match from `fighter`'s side, without the seals and tasks of a real fight."""
    history: list[Exchange] = []
    mirrored: list[Exchange] = []
    for _ in range(rounds):
        mine, theirs = await fighter.choose_move(history), await opponent.choose_move(mirrored)
        history.append(Exchange(mine, theirs))
        mirrored.append(Exchange(theirs, mine))
    return history


def net_wins(history: Sequence[Exchange]) -> int:
    return sum(gain(*exchange) for exchange in history)


def mean_and_error(values: Sequence[float], digits: int) -> str:
    mean = f"{fmean(values):.{digits}f}"
    return f"{mean} ± {stdev(values) / len(values) ** 0.5:.{digits}f}" if len(values) > 1 else mean
