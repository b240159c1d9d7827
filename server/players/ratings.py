"""Ratings, by openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from ...game.rules import Seat
from ..store.results import Experience, Rated

# A rating is provisional until it has been tested this much.
FIGHTS_TO_SETTLE, OPPONENTS_TO_SETTLE, DAYS_TO_SETTLE = 10, 5, 3

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky fight doesn't top the table."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(skills: tuple[Skill, Skill], winner: Seat | None) -> tuple[Skill, Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    # Given `ranks`, openskill leaves cycles behind, and collecting them stalls a busy server.
    step, ranks = -1 if winner == 1 else 1, [0.0, 0.0] if winner is None else None
    (left,), (right,) = _MODEL.rate(teams[::step], ranks=ranks)[::step]
    return Skill(left.mu, left.sigma), Skill(right.mu, right.sigma)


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
