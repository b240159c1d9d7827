"""Predictors of an opponent who keeps many hunches, and plays whichever has done best lately.

A hunch is a first-order predictor's guess, and a play is a hunch under one of the three twists.
"""

from typing import NamedTuple

import numpy as np

from ..learning import Reals, softmax
from .family import Predictor
from .predictors import FIRST_ORDER


class Rule(NamedTuple):
    """A way to score a play: what is kept and what is added, after a tie, a win and a loss.

    In the opponent's seat, a play wins if it beats the champion's move. In the champion's own, it
    wins if it names the opponent's.
    """

    keep: tuple[float, float, float]
    reward: tuple[float, float, float] = (0, 1, -1)
    own_seat: bool = False


RULES = (
    *(Rule((fade, fade, fade)) for fade in (0, 0.6, 0.8, 0.9, 0.96, 0.99)),
    # A loss wipes the score.
    *(Rule((fade, fade, 0)) for fade in (0.8, 0.96)),
    # A tie is as bad as a loss.
    *(Rule((fade, fade, fade), (-0.5, 1, -0.5)) for fade in (0.75, 0.93)),
    # Only a streak counts.
    Rule((0, 0.95, 0), (0, 1, 0)),
    *(Rule((fade, fade, fade), (-0.5, 1, -0.5), own_seat=True) for fade in (0.6, 0.93, 0.99)),
    Rule((0.9, 0.9, 0), own_seat=True),
)
# Fleeting counts say little that the short echoes don't.
_COLUMNS = np.flatnonzero([predictor.kind != "fleeting count" for predictor in FIRST_ORDER])
_HUNCHES = len(_COLUMNS)
_KINDS = np.array([FIRST_ORDER[column].kind for column in _COLUMNS])
_OF_ITSELF = [FIRST_ORDER[column].of_itself for column in _COLUMNS]
# Most such opponents keep these.
_USUAL = (_KINDS == "long echo").astype(np.float32)
# Some answer the likeliest move, and some play what wins most on average. These do the second.
_CAUTIOUS = (_KINDS == "fading count").astype(np.float32)
# Row by row, hunches that an opponent tends to like or dislike together.
_KIN = np.array([*(kind == _KINDS for kind in sorted({*_KINDS})), _OF_ITSELF], dtype=np.float32)
# How strongly a shadow prefers the best score. It can't be sure to share the opponent's rule.
_SHARPNESS = 4
# By move and twist: the guess that makes that move when so twisted.
_GUESSED = np.subtract.outer(range(3), range(3)) % 3


def _score_changes(theirs: int, mine: int) -> Reals:
    """What each rule keeps and adds after such a round, by the move that a play made."""
    changes = np.empty((2, len(RULES), 3), dtype=np.float32)
    for row, (keep, reward, own_seat) in enumerate(RULES):
        outcomes = (np.arange(3) - (theirs - 1 if own_seat else mine)) % 3
        # Scaled so that, under any rule, luck alone moves a score by about 1.
        luck = np.sqrt(np.square(reward).mean() / (1 - np.square(keep).mean()))
        changes[:, row] = np.array([keep, reward / luck])[:, outcomes]
    return changes.reshape(-1, 3)


_SCORE_CHANGES = [[_score_changes(theirs, mine) for mine in range(3)] for theirs in range(3)]


class Understudy:
    """Learns, as the fight goes, which hunches this opponent keeps and how it scores them.

    It is a conditional logit model of the opponent's choice of play. A play's appeal is the
    opponent's `liking` for its hunch, plus a blend of its scores under all the rules.
    """

    # Keeps one surprise from undoing what it has learnt: the opponent may have rolled the dice.
    _DOUBT = 0.04
    _FIRST_BLEND = [0 if rule.own_seat else 0.1 for rule in RULES] + [0] * len(_KIN)
    _FIRST_SPREAD = [0.15] * len(RULES) + [0.3] * len(_KIN)

    def __init__(self) -> None:
        self._own_liking = 1.3 * _USUAL
        self._certainty = np.full(_HUNCHES, 0.3, dtype=np.float32)
        # A weight for each rule, and then a liking for each row of kin.
        self._blend = np.array(self._FIRST_BLEND, dtype=np.float32)
        self._spread = np.diag(self._FIRST_SPREAD).astype(np.float32)
        self.liking = self._own_liking.copy()
        self._shares = np.zeros(3 * _HUNCHES, dtype=np.float32)

    def forecast(self, scores: Reals, plays: Reals) -> Reals:
        appeal = (self._blend[: len(RULES)] @ scores).reshape(3, -1) + self.liking
        self._shares = softmax(appeal.ravel())
        return plays @ self._shares

    def learn(self, scores: Reals, thrown: Reals) -> None:
        """`thrown` marks the plays that the opponent may have followed, since its last forecast."""
        chance = float(self._shares @ thrown)
        slope = self._shares * (thrown - chance) / (chance + self._DOUBT)
        # Online Newton steps. The hunches are many, so each is taken on its own.
        hunch_slope = slope.reshape(3, -1).sum(axis=0)
        self._certainty += hunch_slope * hunch_slope
        self._own_liking += hunch_slope / self._certainty
        blend_slope = np.concatenate([scores @ slope, _KIN @ hunch_slope])
        direction = self._spread @ blend_slope
        step = direction / (1 + direction @ blend_slope)
        self._blend += step
        self._spread -= step[:, None] * direction
        self.liking = self._own_liking + self._blend[len(RULES) :] @ _KIN


class Shadows:
    """Choosers that each have a rule and a pool of hunches, and vote as they would play.

    One pool is the usual hunches. The other is those that the understudy takes this opponent to
    like. The understudy itself votes last.
    """

    predictors = tuple(
        Predictor("best_pattern" if own_seat else "second_guessing", "shadow")
        for own_seat in [rule.own_seat for rule in RULES] * 2 + [False]
    )

    def __init__(self) -> None:
        self._pools = np.array([_USUAL, _USUAL])
        self._scores = np.zeros((len(RULES), 3 * _HUNCHES), dtype=np.float32)
        self._plays = np.zeros((3, 3 * _HUNCHES), dtype=np.float32)
        self._understudy = Understudy()

    def vote(self, counts: Reals) -> Reals:
        """Each one's chance of playing each move, given the first-order predictors' counts."""
        counts = counts.take(_COLUMNS, axis=1)
        counts -= _CAUTIOUS * counts.take(_GUESSED[:, 1], axis=0)
        guesses = (counts == counts.max(axis=0)).astype(np.float32)
        plays = (guesses / guesses.sum(axis=0)).take(_GUESSED, axis=0)
        self._plays = plays.reshape(3, -1)
        self._pools[1] = softmax(self._understudy.liking)
        pooled = (plays[:, None] * self._pools[:, None]).reshape(-1, 3 * _HUNCHES)
        # The limits keep a pool that is far ahead or behind from leaving a float's range.
        favour = np.exp(_SHARPNESS * self._scores.clip(-15, 15))
        odds = (pooled @ favour.T).reshape(3, -1)
        forecast = self._understudy.forecast(self._scores, self._plays)
        return np.concatenate([odds / odds.sum(axis=0), forecast[:, None]], axis=1)

    def learn(self, theirs: int, mine: int) -> None:
        """Take in the round that the latest vote was for."""
        self._understudy.learn(self._scores, self._plays[theirs])
        changes = _SCORE_CHANGES[theirs][mine] @ self._plays
        self._scores *= changes[: len(RULES)]
        self._scores += changes[len(RULES) :]
