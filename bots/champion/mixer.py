"""Turns the predictors' votes into one forecast."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..learning import Reals, softmax
from .panel import UNTWISTED, Ballot

# How sure a forecast is when every predictor with a say agrees.
CONVICTION = 5
_TWISTS = np.arange(3)


class Forecast(NamedTuple):
    """`say` is each predictor's share under each twist. `hidden` is kept for training."""

    chances: Reals
    say: Reals
    hidden: Reals


class Mixer:
    """One small network reads each predictor's features, and decides how much say it gets.

    It is trained ahead of time, on how far such track records can be trusted. It never sees a
    move, so it holds no opponent's sequence. `traits` let it treat predictors differently.
    """

    def __init__(self, weights: Mapping[str, Reals]) -> None:
        self._weights = weights

    def weigh(self, ballot: Ballot) -> Forecast:
        """Works on one ballot, or on a stack of them."""
        weights = self._weights
        hidden = weights["reading"] @ ballot.features
        hidden += weights["trait_reading"] @ weights["traits"]
        hidden += (ballot.circumstances @ weights["circumstance_reading"])[..., None]
        np.maximum(hidden, 0, out=hidden)
        say = softmax(weights["rating"] @ hidden, axis=(-2, -1))
        by_twist_and_vote = say @ ballot.votes.mT
        support = by_twist_and_vote[..., _TWISTS, UNTWISTED].sum(axis=-1)
        return Forecast(softmax(CONVICTION * support), say, hidden)
