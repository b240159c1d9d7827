"""Train the champion's mixer and its table of what most people do.

Each generation plays the RoShamBo bots, new members of the league and the champions before it.
The mixer is then fitted to all the games so far, and to half of the recorded people.
"""

import argparse
import asyncio
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count
from random import Random
from statistics import fmean

from common import mean_and_error, net_wins, play, read_people

# isort: split
import numpy as np
from fitting import Example, Weights, fit, pack, random_weights
from league import member
from open_spiel_bots import NAMES, RoshamboBot

from throwdown.bots.base import INDEX
from throwdown.bots.champion.bot import WEIGHTS, WEIGHTS_FILE, Champion
from throwdown.bots.champion.panel import Panel
from throwdown.bots.champion.predictors import Crowd
from throwdown.bots.learning import Reals, save_weights
from throwdown.game import Exchange, Fighter

Game = Sequence[Exchange]

# By generation: laps of all the sparring partners, and rounds in a match. They take about 6 GB.
GENERATIONS = ((1, 300), (1, 1000), (2, 1000), (3, 1000))
LEAGUE_MATCHES = {
    "leader": 12,
    "historian": 3,
    "poll": 5,
    "bandit": 6,
    "council": 14,
    "specialist": 4,
    "creature": 6,
}
LEARNING_RATE = 0.007
# People's first rounds count for more, since most fights with people are short.
OPENING_ROUNDS, OPENING_REPEATS = 30, 3
SEEDS = count(10**9)


def crowd_table(people: Sequence[Game]) -> Reals:
    counts = np.full((Crowd.SITUATIONS, 3), 5, dtype=np.float32)
    for person in people:
        crowd = Crowd(counts)
        for mine, theirs in person:
            counts[crowd.situation, (INDEX[theirs] - crowd.anchor) % 3] += 1
            crowd.learn(INDEX[theirs], INDEX[mine])
    return 50 * counts / counts.sum(axis=1, keepdims=True)


def examples_from(person: Game, remembered: int, crowd: Reals) -> list[Example]:
    panel, examples = Panel(crowd), list[Example]()
    if remembered:
        list(panel.recall(person[:remembered]))
    for mine, theirs in person[remembered:]:
        examples.append(pack(panel.ballot(), INDEX[theirs]))
        panel.learn(INDEX[theirs], INDEX[mine])
    return examples


def examples_from_people(people: Sequence[Game], crowd: Reals, dice: Random) -> Iterator[Example]:
    """Each as a newcomer, and briefly as one whose earlier rounds are remembered."""
    for person in people:
        examples = examples_from(person, 0, crowd)
        yield from examples + examples[:OPENING_ROUNDS] * OPENING_REPEATS
        remembered = dice.randrange(len(person))
        yield from examples_from(person[: remembered + 2 * OPENING_ROUNDS], remembered, crowd)


class Pupil(Champion):
    """Keeps each round's ballot as it plays, so that no panel has to vote twice."""

    def __init__(self, dice: Random, weights: Weights, examples: list[Example]) -> None:
        super().__init__(dice, weights=weights)
        self._examples = examples

    def _learn(self, exchange: Exchange) -> None:
        self._examples.append(pack(self._panel.ballot(), INDEX[exchange.theirs]))
        super()._learn(exchange)


def sparring_partners(roshambo: Sequence[str], elders: Sequence[Weights]) -> Iterator[Fighter]:
    """One lap. Each is built only when its match is next, as the RoShamBo bots need."""
    for name in roshambo:
        yield RoshamboBot(name, next(SEEDS))
    for kind, matches in LEAGUE_MATCHES.items():
        for _ in range(matches):
            yield member(kind, next(SEEDS))
    for weights in elders[-2:]:
        yield Champion(Random(next(SEEDS)), weights=weights)


def train(people: Sequence[Game], roshambo: Sequence[str]) -> Weights:
    dice, crowd = np.random.default_rng(0), crowd_table(people)
    mixer = random_weights(dice)
    from_people = list(examples_from_people(people, crowd, Random(0)))
    fit(mixer, from_people, LEARNING_RATE, dice)
    from_bots: list[Example] = []
    elders: list[Weights] = []
    for laps, rounds in GENERATIONS:
        weights = deepcopy({**mixer, "crowd": crowd})
        leads = [
            net_wins(asyncio.run(play(Pupil(Random(next(SEEDS)), weights, from_bots), foe, rounds)))
            for _ in range(laps)
            for foe in sparring_partners(roshambo, elders)
        ]
        print(f"{len(leads)} matches of {rounds} rounds, mean lead {fmean(leads):.1f}", flush=True)
        fit(mixer, from_bots + from_people * laps, LEARNING_RATE, dice)
        elders.append(weights)
    fit(mixer, from_bots + from_people * 3, LEARNING_RATE / 2, dice)
    return {**mixer, "crowd": crowd}


def roshambo_return(weights: Weights, opponents: Sequence[str]) -> float:
    matches = (
        play(Champion(Random(seed), weights=weights), RoshamboBot(name, seed))
        for name, seed in zip(opponents, SEEDS, strict=False)
    )
    return fmean(net_wins(asyncio.run(match)) for match in matches)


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
        returns = [roshambo_return(weights, strangers) for _ in range(8)]
        print(f"return against {len(strangers)} opponents, {label}: {mean_and_error(returns, 1)}")


if __name__ == "__main__":
    main()
