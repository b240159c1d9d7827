"""The strongest bot: predictors vote, the mixer weighs them, and the bank limits the stake."""
