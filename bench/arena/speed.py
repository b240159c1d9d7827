"""What isolation costs beside Kaggle's own runner, and what a second core gains. Linux only.

make bench-arena [ARGS=cpu|cores]
"""

import contextlib
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

AGENT = """
import random

def agent(observation, configuration):
    if observation.step == 0 or random.random() < {chance}:
        return random.randrange(configuration.signs)
    return (observation.lastOpponentAction + 1) % configuration.signs
"""
THROWDOWN = Path(sys.executable).with_name("throwdown")
REPEATS = 3


def write_agents(folder: str, count: int) -> list[str]:
    files = [Path(folder, f"agent{number}.py") for number in range(count)]
    for number, file in enumerate(files):
        file.write_text(AGENT.format(chance=number / count))
    return [str(file) for file in files]


def arena(agents: list[str], matches: int, cores: list[int]) -> tuple[float, float, object]:
    """The whole command's wall time and CPU, with every process that it starts, and its table."""
    command = ["taskset", "-c", ",".join(map(str, cores)), str(THROWDOWN), "arena", *agents]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = subprocess.check_output([*command, f"--matches={matches}", "--seed=1", "--json"])
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return wall, cpu, json.loads(output)["standings"]


def compare_cpu(folder: str, cores: list[int]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):  # It lists each game that it cannot load.
        from kaggle_environments import make

    agents, matches = write_agents(folder, 2), 100
    ours: list[float] = []
    theirs: list[float] = []
    for _ in range(REPEATS):
        ours.append(arena(agents, matches, cores[:1])[1] / matches)
        start = time.process_time()
        steps = make("rps", configuration={"episodeSteps": 1001}).run(agents)
        theirs.append(time.process_time() - start)
        assert len(steps) == 1001, "Kaggle's match ended early"
    arena_ms, kaggle_ms = median(ours) * 1000, median(theirs) * 1000
    print(f"CPU a match: {arena_ms:.0f} ms, Kaggle {kaggle_ms:.0f} ms: {arena_ms / kaggle_ms:.3f}x")


def compare_cores(folder: str, cores: list[int]) -> None:
    agents = write_agents(folder, 12)
    runs = [arena(agents, 5, cores[:count]) for _ in range(REPEATS) for count in (1, 2)]
    walls, cpus, tables = zip(*runs, strict=True)
    assert all(table == tables[0] for table in tables), "the cores changed the standings"
    one, two = median(walls[::2]), median(walls[1::2])
    print(f"12 entrants: {two:.1f} s on two cores, {one:.1f} s on one: {two / one:.3f}x")
    # On a quiet machine, one core's CPU is its wall time.
    print(f"CPU: {median(cpus[1::2]):.1f} s on two cores, {median(cpus[::2]):.1f} s on one")


if __name__ == "__main__":
    parts = {"cpu": compare_cpu, "cores": compare_cores}
    print(f"Load at the start: {os.getloadavg()[0]:.1f}")
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](scratch, sorted(os.sched_getaffinity(0)))
