"""The champion's round: take a forecast, bet on it if the bank allows, and settle."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ...game.rules import Exchange
from ...game.sentences import Sentence, say
from ..base import INDEX, MOVES, Bot, Choice, gain
from ..learning import Reals, load_weights, softmax
from .bank import Bank
from .mixer import Mixer
from .panel import PREDICTORS, SHADOWS, UNTWISTED, Panel

# Written by bench/bots/train_champion.py.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS = load_weights(WEIGHTS_FILE)

# By its own move, then the opponent's.
PAYOFFS = np.array([[gain(mine, theirs) for theirs in MOVES] for mine in MOVES], dtype=np.float32)

# By twist, then predictor.
REASON_KEYS = [
    "reason.champion." + ("own_habits" if of_itself else f"{clue}.twisted" if twist else clue)
    for twist in range(3)
    for clue, _, of_itself in PREDICTORS
]


class Bet(NamedTuple):
    """`mix` is the chance that it throws each move; `chances`, that the opponent does."""

    mix: Reals
    chances: Reals
    say: Reals


class Champion(Bot):
    rounds_at_a_stretch = 2
    is_costly = True

    def __init__(
        self, dice: Random, past: Sequence[Exchange] = (), weights: Mapping[str, Reals] = WEIGHTS
    ) -> None:
        super().__init__(dice, past)
        self._panel = Panel(weights["crowd"])
        self._mixer = Mixer(weights)
        self._bank = Bank()
        self._bet: Bet | None = None

    def next_bet(self) -> Bet | None:
        """None when it will roll the dice. It follows from the rounds alone, with no chance."""
        if self._bet is None and self._bank.can_bet:
            forecast = self._mixer.weigh(self._panel.ballot())
            # Timid at first, so that no fixed opening is sure to win a short fight.
            boldness = min(80, 8 + 2 * self._panel.rounds)
            mix = softmax(boldness * (PAYOFFS @ forecast.chances))
            self._bet = Bet(mix, forecast.chances, forecast.say)
        return self._bet

    def _decide(self) -> Choice:
        bet = self.next_bet()
        if bet is None:
            return self._roll("reason.champion.broke")
        (move,) = self._dice.choices(range(3), bet.mix.tolist())
        return Choice(MOVES[move], self._explain(bet, move))

    def _learn(self, exchange: Exchange) -> None:
        # Settling on the whole mix, and not on the move drawn from it, lets a new champion
        # rebuild the same bank from the history.
        bet = self.next_bet()
        self._bank.settle(float(bet.mix @ PAYOFFS[:, INDEX[exchange.theirs]]) if bet else 0)
        self._panel.learn(INDEX[exchange.theirs], INDEX[exchange.mine])
        self._bet = None

    def _recall(self, past: Sequence[Exchange]) -> Iterator[None]:
        self._bet = None
        return self._panel.recall(past)

    def _start_afresh(self) -> None:
        self._bank = Bank()

    def _explain(self, bet: Bet, move: int) -> Sentence:
        if move != bet.mix.argmax():
            return say("reason.champion.close_call")
        beaten, feared = (move - 1) % 3, (move + 1) % 3
        votes = self._panel.votes
        backing = bet.say * (votes[UNTWISTED[beaten]] - votes[UNTWISTED[feared]])
        # Against a plain habit the shadows only repeat a first-order clue, so that gets the credit.
        if not self._panel.shadows_stand_out():
            backing[:, SHADOWS] = -np.inf
        percent = round(100 * float(bet.chances[beaten]))
        return say(REASON_KEYS[int(backing.argmax())], percent=percent, move=MOVES[beaten])
