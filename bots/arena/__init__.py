"""Other people's bots: finding them, running each in a process, and their round robin."""
