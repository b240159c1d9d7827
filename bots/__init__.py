"""The built-in bots."""

from .registry import make_bot

__all__ = ["make_bot"]
