"""Playing from a terminal: the full-screen game, and plain mode."""
