"""Bots that keep no model of their opponent."""

from ..game.rules import Exchange, Move
from ..game.sentences import say
from .base import MOVES, Bot, Choice, gain


class Dice(Bot):
    memory = 0

    def _decide(self) -> Choice:
        return self._roll()


class Statue(Bot):
    memory = 0

    def _decide(self) -> Choice:
        return Choice(Move.PAPER, say("reason.statue"))


class Cycler(Bot):
    memory = 0

    def _decide(self) -> Choice:
        move = MOVES[self._rounds_seen % 3]
        return Choice(move, say("reason.cycler", move=move))


class Grudge(Bot):
    """Answers its own last losing move."""

    # Another bot's losses are not its own.
    memory = 0
    _DICE_CHANCE = 0.34
    _lost_with: Move | None = None

    def _decide(self) -> Choice:
        if self._lost_with is None or self._dice.random() < self._DICE_CHANCE:
            return self._roll()
        return Choice(self._lost_with.counter, say("reason.grudge", move=self._lost_with))

    def _learn(self, exchange: Exchange) -> None:
        if gain(*exchange) < 0:
            self._lost_with = exchange.mine

    def _start_afresh(self) -> None:
        self._lost_with = None
