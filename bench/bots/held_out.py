"""Net wins in 1,000 rounds against members of the league that no training met.

Choose between designs by this, so that the public agents stay strangers.
"""

import argparse
import asyncio
from statistics import fmean

from common import mean_and_error, net_wins, play
from league import KINDS, member

from throwdown.bots import make_bot
from throwdown.bots.registry import ROSTER


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=ROSTER, default="champion")
    parser.add_argument("--members", type=int, default=20, help="of each kind")
    options = parser.parse_args()
    if options.members < 1:
        parser.error("--members must be at least 1")
    print("| kind | net wins | worst match |")
    means: list[float] = []
    for kind in KINDS:
        leads = [
            net_wins(await play(make_bot(options.bot, seed=seed), member(kind, seed)))
            for seed in range(options.members)
        ]
        print(f"| {kind} | {mean_and_error(leads, 1)} | {min(leads)} |", flush=True)
        means.append(fmean(leads))
    print(f"mean {fmean(means):.1f}")


if __name__ == "__main__":
    asyncio.run(main())
