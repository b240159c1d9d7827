"""The rules of the game, and what a fighter has to do."""

from .rules import Exchange, Fighter, Move

__all__ = ["Exchange", "Fighter", "Move"]
