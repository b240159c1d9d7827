"""A round robin between bots, through the real fight loop."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev

from ..game.events import Event
from ..game.fight import Fight
from ..game.rules import Exchange, Fighter, Move
from ..game.scoring import FixedRounds
from .outsider import BrokenBotError, Entrant, load_entrant
from .registry import find_bot, make_bot


@dataclass(frozen=True, slots=True)
class NetWins:
    """Wins less losses in a match. One match gives no standard error."""

    mean: float
    standard_error: float | None


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    overall: NetWins
    against: dict[str, NetWins]


def enter(specs: Sequence[str], seed: int | None = None) -> list[Entrant]:
    """Each spec is a bot's name, `FILE.py` or `FILE.py:Class`. Namesakes get numbers.

    Raises `UnknownBotError` or `BrokenBotError`.
    """
    seeds = None if seed is None else Random(seed)

    def built_in(name: str) -> Entrant:
        find_bot(name)
        return Entrant(name, lambda: make_bot(name, seed=seeds.getrandbits(64) if seeds else None))

    entrants: dict[str, Entrant] = {}
    for spec in specs:
        entrant = load_entrant(spec) if ".py" in spec.lower() else built_in(spec)
        name, number = entrant.name, 1
        while name in entrants:
            number += 1
            name = f"{entrant.name} #{number}"
        entrants[name] = entrant._replace(name=name)
    return list(entrants.values())


async def round_robin(
    entrants: Sequence[Entrant], rounds: int, matches: int, after_match: Callable[[], object]
) -> list[Standing]:
    """Best first. The first `BrokenBotError` ends it, since the results would mislead."""
    table: dict[str, dict[str, NetWins]] = {entrant.name: {} for entrant in entrants}
    for left, right in combinations(entrants, 2):
        leads: list[int] = []
        for _ in range(matches):
            leads.append(await _Match(left.build(), right.build(), rounds).run())
            after_match()
        error = stdev(leads) / sqrt(matches) if matches > 1 else None
        table[left.name][right.name] = NetWins(sum(leads) / matches, error)
        table[right.name][left.name] = NetWins(-sum(leads) / matches, error)
    standings = [Standing(name, _average(list(row.values())), row) for name, row in table.items()]
    return sorted(standings, key=lambda standing: -standing.overall.mean)


def _average(results: Sequence[NetWins]) -> NetWins:
    errors = [result.standard_error for result in results if result.standard_error is not None]
    mean = fmean(result.mean for result in results)
    return NetWins(mean, hypot(*errors) / len(errors) if errors else None)


class _Match:
    """A fight that stops at a broken bot, where the lobby would only count a miss."""

    def __init__(self, left: Fighter, right: Fighter, rounds: int) -> None:
        self._fault: BrokenBotError | None = None
        fighters = (_Watched(left, self._stop), _Watched(right, self._stop))
        self._fight = Fight("arena", fighters, FixedRounds(rounds), _record_nothing)

    async def run(self) -> int:
        """The left fighter's lead."""
        left, right = (await self._fight.run()).score
        if self._fault:
            raise self._fault
        return left - right

    def _stop(self, fault: BrokenBotError) -> None:
        self._fault = self._fault or fault
        self._fight.resign(0)


@dataclass(frozen=True, slots=True)
class _Watched:
    fighter: Fighter
    report: Callable[[BrokenBotError], None]

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        try:
            return await self.fighter.choose_move(history)
        except BrokenBotError as fault:
            self.report(fault)
        # It has no move. The fight cancels this as it ends.
        return await asyncio.Future[Move]()


async def _record_nothing(_event: Event) -> None:
    pass
