"""Net wins a round against recorded people who had no part in any training."""

import argparse
import asyncio
from statistics import fmean

from common import mean_and_error, read_people
from open_spiel_bots import any_bot

from throwdown.bots.analysis.replay import replay
from throwdown.bots.registry import ROSTER


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=read_people, help="the path of the people's CSV")
    people = parser.parse_args().people.held_out
    print(f"{len(people)} people; errors are across people\n| bot | first 20 rounds | all |")
    for name in (*ROSTER, "greenberg"):
        gains = [await replay(any_bot(name, seed), rounds) for seed, rounds in enumerate(people)]
        first = mean_and_error([fmean(person[:20]) for person in gains], 3)
        print(f"| {name} | {first} | {mean_and_error([fmean(person) for person in gains], 3)} |")


if __name__ == "__main__":
    asyncio.run(main())
