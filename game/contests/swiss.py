"""Pairing near neighbours in a table, without repeats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count

Pairs = list[tuple[str, ...]]


def pair_swiss(ranked: list[str], met: Mapping[str, Sequence[str]], byes: Counter[str]) -> Pairs:
    """`ranked` is best first. There are as few repeated pairings as can be.

    Of those who have had the fewest byes, it goes to the lowest placed who leaves that possible.
    """

    @cache
    def search(players: tuple[str, ...], repeats: int) -> Pairs | None:
        if not players:
            return []
        first, *rest = players
        for at, opponent in enumerate(rest):
            if (left := repeats - (opponent in met[first])) >= 0:
                others = search((*rest[:at], *rest[at + 1 :]), left)
                if others is not None:
                    return [(first, opponent), *others]
        return None

    # So many can always be paired afresh, since each is new to half of them (Dirac's theorem).
    # Until only they are left, no choice has to be taken back.
    enough = 2 * max(len(met[player]) for player in ranked) + 2

    def pair_all(players: list[str], repeats: int) -> Pairs | None:
        pairs: Pairs = []
        while len(players) > enough:
            first = players.pop(0)
            players.remove(opponent := next(each for each in players if each not in met[first]))
            pairs.append((first, opponent))
        rest = search(tuple(players), repeats)
        return None if rest is None else pairs + rest

    fewest = min(byes[player] for player in ranked)
    due = [each for each in reversed(ranked) if byes[each] == fewest] if len(ranked) % 2 else [""]
    return next(
        [*pairs, (bye,)] if bye else pairs
        for repeats in count()
        for bye in due
        if (pairs := pair_all([each for each in ranked if each != bye], repeats)) is not None
    )
