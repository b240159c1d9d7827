"""The daily bot: one hidden rule a day, easy on Monday and hard on Sunday."""

import hmac
import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path
from random import Random

from ..game.rules import Exchange
from ..game.sentences import say
from .base import Bot, Choice
from .daily_rules import Rule, read_rule

__all__ = ["DAILY", "ROUNDS", "DailyBot", "Rule", "difficulty_on", "rule_for"]

DAILY = "daily"
ROUNDS = 30

# Each weekday's rules, from Monday. Written by bench/bots/daily_rules.py. A stored try finds its
# rule again by its day, so neither this table nor the draw below may ever change.
RULES_FILE = Path(__file__).with_name("daily.json")
RULES: Sequence[Sequence[str]] = json.loads(RULES_FILE.read_bytes())
# A weekday's rules are dealt into this many piles, which take a week each in turn. So no rule
# comes again within 371 days.
_PILES = 53


def difficulty_on(day: date) -> int:
    """From 1 on Monday to 7 on Sunday."""
    return day.isoweekday()


@lru_cache(maxsize=64)
def rule_for(day: date, secret: bytes) -> Rule:
    def lot(text: str) -> bytes:
        return hmac.digest(secret, text.encode(), "sha256")

    pile = sorted(RULES[day.weekday()], key=lot)[day.toordinal() // 7 % _PILES :: _PILES]
    return read_rule(min(pile, key=lambda code: lot(f"{day.toordinal()} {code}")))


class DailyBot(Bot):
    memory = 0

    def __init__(self, rule: Rule) -> None:
        super().__init__(Random(0))  # never rolled
        self._rule = rule
        self._rounds: list[Exchange] = []

    def _decide(self) -> Choice:
        return Choice(self._rule.move_after(self._rounds), say("reason.daily"))

    def _learn(self, exchange: Exchange) -> None:
        self._rounds.append(exchange)

    def _start_afresh(self) -> None:
        self._rounds.clear()
