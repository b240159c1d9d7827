"""The results of a round robin, as files."""
