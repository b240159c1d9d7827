"""From the matches' leads to a ranked table, with its uncertainty."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot, sqrt
from pathlib import Path
from statistics import fmean, stdev

from ...game.text import printable
from .entrant import Entrant, Fault

# Fewer may agree by chance, and so show too small an error.
_ENOUGH_MATCHES = 5


@dataclass(frozen=True, slots=True)
class NetWins:
    """Wins less losses in a match. One match gives no standard error."""

    mean: float
    standard_error: float | None


@dataclass(frozen=True, slots=True)
class Standing:
    """`luck` says that chance could explain its gap to the standing above."""

    name: str
    source: str
    overall: NetWins
    against: dict[str, NetWins]
    luck: bool = False


@dataclass(frozen=True, slots=True)
class Results:
    """`plots` has the first name's mean lead over the second, at even steps through a match."""

    rounds: int
    matches: int
    seed: int | None
    standings: list[Standing]
    faults: list[Fault]
    plots: dict[tuple[str, str], list[float]]
    complete: bool

    def beyond_luck(self, result: NetWins) -> bool:
        return abs(result.mean) > 2 * _error(result, self.rounds, self.matches)


def rank(
    named: Sequence[tuple[str, str]], leads: Mapping[tuple[str, str], Sequence[int]], rounds: int
) -> list[Standing]:
    """Best first, from each one's name and source, and the first of each pair's final leads."""
    table: dict[str, dict[str, NetWins]] = {name: {} for name, _ in named}
    for (left, right), finals in sorted(leads.items()):
        error = stdev(finals) / sqrt(len(finals)) if len(finals) > 1 else None
        table[left][right] = NetWins(sum(finals) / len(finals), error)
        table[right][left] = NetWins(-sum(finals) / len(finals), error)
    rows = [Standing(name, source, _average(table[name]), table[name]) for name, source in named]
    rows.sort(key=lambda row: (not row.against, -row.overall.mean, row.name))
    matches = min(map(len, leads.values()), default=1)
    below = [replace(b, luck=_close(a, b, rounds, matches)) for a, b in pairwise(rows)]
    return rows[:1] + below


def _average(against: Mapping[str, NetWins]) -> NetWins:
    if not against:
        return NetWins(0.0, None)
    errors = [each.standard_error for each in against.values() if each.standard_error is not None]
    error = hypot(*errors) / len(errors) if len(errors) == len(against) else None
    return NetWins(fmean(each.mean for each in against.values()), error)


def _error(result: NetWins, rounds: int, matches: int) -> float:
    """With few matches, at least that of random play."""
    by_chance = sqrt(rounds * 2 / 3)
    if result.standard_error is None:
        return by_chance
    return max(result.standard_error, by_chance / sqrt(matches) * (matches < _ENOUGH_MATCHES))


def _close(above: Standing, below: Standing, rounds: int, matches: int) -> bool:
    """Within two standard errors. Their own pairing moves both, so it counts twice."""
    if not below.against:
        return True
    parts: list[float] = []
    for row, rival in ((above, below), (below, above)):
        for name, result in row.against.items():
            weight = sqrt(2) if name == rival.name else 1
            parts.append(weight * _error(result, rounds, matches) / len(row.against))
    return above.overall.mean - below.overall.mean <= 2 * hypot(*parts)


def distinct_names(entries: Sequence[Entrant | Fault]) -> list[str]:
    """Namesakes get the part of their paths that differs, and the same entry twice a number."""
    names: list[str] = []
    for entry in entries:
        sources = {other.source for other in entries if other.name == entry.name}
        name = entry.name
        if len(sources) > 1 and entry.source != name:
            path = Path(entry.source)
            shared = [p for p in path.parents if all(p in Path(s).parents for s in sources)]
            path = path.relative_to(shared[0]) if shared else path
            name += f" ({str(path).removesuffix(f':{name}')})"
        names.append(printable(name))
    counts = Counter[str]()
    for index, name in enumerate(names):
        counts[name] += 1
        if counts[name] > 1:
            names[index] = f"{name} #{counts[name]}"
    return names
