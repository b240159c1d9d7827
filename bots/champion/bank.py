"""The limit on what the champion can lose."""

OPENING_BALANCE = 24.0
INCOME_A_ROUND = 0.01


class Bank:
    """Whoever runs the champion's code knows its bets, but nobody can beat its dice.

    So it bets only while it can afford to lose, and no opponent can expect to lead by more than
    the opening balance and the income so far.
    """

    def __init__(self) -> None:
        self._balance = OPENING_BALANCE

    @property
    def can_bet(self) -> bool:
        return self._balance >= 1

    def settle(self, winnings: float) -> None:
        """End a round, whose bet won between -1 and 1. Dice win 0."""
        self._balance += winnings + INCOME_A_ROUND
