"""Sockets and HTTP, on the sans-I/O core of websockets."""
