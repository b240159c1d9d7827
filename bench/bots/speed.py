"""Each bot's CPU time and memory, by the thread's own clock."""

import asyncio
import gc
import time
import tracemalloc
from collections.abc import Awaitable
from random import Random
from statistics import fmean, median, quantiles

import common  # noqa: F401

from throwdown.bots.analysis.tells import read_tells
from throwdown.bots.base import MOVES
from throwdown.bots.registry import ROSTER, build_bot
from throwdown.game import Exchange

MATCHES, RESTARTS = 20, 5
# Fifty rounds of each match, counted from 0, make a thousand moves for each percentile.
EARLY, LATE = slice(0, 50), slice(950, 1000)


def random_rounds(count: int, dice: Random) -> list[Exchange]:
    return [Exchange(dice.choice(MOVES), dice.choice(MOVES)) for _ in range(count)]


async def move_times(name: str, dice: Random) -> list[float]:
    """Seconds for each move of a match, learning from the round before included."""
    bot, history, times = build_bot(name), list[Exchange](), list[float]()
    for _ in range(1000):
        start = time.thread_time()
        move = await bot.choose_move(history)
        times.append(time.thread_time() - start)
        history.append(Exchange(move, dice.choice(MOVES)))
    return times


async def stretches(work: Awaitable[object]) -> list[float]:
    """Seconds for which `work` held the event loop, each time that it did."""
    task, times = asyncio.ensure_future(work), list[float]()
    while not task.done():
        start = time.thread_time()
        await asyncio.sleep(0)
        times.append(time.thread_time() - start)
    return times


async def bytes_held(name: str, past: list[Exchange], history: list[Exchange]) -> int:
    tracemalloc.start()
    bot = build_bot(name, past=past)
    await bot.choose_move(history)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held


def p99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


async def main() -> None:
    dice = Random(1)
    past, history = random_rounds(300, dice), random_rounds(1000, dice)
    print(
        "| bot | a move, mean (us) | p99, rounds 1-50 (us) | p99, rounds 951-1,000 (us) "
        "| building (us) | 300 past rounds (ms) | longest stretch (ms) | memory (KB) |"
    )
    for name in ROSTER:
        matches = [await move_times(name, dice) for _ in range(MATCHES)]
        early, late = ([t for times in matches for t in times[part]] for part in (EARLY, LATE))
        start = time.thread_time()
        bots = [build_bot(name, past=past) for _ in range(MATCHES)]
        building = (time.thread_time() - start) / MATCHES
        recalls = [await stretches(bot.catch_up(())) for bot in bots]
        restarted = [build_bot(name, past=past) for _ in range(RESTARTS)]
        restarts = [await stretches(bot.catch_up(history)) for bot in restarted]
        print(
            f"| {name} | {fmean(map(fmean, matches)) * 1e6:.0f} | {p99(early) * 1e6:.0f} "
            f"| {p99(late) * 1e6:.0f} | {building * 1e6:.0f} "
            f"| {median(map(sum, recalls)) * 1e3:.2f} | {median(map(max, restarts)) * 1e3:.1f} "
            f"| {await bytes_held(name, past, history) / 1000:.0f} |",
            flush=True,
        )
    report = await stretches(read_tells([past]))
    print(f"Tells: {sum(report) * 1e3:.0f} ms, longest stretch {max(report) * 1e3:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
