"""Fits the champion's mixer to ballots, and to the moves that followed them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from throwdown.bots.champion.bot import PAYOFFS
from throwdown.bots.champion.mixer import CONVICTION, Mixer
from throwdown.bots.champion.panel import CIRCUMSTANCES, FEATURES, PREDICTORS, Ballot
from throwdown.bots.learning import Adam, Reals, softmax

Weights = dict[str, Reals]

HIDDEN_UNITS, TRAITS = 32, 6
BATCH, WEIGHT_DECAY = 48, 0.005
# Softer than in play, where a bet all but ignores a small change of forecast.
BOLDNESS = 6
# Examples are held as bytes, in steps of one over these.
_VOTE_STEPS, _FEATURE_STEPS = np.float32(127), np.float32(16)
_TWISTED = np.add.outer(range(3), range(3)) % 3


class Example(NamedTuple):
    votes: NDArray[np.int8]
    features: NDArray[np.int8]
    circumstances: Reals
    thrown: int


def pack(ballot: Ballot, thrown: int) -> Example:
    votes = np.rint(ballot.votes * _VOTE_STEPS).astype(np.int8)
    features = np.rint(ballot.features * _FEATURE_STEPS).clip(-127, 127).astype(np.int8)
    return Example(votes, features, ballot.circumstances, thrown)


def unpack(batch: Sequence[Example]) -> tuple[Ballot, Reals]:
    """The ballots in a stack, and a row for each move thrown, with a 1 in its place."""
    votes, features, circumstances, thrown = map(np.array, zip(*batch, strict=True))
    ballots = Ballot(votes * (1 / _VOTE_STEPS), features * (1 / _FEATURE_STEPS), circumstances)
    return ballots, np.eye(3, dtype=np.float32)[thrown]


def random_weights(dice: np.random.Generator) -> Weights:
    def draw(spread: float, *shape: int) -> Reals:
        return dice.normal(0, spread, shape).astype(np.float32)

    return {
        "reading": draw(0.2, HIDDEN_UNITS, FEATURES),
        "circumstance_reading": draw(0.1, CIRCUMSTANCES, HIDDEN_UNITS),
        "trait_reading": draw(0.3, HIDDEN_UNITS, TRAITS),
        "traits": draw(0.1, TRAITS, len(PREDICTORS)),
        "rating": draw(0.05, 3, HIDDEN_UNITS),
    }


def gradients(weights: Weights, ballots: Ballot, thrown: Reals) -> Weights:
    """Of the forecast's cross-entropy, less the expected winnings of a bet on it."""

    def before_softmax(shares: Reals, slope: Reals, axis: int | tuple[int, int] = 1) -> Reals:
        return shares * (slope - (shares * slope).sum(axis=axis, keepdims=True))

    chances, say, hidden = Mixer(weights).weigh(ballots)
    mix = softmax(BOLDNESS * chances @ PAYOFFS.T)
    d_chances = -BOLDNESS * before_softmax(mix, thrown @ PAYOFFS.T) @ PAYOFFS
    d_support = (chances - thrown + before_softmax(chances, d_chances)) * CONVICTION / len(thrown)
    d_rating = before_softmax(say, d_support[:, _TWISTED] @ ballots.votes, axis=(1, 2))
    d_hidden = weights["rating"].T @ d_rating
    d_hidden *= hidden > 0
    by_predictor = d_hidden.sum(axis=0)
    by_ballot = d_hidden @ np.ones(len(PREDICTORS), dtype=np.float32)
    return {
        "reading": (d_hidden @ ballots.features.mT).sum(axis=0),
        "circumstance_reading": ballots.circumstances.T @ by_ballot,
        "trait_reading": by_predictor @ weights["traits"].T,
        "traits": weights["trait_reading"].T @ by_predictor,
        "rating": (d_rating @ hidden.mT).sum(axis=0),
    }


class Soap:
    """Adam along the principal axes of a matrix's gradients, after Vyas et al.'s SOAP.

    Track records are much alike, which slows plain Adam down.
    """

    def __init__(self, parameters: Reals) -> None:
        self._parameters = parameters
        self._spreads = [np.zeros((size, size), dtype=np.float32) for size in parameters.shape]
        self._axes = self._spreads
        self._mean = np.zeros_like(parameters)
        self._mean_square = np.zeros_like(parameters)
        self._steps = 0

    def step(self, gradient: Reals, rate: float) -> None:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += 0.005 * (side @ side.T - spread)
        if self._steps % 50 == 0:
            self._axes = [np.linalg.eigh(spread).eigenvectors for spread in self._spreads]
        self._steps += 1
        rows, columns = self._axes
        self._mean += 0.1 * (gradient - self._mean)
        self._mean_square += 0.01 * (np.square(rows.T @ gradient @ columns) - self._mean_square)
        size = np.sqrt(self._mean_square / (1 - 0.99**self._steps)) + 1e-6
        self._parameters -= rate * rows @ (rows.T @ self._mean @ columns / size) @ columns.T


def fit(
    weights: Weights, examples: Sequence[Example], top_rate: float, dice: np.random.Generator
) -> None:
    """One pass, which changes `weights` in place."""
    # Once glibc has freed a block this large, it keeps each batch's memory. That halves the time.
    np.empty(30_000_000, dtype=np.uint8)
    optimisers = {name: (Adam if name == "traits" else Soap)(weights[name]) for name in weights}
    steps = len(examples) // BATCH
    batches = dice.permutation(len(examples))[: steps * BATCH].reshape(steps, BATCH)
    for step, batch in enumerate(batches):
        rate = top_rate * min(1, (step + 1) / 30) * (1 - step / steps)
        for name, gradient in gradients(weights, *unpack([examples[n] for n in batch])).items():
            optimisers[name].step(gradient, rate)
            weights[name] *= 1 - rate * WEIGHT_DECAY
