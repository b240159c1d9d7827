"""What the terminal and the page both say."""

from ..standings import NetWins, Results

LUCK = "luck could explain the gap to the rank above"


def basis(results: Results, plus_minus: str = "±") -> str:
    rounds, matches = results.rounds, results.matches
    mean = f"mean of {matches} matches {plus_minus} standard error" if matches > 1 else "one match"
    text = f"Each row's net wins in {rounds:,} round{'s' * (rounds > 1)}, {mean}"
    return text if results.complete else f"{text}\nStopped early: some matches were not played"


def figure(result: NetWins, plus_minus: str = "±") -> str:
    error = "" if result.standard_error is None else f" {plus_minus} {result.standard_error:.1f}"
    return f"{result.mean:+.1f}{error}"
