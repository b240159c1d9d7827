"""How often a random player would do as much by luck alone."""

from math import erfc, exp, lgamma, log, sqrt


def chance_of_hits(hits: int, tries: int) -> float:
    """The chance of at least `hits` in `tries`, at one in three each: a binomial tail."""
    ways = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
    exactly = exp(ways + hits * log(1 / 3) + (tries - hits) * log(2 / 3))
    tail = 0.0
    for count in range(hits, tries + 1):
        tail += exactly
        exactly *= (tries - count) / (count + 1) / 2
    return tail


def chance_of_lead(net_wins: int, rounds: int) -> float:
    """The chance of at least that lead over dice, by the normal approximation."""
    spread = sqrt(rounds * 2 / 3)
    return erfc((net_wins - 0.5) / spread / sqrt(2)) / 2
