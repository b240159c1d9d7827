from ..game.text import printable

__all__ = ["printable"]
