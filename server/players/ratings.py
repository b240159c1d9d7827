"""Ratings, by openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from ...game.rules import Seat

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
    (left,), (right,) = _MODEL.rate(teams, ranks=[int(winner == 1), int(winner == 0)])
    return Skill(left.mu, left.sigma), Skill(right.mu, right.sigma)
