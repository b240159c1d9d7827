"""Ratings, by Weng and Lin's Plackett-Luce model.

Its case of two players is short. The tests hold this to openskill's slower, general one.
"""

import math
from typing import NamedTuple

from ...game.rules import Seat
from ..store.results import Experience, Rated

# A rating is provisional until it has been tested this much.
FIGHTS_TO_SETTLE, OPPONENTS_TO_SETTLE, DAYS_TO_SETTLE = 10, 5, 3

# The spread of one fight's luck, and how far a skill may drift between fights.
_BETA, _TAU = 25 / 6, 25 / 300


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky fight doesn't top the table."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(skills: tuple[Skill, Skill], winner: Seat | None) -> tuple[Skill, Skill]:
    left, right = skills
    lefts_score = 0.5 if winner is None else 1 - winner
    return _after(left, right, lefts_score), _after(right, left, 1 - lefts_score)


def _after(own: Skill, other: Skill, score: float) -> Skill:
    variance = own.sigma**2 + _TAU**2
    spread = math.sqrt(variance + other.sigma**2 + _TAU**2 + 2 * _BETA**2)
    expected = 1 / (1 + math.exp((other.mu - own.mu) / spread))
    learnt = (variance / spread**2) ** 1.5 * expected * (1 - expected)
    mu = own.mu + variance / spread * (score - expected)
    return Skill(mu, math.sqrt(variance * (1 - learnt)))


def after_fight(before: Rated | None, skill: Skill, opponent: str, day: str) -> Rated:
    fights, opponents, days, last_day = before.experience if before else Experience()
    opponents = tuple(dict.fromkeys((*opponents, opponent)))[:OPPONENTS_TO_SETTLE]
    now = Experience(fights + 1, opponents, days + (day > last_day), max(day, last_day))
    settled = (
        now.fights >= FIGHTS_TO_SETTLE
        and len(now.opponents) >= OPPONENTS_TO_SETTLE
        and now.days >= DAYS_TO_SETTLE
    )
    return Rated(skill.mu, skill.sigma, skill.rating, now, settled)
