"""What the champion and the watchers lose to an opponent who knows all but their dice."""

import argparse
import asyncio
from collections.abc import Sequence
from random import Random

from common import mean_and_error, net_wins, play

from throwdown.bots import make_bot
from throwdown.bots.base import MOVES, Bot, Choice
from throwdown.bots.champion.bot import PAYOFFS, Champion
from throwdown.bots.watcher import Watcher
from throwdown.game import Exchange, Move


class DicelessWatcher(Watcher):
    dice_chance = 0


class Insider:
    """Runs a twin of its opponent, and plays the best reply to it."""

    def __init__(self, twin: Bot) -> None:
        self._twin = twin
        self._twins_history: list[Exchange] = []

    async def choose_move(self, history: Sequence[Exchange]) -> Move:
        if history:
            self._twins_history.append(Exchange(history[-1].theirs, history[-1].mine))
        move = await self._twin.choose_move(self._twins_history)
        if isinstance(self._twin, Champion) and (bet := self._twin.next_bet()):
            return MOVES[int((PAYOFFS @ bet.mix).argmax())]
        return move.counter


class RockLover(Bot):
    def _decide(self) -> Choice:
        return Choice(self._dice.choices(MOVES, (6, 2, 2))[0], "threw rock 60% of the time")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    seeds = range(1, parser.parse_args().matches + 1)
    print("Net wins in 1,000 rounds\n| bot | against an insider | against 60% rock |")
    for name in ("watcher-easy", "watcher", "watcher-hard", "champion"):
        insider: list[int] = []
        habit: list[int] = []
        for seed in seeds:
            dice = Random(f"opponent {seed}")
            twin = Champion(dice) if name == "champion" else DicelessWatcher(dice)
            insider.append(net_wins(await play(make_bot(name, seed=seed), Insider(twin))))
            habit.append(net_wins(await play(make_bot(name, seed=seed), RockLover(dice))))
        print(f"| {name} | {mean_and_error(insider, 1)} | {mean_and_error(habit, 1)} |")


if __name__ == "__main__":
    asyncio.run(main())
