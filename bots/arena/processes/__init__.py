"""A process for each bot in each fight, and the end of all that it starts."""
