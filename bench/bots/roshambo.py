"""Return, exploitability and aggregate against the 43 RoShamBo bots, 1,000 throws a match."""

import argparse
import asyncio
from bisect import bisect
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from common import mean_and_error, net_wins, play
from open_spiel_bots import NAMES, RoshamboBot, any_bot

from throwdown.bots.registry import ROSTER

# The returns at which difficulty goes up from 1.
DIFFICULTY_STEPS = (-300, 30, 120, 250)


def lap(name: str, number: int) -> list[int]:
    """One match against each opponent. Training uses seeds from a billion up."""
    results: list[int] = []
    for index, opponent in enumerate(NAMES):
        seed = 1_000_000 + 100 * number + index
        results.append(
            net_wins(asyncio.run(play(any_bot(name, seed), RoshamboBot(opponent, seed))))
        )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=[*ROSTER, "greenberg"])
    parser.add_argument("--matches", type=int, default=30, help="against each opponent")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.bots) - {*ROSTER, *NAMES}:
        parser.error(f"no such bot: {', '.join(sorted(unknown))}")
    print("| bot | return | exploitability | aggregate | difficulty | worst opponent |")
    with ProcessPoolExecutor(options.workers) as pool:
        for name in options.bots:
            laps = list(pool.map(partial(lap, name), range(options.matches)))
            means = [fmean(results) for results in zip(*laps, strict=True)]
            return_, worst = fmean(means), min(means)
            print(
                f"| {name} | {mean_and_error([fmean(results) for results in laps], 1)} "
                f"| {-worst:.1f} | {return_ + worst:.1f} "
                f"| {1 + bisect(DIFFICULTY_STEPS, return_)} | {NAMES[means.index(worst)]} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
