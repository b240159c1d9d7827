"""How long each kind of fight waits for a person."""

from ...game.scoring import MISSES_TO_LOSE
from ..store.fights import Pairing
from ..store.players import A_DAY

SOLO_CLOCK_FACTOR = 20
ABSENCE_FROM_PERSON = 5 * 60
ABSENCE_FROM_SOLO = 20 * 60
ABSENCE_FROM_DAILY = A_DAY


def seconds_a_round(pairing: Pairing, lobbys_clock: float) -> float | None:
    if pairing.daily:
        return None  # it is a puzzle, with one try
    return pairing.clock or lobbys_clock * (SOLO_CLOCK_FACTOR if pairing.is_solo else 1) or None


def absence_allowed(pairing: Pairing) -> float:
    """How long someone may be disconnected before they forfeit, whatever the round clock."""
    if pairing.daily:
        return ABSENCE_FROM_DAILY
    return ABSENCE_FROM_SOLO if pairing.is_solo else ABSENCE_FROM_PERSON


def absence_after_restart(pairing: Pairing, lobbys_clock: float) -> float:
    """From a solo fight, whose clock starts only with its player's return, and so can't end it."""
    seconds, longest = seconds_a_round(pairing, lobbys_clock), absence_allowed(pairing)
    return min(seconds * MISSES_TO_LOSE, longest) if seconds else longest
