"""The champion's sparring partners: an endless league, in which a seed makes a member.

Most are second-order. They keep many plays, each a guess under a twist, and follow whichever
have done well lately.
"""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

import numpy as np
from guessers import draw_guessers
from numpy.typing import NDArray

from throwdown.bots.base import INDEX, MOVES
from throwdown.game import Exchange, Fighter, Move

Plays = NDArray[np.int64]


class Chooser(Protocol):
    def choose(self, plays: Plays) -> int: ...

    def learn(self, own: int, theirs: int) -> None: ...


class Leader:
    """Follows the play with the best score, by a scoring rule of its own."""

    def __init__(self, dice: Random) -> None:
        self._dice = dice
        fade = 1 if dice.random() < 0.1 else 1 - 0.45 * 0.02 ** dice.random()
        after_loss = dice.choice((fade, fade, fade, 0, 0, 0.5))
        after_tie = dice.choice((fade, fade, fade, after_loss))
        # By a play's outcome: a tie, a win, a loss.
        self._keep = np.array([after_tie, fade, after_loss])
        tie, loss = dice.choice((0, 0, 0, -0.1, -0.3, -0.5, -1)), dice.choice((-1, -1, -1, 0))
        self._reward = np.array([max(tie, loss), 1, loss])
        self._plays: Plays = np.zeros(1, dtype=np.int64)
        self._scores = np.zeros(1)

    def choose(self, plays: Plays) -> int:
        if len(plays) != len(self._plays):
            self._scores = np.zeros(len(plays))
        self._plays = plays
        return self._follow()

    def learn(self, own: int, theirs: int) -> None:
        outcomes = (self._plays - theirs) % 3
        self._scores = self._scores * self._keep[outcomes] + self._reward[outcomes]

    def _follow(self) -> int:
        return int(self._plays[self._scores.argmax()])


class Historian:
    """Follows the play with the most net wins in a window of the latest rounds."""

    def __init__(self, dice: Random) -> None:
        self._results = deque[Plays](maxlen=dice.choice((1, 2, 3, 5, 10, 20, 50, 100)))
        self._plays: Plays = np.zeros(1, dtype=np.int64)
        self._scores: Plays = np.zeros(1, dtype=np.int64)

    def choose(self, plays: Plays) -> int:
        if len(plays) != len(self._plays):
            self._results.clear()
            self._scores = np.zeros_like(plays)
        self._plays = plays
        return int(plays[self._scores.argmax()])

    def learn(self, own: int, theirs: int) -> None:
        if len(self._results) == self._results.maxlen:
            self._scores -= self._results[0]
        self._results.append((self._plays - theirs + 1) % 3 - 1)
        self._scores += self._results[-1]


class Poll(Leader):
    """Every play with a score above zero votes, and the better ones count for more."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self._power = dice.choice((1, 2, 3, 5))
        self._style = dice.choice(("most", "most", "safest", "drawn"))

    def _follow(self) -> int:
        votes = np.bincount(self._plays, self._scores.clip(0) ** self._power + 1e-9, minlength=3)
        if self._style == "drawn":
            return self._dice.choices(range(3), votes.tolist())[0]
        if self._style == "safest":
            votes = votes - votes[[2, 0, 1]]
        return int(votes.argmax())


class Bandit:
    """Thompson sampling, over fading counts of each play's wins and losses."""

    def __init__(self, dice: Random) -> None:
        self._dice = np.random.default_rng(dice.getrandbits(64))
        self._fade, self._step = 1 - 0.25 * 0.05 ** dice.random(), dice.uniform(1, 5)
        self._plays: Plays = np.zeros(1, dtype=np.int64)
        self._counts = np.zeros((2, 1))

    def choose(self, plays: Plays) -> int:
        if len(plays) != len(self._plays):
            self._counts = np.zeros((2, len(plays)))
        self._plays = plays
        return int(plays[self._dice.beta(*(1 + self._counts)).argmax()])

    def learn(self, own: int, theirs: int) -> None:
        wins = np.array([0.5, 1, 0])[(self._plays - theirs) % 3]
        self._counts = self._counts * self._fade + self._step * np.array([wins, 1 - wins])


class Council:
    """Third-order: several choosers advise, and one more picks among them and their twists."""

    def __init__(self, dice: Random) -> None:
        kinds = dice.choices((Leader, Historian, Poll), (4, 1, 1), k=dice.randint(2, 6))
        self._advisers = [kind(dice) for kind in kinds]
        self._chair = dice.choice((Leader, Leader, Leader, Historian, Poll, Bandit))(dice)
        self._twists = np.arange(dice.choice((1, 3, 3)))[:, None]
        self._shares = [
            dice.choice((slice(None), slice(None), slice(0, None, 2), slice(1, None, 2)))
            for _ in kinds
        ]
        # Some advisers sit in the opponent's seat, and are scored against this member's own moves.
        self._opposite = [dice.random() < 0.3 for _ in kinds]

    def choose(self, plays: Plays) -> int:
        advice = [
            adviser.choose(plays[share] if len(plays) > 1 else plays)
            for adviser, share in zip(self._advisers, self._shares, strict=True)
        ]
        return self._chair.choose(((np.add(advice, self._opposite) + self._twists) % 3).ravel())

    def learn(self, own: int, theirs: int) -> None:
        for adviser, opposite in zip(self._advisers, self._opposite, strict=True):
            adviser.learn(*((theirs, own) if opposite else (own, theirs)))
        self._chair.learn(own, theirs)


class Schemer:
    """Guessers under a chooser. Some also roll the dice, at random or while they are behind."""

    def __init__(self, dice: Random, chooser: Callable[[Random], Chooser]) -> None:
        self._dice = dice
        self._guessers = draw_guessers(dice)
        self._chooser = chooser(dice)
        self._sides = dice.choice((slice(None), slice(None), slice(None), slice(1, None)))
        self._twists = np.array(dice.choice(([1, 2, 0],) * 5 + ([1],)))[:, None, None]
        self._dice_chance = dice.choice((0, 0, 0, 0.1, 0.25, 0.5))
        self._dice_chance_behind = dice.choice((0, 0, 0, 0.5, 0.8))
        self._form = 0.0

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        if not history:
            return self._dice.choice(MOVES)
        latest = INDEX[history[-1].mine], INDEX[history[-1].theirs]
        self._form = 0.95 * self._form + (0, 1, -1)[latest[0] - latest[1]]
        self._chooser.learn(*latest)
        guesses = np.array([guesser.guess_after(latest) for guesser in self._guessers])
        move = self._chooser.choose(((guesses[:, self._sides] + self._twists) % 3).ravel())
        if self._dice.random() < max(
            self._dice_chance, self._dice_chance_behind * (self._form < -2)
        ):
            return self._dice.choice(MOVES)
        return MOVES[move]


class Specialist:
    """First-order: it answers one guesser's guess at its opponent, or twists that at itself."""

    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self._guesser = dice.choice(draw_guessers(dice))
        self._side, self._twist = dice.choice(((1, 1), (1, 1), (1, 1), (0, 2), (0, 1)))
        self._dice_chance = dice.choice((0, 0, 0.2, 0.5, 0.7))

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        if not history:
            return self._dice.choice(MOVES)
        guesses = self._guesser.guess_after((INDEX[history[-1].mine], INDEX[history[-1].theirs]))
        if self._dice.random() < self._dice_chance:
            return self._dice.choice(MOVES)
        return MOVES[(guesses[self._side] + self._twist) % 3]


class Creature:
    """First-order: its odds depend on a few recent moves, and may change as the match goes on."""

    def __init__(self, dice: Random) -> None:
        self._dice = dice
        moves = [(back, side) for back in (1, 1, 1, 2, 2, 3) for side in (0, 1)]
        self._cues = dice.sample(moves, dice.randint(0, 3))
        self._anchor = dice.choice((None, 0, 1))
        self._evenness = dice.choice((0.1, 0.5, 2, 6))
        self._change_chance = dice.choice((0, 0, 0.005, 0.02, 0.1))
        self._odds: dict[tuple[int, ...], list[float]] = {}

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        if len(history) < 3:
            return self._dice.choice(MOVES)
        anchor = 0 if self._anchor is None else INDEX[history[-1][self._anchor]]
        cue = tuple((INDEX[history[-back][side]] - anchor) % 3 for back, side in self._cues)
        if cue not in self._odds or self._dice.random() < self._change_chance:
            self._odds[cue] = [self._dice.gammavariate(self._evenness, 1) + 1e-9 for _ in MOVES]
        return MOVES[(anchor + self._dice.choices(range(3), self._odds[cue])[0]) % 3]


KINDS: dict[str, Callable[[Random], Fighter]] = {
    "leader": lambda dice: Schemer(dice, Leader),
    "historian": lambda dice: Schemer(dice, Historian),
    "poll": lambda dice: Schemer(dice, Poll),
    "bandit": lambda dice: Schemer(dice, Bandit),
    "council": lambda dice: Schemer(dice, Council),
    "specialist": Specialist,
    "creature": Creature,
}


def member(kind: str, seed: int) -> Fighter:
    """Training draws seeds from a billion up, so lower ones are strangers to the champion."""
    return KINDS[kind](Random(f"{kind} {seed}"))
