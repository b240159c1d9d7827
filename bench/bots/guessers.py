"""What the league's members go by. They share no code with the champion's predictors.

Moves are indices, and a side is 0 for the member itself and 1 for its opponent.
"""

from collections import defaultdict
from random import Random
from typing import Protocol

Round = tuple[int, int]
# What a guesser reads: one side's moves, or whole rounds.
_VIEWS = ((1, 0), (0, 1), (3, 1))


class Guesser(Protocol):
    def guess_after(self, latest: Round) -> Round:
        """Take in a round, and guess both sides' next moves."""
        ...


class Repeater:
    """Expects the round of some rounds ago."""

    def __init__(self, dice: Random) -> None:
        self._rounds = [(0, 0)] * dice.choice((1, 1, 1, 2, 2, 3, 4))

    def guess_after(self, latest: Round) -> Round:
        self._rounds = [*self._rounds[1:], latest]
        return self._rounds[0]


class Matcher:
    """Expects whatever followed the longest earlier run like the latest one."""

    def __init__(self, dice: Random, view: Round, longest: int, *, earliest: bool) -> None:
        self._dice, self._view, self._longest = dice, view, longest
        self._search = bytearray.find if earliest else bytearray.rfind
        self._seen = bytearray()
        self._rounds: list[Round] = []
        self._length = 0

    def guess_after(self, latest: Round) -> Round:
        self._rounds.append(latest)
        self._seen.append(latest[0] * self._view[0] + latest[1] * self._view[1])
        self._length = min(self._length + 1, self._longest)
        while self._length:
            start = self._search(self._seen, self._seen[-self._length :], 0, -1)
            if start >= 0:
                return self._rounds[start + self._length]
            self._length -= 1
        return self._dice.randrange(3), self._dice.randrange(3)


class Tallier:
    """Counts what followed the latest few rounds, backing off to fewer if it has `orders` to."""

    def __init__(self, dice: Random, view: Round, orders: range, fade: float, style: str) -> None:
        self._dice, self._view, self._orders = dice, view, orders
        self._fade, self._style = fade, style
        self._recent = b""
        self._table = defaultdict[bytes, list[float]](lambda: [0.0] * 6)
        self._rows: list[list[float]] = []

    def guess_after(self, latest: Round) -> Round:
        for row in self._rows:
            row[:] = [count * self._fade for count in row]
            row[latest[0]] += 1
            row[3 + latest[1]] += 1
        symbol = latest[0] * self._view[0] + latest[1] * self._view[1]
        self._recent = bytes([symbol]) + self._recent[:9]
        self._rows = [self._table[self._recent[:order]] for order in self._orders]
        row = next((row for row in reversed(self._rows) if any(row)), None)
        if row is None:
            return self._dice.randrange(3), self._dice.randrange(3)
        return self._pick(row[:3]), self._pick(row[3:])

    def _pick(self, counts: list[float]) -> int:
        if self._style == "drawn":
            return self._dice.choices(range(3), counts)[0]
        if self._style == "safest":
            counts = [counts[move] - counts[move - 1] for move in range(3)]
        return counts.index(max(counts))


class Stepper:
    """Has another guesser read each move as a step from one side's move before it."""

    def __init__(self, guesser: Guesser, side: int) -> None:
        self._guesser, self._side, self._anchor = guesser, side, 0

    def guess_after(self, latest: Round) -> Round:
        steps = (latest[0] - self._anchor) % 3, (latest[1] - self._anchor) % 3
        own, other = self._guesser.guess_after(steps)
        self._anchor = latest[self._side]
        return (own + self._anchor) % 3, (other + self._anchor) % 3


def draw_guessers(dice: Random) -> list[Guesser]:
    """A random repertoire, of between one guesser and about twenty."""

    def views() -> list[Round]:
        return dice.sample(_VIEWS, dice.choice((1, 2, 3, 3, 3)))

    guessers: list[Guesser] = []
    while not guessers:
        if dice.random() < 0.75:
            earliest, read = dice.random() < 0.15, views()
            lengths = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50)
            for longest in dice.sample(lengths, dice.randint(1, 3)):
                guessers += [Matcher(dice, view, longest, earliest=earliest) for view in read]
        for _ in range(dice.choice((0, 0, 1, 1, 2, 3))):
            order = dice.choice((0, 1, 1, 2, 2, 3, 4))
            orders = range(1, 2 * order + 3) if dice.random() < 0.25 else range(order, order + 1)
            fade = dice.choice((1, 1 - 0.5 * 0.02 ** dice.random()))
            style = dice.choice(("likeliest", "likeliest", "safest", "drawn"))
            guessers += [Tallier(dice, view, orders, fade, style) for view in views()]
        guessers += [Repeater(dice) for _ in range(dice.choice((0, 0, 1, 2)))]
    stepping = dice.choice((0, 0, 0, 0.3, 0.7))
    return [Stepper(g, dice.randrange(2)) if dice.random() < stepping else g for g in guessers]
