"""The ways of writing a bot in Python. Each gives a `choose_move` for the bot's own process."""
