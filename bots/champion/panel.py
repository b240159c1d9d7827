"""All the predictors together: their votes, and how well each has done."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...game.rules import Exchange
from ..learning import Moves, Reals, as_indices, quiet_product
from .echoes import Echoes
from .family import Family
from .habits import Habits
from .predictors import FIRST_ORDER, Crowd, Repeats
from .regression import Regression
from .shadows import Shadows

PREDICTORS = (*FIRST_ORDER, *Shadows.predictors)
SHADOWS = slice(len(FIRST_ORDER), None)

# The most rounds that it recalls at once. More would hold the event loop for over a millisecond.
_STRETCH = 150

# How much of a track record is left after a round: memories of 1 to about 500 rounds. The first
# six score a vote against the opponent's move. The rest score it against the champion's, as an
# opponent who kept that predictor would.
_MEMORIES = np.array([0, 0.65, 0.88, 0.96, 0.99, 0.998, 0, 0.7, 0.9, 0.98], dtype=np.float32)
_ON_THEIRS, _ON_MINE = slice(6), slice(6, None)
_KEPT = _MEMORIES[:, None, None]
_LEFT_AFTER = _MEMORIES[:, None] ** np.arange(_STRETCH + 1, dtype=np.float32)
# Some processors are very slow with numbers near the smallest.
_LEFT_AFTER[_LEFT_AFTER < 1e-9] = 0
_RECORD_SCALE = np.sqrt(1 - _KEPT**2) / 2

# Row `n`: the vote that came true when move `n` was thrown, under each of the three twists.
UNTWISTED = np.array([[0, 2, 1], [1, 0, 2], [2, 1, 0]])
# The third twist is the negative of the other two together, so records and features leave it out.
_TWO_UNTWISTED = UNTWISTED[:, :2].copy()
# The same by twist and move thrown, with a 1 in that vote's place.
_CAME_TRUE = np.eye(3, dtype=np.float32)[_TWO_UNTWISTED.T]
_TWO_TWISTED = np.array([[0, 1, 2], [1, 2, 0]])

FEATURES, CIRCUMSTANCES = 2 * len(_MEMORIES) + 9, 10


class Ballot(NamedTuple):
    """`votes` and `features` have a column for each predictor.

    A vote leans towards or away from each move. The rest is all that the mixer is told: it says
    how good a vote is likely to be, and nothing of which move it is for.
    """

    votes: Reals
    features: Reals
    circumstances: Reals


def _best_twist(records: Reals) -> Reals:
    plain, twisted = records[..., 0, :], records[..., 1, :]
    return np.maximum(np.maximum(plain, twisted), -plain - twisted)


def _make_votes(counts: Reals) -> tuple[Reals, Reals]:
    """In place, for one round or a stack. Returns the evidence for each, and how far it leans."""
    evidence = counts.sum(axis=-2)
    counts -= evidence[..., None, :] / 3
    lean = np.sqrt(np.einsum("...mp,...mp->...p", counts, counts))
    counts /= lean[..., None, :] + 0.01
    return evidence, lean


class Panel:
    """Scores each vote under three twists: as it stands, one move up, and two moves up.

    An opponent who answers the champion's likeliest move shows as a good record one move up.
    """

    def __init__(self, crowd_table: Reals) -> None:
        self._families: tuple[Family, ...] = (Echoes(), Repeats(), Habits(), Crowd(crowd_table))
        self._shadows = Shadows()
        # Needed only once it has recalled a round: until then, its echoes are this fight's.
        self._fight_echoes: Echoes | None = None
        self._regression = Regression(2 * len(PREDICTORS))
        self._records = np.zeros((len(_MEMORIES), 2, len(PREDICTORS)), dtype=np.float32)
        self._counts = np.zeros((3, len(PREDICTORS)), dtype=np.float32)
        self._all_voted = False
        self._last_result = 0
        self.rounds = 0

    def learn(self, theirs: int, mine: int) -> None:
        """Take in a round of this fight."""
        self._ask_everyone()
        self._shadows.learn(theirs, mine)
        if self._fight_echoes:
            self._fight_echoes.learn(theirs, mine)
        self._regression.learn(self._twisted_votes(), theirs)
        self._records *= _KEPT
        self._records[_ON_THEIRS] += self.votes.take(_TWO_UNTWISTED[theirs], axis=0)
        self._records[_ON_MINE] += self.votes.take(_TWO_UNTWISTED[mine], axis=0)
        for family in self._families:
            family.learn(theirs, mine)
        self._all_voted = False
        self._last_result = (mine - theirs) % 3
        self.rounds += 1

    def recall(self, past: Sequence[Exchange]) -> Iterator[None]:
        """Take in earlier fights, yielding after each slow part. Only the first order does."""
        self._fight_echoes = Echoes()
        self._all_voted = False
        for start in range(0, len(past), _STRETCH):
            mine, theirs = as_indices(past[start : start + _STRETCH])
            worth = self._worth_of_votes(theirs, mine)
            gains = list[Reals]()
            for family in self._families:
                votes = family.recall(theirs, mine)
                if isinstance(family, Echoes | Habits):
                    yield
                _make_votes(votes)
                gains.append(quiet_product(worth, votes.reshape(3 * len(theirs), -1)))
            self._records *= _LEFT_AFTER[:, len(theirs), None, None]
            first_order = self._records[..., : len(FIRST_ORDER)]
            first_order += np.hstack(gains).reshape(first_order.shape)
            self._last_result = int(mine[-1] - theirs[-1]) % 3
            self.rounds += len(theirs)

    def ballot(self) -> Ballot:
        self._ask_everyone()
        records = self._records * _RECORD_SCALE
        understudy = self._counts[:, -1]
        agreed_with = np.array([understudy, self._regression.chances])[:, _TWO_TWISTED]
        features = np.concatenate(
            [
                records.reshape(-1, len(PREDICTORS)),
                agreed_with.reshape(-1, 3) @ self.votes,
                15 * self._regression.weights.reshape(2, -1),
                [
                    np.log1p(self._evidence) / 2,
                    np.log1p(self._lean),
                    2 * self._lean / (self._evidence + 0.5),
                ],
            ]
        )
        circumstances = np.zeros(CIRCUMSTANCES, dtype=np.float32)
        circumstances[self._last_result] = 1
        circumstances[3] = 4 / (4 + self.rounds) ** 0.5
        circumstances[4:] = _best_twist(records[_ON_THEIRS]).max(axis=1) / 2
        return Ballot(self.votes, features, circumstances)

    def shadows_stand_out(self) -> bool:
        """Whether one has clearly beaten the whole first order, over a hundred rounds or so."""
        best = _best_twist(self._records[4])
        return bool(best[SHADOWS].max() > 1.1 * best[: len(FIRST_ORDER)].max())

    def _worth_of_votes(self, theirs: Moves, mine: Moves) -> Reals:
        """By memory and twist, then round and move: what such a vote leaves in that record."""
        # Another bot may tie round after round. That makes records perfect against both sides,
        # which the mixer misreads.
        tied = np.concatenate([[self._last_result == 0], theirs == mine])
        tied_again = tied[:-1] & tied[1:]
        left = _LEFT_AFTER[:, len(theirs) - 1 :: -1].repeat(3, axis=1)[:, None]
        on_theirs = _CAME_TRUE.take(theirs, axis=1).reshape(2, -1)
        on_mine = (_CAME_TRUE.take(mine, axis=1) * ~tied_again[:, None]).reshape(2, -1)
        worth = np.concatenate([left[_ON_THEIRS] * on_theirs, left[_ON_MINE] * on_mine])
        return worth.reshape(-1, 3 * len(theirs))

    def _ask_everyone(self) -> None:
        if not self._all_voted:
            self._count()
            self._counts[:, SHADOWS] = self._shadows.vote(self._counts_for_shadows())
            self.votes = self._counts.copy()
            self._evidence, self._lean = _make_votes(self.votes)
            self._regression.forecast(self._twisted_votes())
            self._all_voted = True

    def _count(self) -> None:
        counts = [family.counts() for family in self._families]
        np.concatenate(counts, axis=1, out=self._counts[:, : len(FIRST_ORDER)])
        self._counts[:, SHADOWS] = 0

    def _counts_for_shadows(self) -> Reals:
        """A second-guesser searches this fight alone for its matches, so the shadows must too."""
        if not self._fight_echoes:
            return self._counts
        later_families = self._counts[:, len(Echoes.predictors) :]
        return np.concatenate([self._fight_echoes.counts(), later_families], axis=1)

    def _twisted_votes(self) -> Reals:
        return self.votes.take(_TWO_UNTWISTED, axis=0).reshape(3, -1)
