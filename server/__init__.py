"""The lobby server."""
