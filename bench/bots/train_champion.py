"""Train the champion's mixer and its table of what most people do.

Each generation plays the RoShamBo bots, and the mixer is then fitted to the latest games and to
half of the recorded people. It is scored by its forecasts and by the bets made on them.
"""

import argparse
import asyncio
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from common import mean_and_error, net_wins, play, read_people

# isort: split
import numpy as np
from open_spiel_bots import NAMES, RoshamboBot

from throwdown.bots.base import INDEX
from throwdown.bots.champion.bot import PAYOFFS, WEIGHTS, WEIGHTS_FILE, Champion
from throwdown.bots.champion.mixer import CONVICTION, Mixer
from throwdown.bots.champion.panel import FEATURES, Ballot, Panel
from throwdown.bots.champion.predictors import PREDICTORS, Crowd
from throwdown.bots.learning import Adam, Reals, save_weights, softmax
from throwdown.game import Exchange

Weights = dict[str, Reals]
Game = Sequence[Exchange]
Example = tuple[Ballot, int]

HIDDEN_UNITS, TRAITS = 32, 6
# Matches against each opponent, by generation. The last two generations are kept: about 3 GB.
GENERATIONS = (1, 2, 3, 3)
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 2, 64, 0.007, 0.01
# Softer than in play, where a bet all but ignores a small change of forecast.
BOLDNESS = 6
SEEDS = iter(range(10**9, 2 * 10**9))


def crowd_table(people: Sequence[Game]) -> Reals:
    counts = np.full((Crowd.SITUATIONS, 3), 5, dtype=np.float32)
    for person in people:
        crowd = Crowd(counts)
        for mine, theirs in person:
            counts[crowd.situation, (INDEX[theirs] - crowd.anchor) % 3] += 1
            crowd.learn(INDEX[theirs], INDEX[mine])
    return 50 * counts / counts.sum(axis=1, keepdims=True)


def random_weights(dice: np.random.Generator) -> Weights:
    def draw(spread: float, *shape: int) -> Reals:
        return dice.normal(0, spread, shape).astype(np.float32)

    return {
        "reading": draw(0.2, HIDDEN_UNITS, FEATURES),
        "trait_reading": draw(0.3, HIDDEN_UNITS, TRAITS),
        "traits": draw(0.1, TRAITS, len(PREDICTORS)),
        "bias": draw(0, HIDDEN_UNITS, 1),
        "rating": draw(0.05, 3, HIDDEN_UNITS),
    }


def examples_from(games: Sequence[Game], crowd: Reals) -> Iterator[Example]:
    for game in games:
        panel = Panel(crowd)
        for mine, theirs in game:
            votes, features = panel.ballot()
            yield Ballot(votes, features.astype(np.float16)), INDEX[theirs]
            panel.learn(INDEX[theirs], INDEX[mine])


def gradients(weights: Weights, batch: Sequence[Example]) -> Weights:
    """Of the forecast's cross-entropy, less the expected winnings of a bet on it."""

    def before_softmax(shares: Reals, slope: Reals, axis: int | tuple[int, int] = 1) -> Reals:
        return shares * (slope - (shares * slope).sum(axis=axis, keepdims=True))

    votes = np.array([ballot.votes for ballot, _ in batch])
    features = np.array([ballot.features for ballot, _ in batch], dtype=np.float32)
    thrown = np.eye(3, dtype=np.float32)[[move for _, move in batch]]
    chances, say, hidden = Mixer(weights).weigh(Ballot(votes, features))

    mix = softmax(BOLDNESS * chances @ PAYOFFS.T)
    d_chances = -BOLDNESS * before_softmax(mix, thrown @ PAYOFFS.T) @ PAYOFFS
    d_support = (chances - thrown + before_softmax(chances, d_chances)) * CONVICTION / len(batch)
    twisted = np.add.outer(range(3), range(3)) % 3
    d_rating = before_softmax(say, d_support[:, twisted] @ votes, axis=(1, 2))
    d_hidden = weights["rating"].T @ d_rating * (hidden > 0)
    d_bias = d_hidden.sum(axis=0)
    return {
        "reading": (d_hidden @ features.mT).sum(axis=0),
        "trait_reading": d_bias @ weights["traits"].T,
        "traits": weights["trait_reading"].T @ d_bias,
        "bias": d_bias.sum(axis=1, keepdims=True),
        "rating": (d_rating @ hidden.mT).sum(axis=0),
    }


def fit(weights: Weights, examples: Sequence[Example], dice: np.random.Generator) -> None:
    optimisers = {name: Adam(values) for name, values in weights.items()}
    order = np.concatenate([dice.permutation(len(examples)) for _ in range(EPOCHS)])
    steps = len(order) // BATCH
    for step in range(steps):
        rate = LEARNING_RATE * min(1, (step + 1) / 30) * (1 - step / steps)
        batch = [examples[index] for index in order[step * BATCH : (step + 1) * BATCH]]
        for name, gradient in gradients(weights, batch).items():
            optimisers[name].step(gradient, rate)
            weights[name] *= 1 - rate * WEIGHT_DECAY


def play_laps(weights: Weights, opponents: Sequence[str], laps: int) -> list[Game]:
    return [
        asyncio.run(play(Champion(Random(seed), weights=weights), RoshamboBot(name, seed)))
        for name, seed in zip([*opponents] * laps, SEEDS, strict=False)
    ]


def train(people: Sequence[Game], opponents: Sequence[str]) -> Weights:
    dice = np.random.default_rng(0)
    mixer, crowd = random_weights(dice), crowd_table(people)
    from_people = list(examples_from(people, crowd))
    fit(mixer, from_people, dice)
    previous: list[Example] = []
    for laps in GENERATIONS:
        games = play_laps({**mixer, "crowd": crowd}, opponents, laps)
        print(f"mean return {fmean(map(net_wins, games)):.1f}", flush=True)
        latest = list(examples_from(games, crowd))
        fit(mixer, latest + previous + from_people * min(laps, 2), dice)
        previous = latest
    return {**mixer, "crowd": crowd}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=read_people, help="the path of the people's CSV")
    parser.add_argument(
        "--strangers",
        action="store_true",
        help="write nothing: train on every other opponent, and score against the rest",
    )
    options = parser.parse_args()
    people = options.people.for_training
    if not options.strangers:
        save_weights(WEIGHTS_FILE, train(people, NAMES))
        print(f"wrote {WEIGHTS_FILE}")
        return
    known, strangers = NAMES[0::2], NAMES[1::2]
    for label, weights in (("never met them", train(people, known)), ("as shipped", WEIGHTS)):
        returns = [fmean(map(net_wins, play_laps(weights, strangers, 1))) for _ in range(8)]
        print(f"return against {len(strangers)} opponents, {label}: {mean_and_error(returns, 1)}")


if __name__ == "__main__":
    main()
