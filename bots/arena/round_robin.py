"""Every pair plays, on all cores, with the result that one core would get."""

import asyncio
import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from math import comb
from statistics import fmean

from ...game.text import printable
from .entrant import Assignment, BrokenBotError, Entrant, Fault, Limits
from .match import Contender, Outcome, play_match
from .processes.fighter import bots_in
from .processes.launchers import Launcher
from .standings import Results, distinct_names, rank
from .workers import Worker

# Of what a bot prints: in each match of a duel, and in its first match of a larger field.
_LINES_IN_A_DUEL = 10_000
_LINES_IN_A_FIELD = 10

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Terms:
    rounds: int
    matches: int
    seed: int | None
    limits: Limits


class RoundRobin:
    """`results` is good at any time, so cancelling `run` loses only the matches in play.

    `progress` gets the matches played, and those that there will be in all.
    """

    def __init__(
        self,
        entries: Sequence[Entrant | Fault],
        terms: Terms,
        progress: Callable[[int, int], None],
    ) -> None:
        self._unloaded = [entry for entry in entries if isinstance(entry, Entrant)]
        self._faults = [entry for entry in entries if isinstance(entry, Fault)]
        self._terms = terms
        self._progress = progress
        self._seed = secrets.randbits(64) if terms.seed is None else terms.seed
        self._entrants: list[Entrant] = []
        self._out = set[int]()
        self._leads = defaultdict[Pair, list[list[int]]](list)
        # Outcomes count in the order of play, so who is set aside does not depend on timing.
        self._waiting: dict[int, tuple[Pair, Outcome]] = {}
        self._counted = 0
        self._complete = False

    async def run(self, workers: Sequence[Worker]) -> None:
        """Raises `WorkerLostError`."""
        try:
            await _on_each(workers, self._load)
            self._entrants.sort(key=lambda entrant: entrant.source)
            await _on_each(workers, partial(self._play, enumerate(self._schedule())))
            self._complete = True
        finally:
            for _, waiting in sorted(self._waiting.items()):
                self._count(*waiting)
            await asyncio.gather(*(worker.close() for worker in workers))

    def results(self) -> Results:
        standing = {n: entrant for n, entrant in enumerate(self._entrants) if n not in self._out}
        names = dict(zip(standing, distinct_names(list(standing.values())), strict=True))
        played = {(names[a], names[b]): leads for (a, b), leads in self._leads.items()}
        finals = {pair: [match[-1] for match in leads] for pair, leads in played.items()}
        plots = {pair: list(map(fmean, zip(*leads, strict=True))) for pair, leads in played.items()}
        terms = self._terms
        standings = rank([(names[n], standing[n].source) for n in standing], finals, terms.rounds)
        faults = sorted(self._faults, key=lambda fault: fault.source)
        told_apart = distinct_names([*standing.values(), *faults])[len(standing) :]
        faults = [replace(fault, name=name) for fault, name in zip(faults, told_apart, strict=True)]
        return Results(
            terms.rounds, terms.matches, terms.seed, standings, faults, plots, self._complete
        )

    async def _load(self, worker: Worker) -> None:
        while self._unloaded:
            entrant = self._unloaded.pop()
            found = await worker.do(partial(_look_into, entrant, self._terms.limits))
            if isinstance(found, Fault):
                self._faults.append(found)
            else:
                self._entrants += found

    def _schedule(self) -> Iterator[tuple[Pair, list[Contender]]]:
        """Each pair's first match before any second, so that stopping early leaves a fair table."""
        entrants, terms = self._entrants, self._terms
        marks = _marks(entrants)
        pairs = sorted(combinations(range(len(entrants)), 2), key=lambda pair: pair[1] - pair[0])
        heard = set[int]()

        def contender(own: int, rival: int, match: int) -> Contender:
            dice = hashlib.sha256(repr((self._seed, marks[own], marks[rival], match)).encode())
            seed = int.from_bytes(dice.digest()[:4])
            assignment = Assignment(entrants[own], terms.rounds, seed, terms.limits)
            if len(entrants) == 2:
                return Contender(assignment, _LINES_IN_A_DUEL)
            lines = 0 if own in heard else _LINES_IN_A_FIELD
            heard.add(own)
            return Contender(assignment, lines, printable(f"{entrants[own].source}: "))

        for match in range(terms.matches):
            for a, b in pairs:
                if self._out.isdisjoint((a, b)):
                    yield (a, b), [contender(a, b, match), contender(b, a, match)]

    async def _play(
        self, schedule: Iterator[tuple[int, tuple[Pair, list[Contender]]]], worker: Worker
    ) -> None:
        for turn, (pair, contenders) in schedule:
            self._waiting[turn] = pair, await worker.do(partial(play_match, contenders))
            while self._counted in self._waiting:
                self._count(*self._waiting.pop(self._counted))
                self._counted += 1
            total = comb(len(self._entrants) - len(self._out), 2) * self._terms.matches
            self._progress(sum(map(len, self._leads.values())) + len(self._waiting), total)

    def _count(self, pair: Pair, outcome: Outcome) -> None:
        if not self._out.isdisjoint(pair):
            return
        if not outcome.faults:
            self._leads[pair].append(outcome.leads)
        for seat, cause in outcome.faults.items():
            self._out.add(pair[seat])
            self._faults.append(Fault.of(self._entrants[pair[seat]], cause))
            for void in [played for played in self._leads if pair[seat] in played]:
                del self._leads[void]


async def _on_each(workers: Sequence[Worker], work: Callable[[Worker], Awaitable[None]]) -> None:
    tasks = [asyncio.ensure_future(work(worker)) for worker in workers]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _look_into(
    entrant: Entrant, limits: Limits, launchers: Sequence[Launcher], _say: object
) -> list[Entrant] | Fault:
    try:
        return await bots_in(entrant, launchers[0], limits)
    except BrokenBotError as error:
        return Fault.of(entrant, error)


def _marks(entrants: Sequence[Entrant]) -> list[str]:
    """What each one's dice come from. Not its path or its place, which change with the field."""
    marks: list[str] = []
    copies = Counter[str]()
    for entrant in entrants:
        content = b"" if entrant.file else entrant.source.encode(errors="replace")
        with suppress(OSError):
            content = entrant.file.read_bytes() if entrant.file else content
        mark = f"{entrant.name} {hashlib.sha256(content).hexdigest()}"
        copies[mark] += 1
        marks.append(f"{mark} {copies[mark]}")
    return marks
