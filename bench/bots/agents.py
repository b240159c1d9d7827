"""Net wins in 1,000 rounds against each agent in a folder, run as the arena would run it."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

from common import mean_and_error

from throwdown.bots.arena.entrant import Assignment, Entrant, Fault, Limits
from throwdown.bots.arena.entries import enter
from throwdown.bots.arena.match import Contender, play_match
from throwdown.bots.arena.processes.launchers import Launcher, new_launcher
from throwdown.bots.registry import ROSTER

LIMITS = Limits(move_clock=60)


def agents_in(folder: str) -> list[Entrant]:
    if not Path(folder).is_dir():
        raise SystemExit(f"{folder} is not a folder")
    entries = list(enter([str(Path(folder).absolute())]))
    if faults := [entry.cause for entry in entries if isinstance(entry, Fault)]:
        raise SystemExit("\n".join(faults))
    if agents := [entry for entry in entries if isinstance(entry, Entrant)]:
        return agents
    raise SystemExit(f"{folder} has no agents")


async def lead(bot: str, agent: Entrant, seed: int, launchers: Sequence[Launcher]) -> int:
    """An agent that breaks ends the run, since leaving it out would change the mean."""
    contenders = [
        Contender(Assignment(entrant, 1000, 2 * seed + seat, LIMITS))
        for seat, entrant in enumerate((Entrant(bot, bot), agent))
    ]
    outcome = await play_match(contenders, launchers, print)
    if outcome.faults:
        sys.exit("\n".join(outcome.faults.values()))
    return outcome.leads[-1]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=agents_in)
    parser.add_argument("--bot", choices=ROSTER, default="champion")
    parser.add_argument("--matches", type=int, default=20, help="against each agent")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be at least 1")
    print("| agent | net wins | matches won |")
    table: list[list[int]] = []
    with closing(new_launcher()) as left, closing(new_launcher()) as right:
        for index, agent in enumerate(options.folder):
            seeds = range(index * options.matches, (index + 1) * options.matches)
            leads = [await lead(options.bot, agent, seed, (left, right)) for seed in seeds]
            won = sum(each > 0 for each in leads)
            print(f"| {agent.name} | {mean_and_error(leads, 1)} | {won} |", flush=True)
            table.append(leads)
    laps = [fmean(lap) for lap in zip(*table, strict=True)]
    print(f"mean {mean_and_error(laps, 1)}, worst {min(map(fmean, table)):.1f}")


if __name__ == "__main__":
    asyncio.run(main())
