"""Brackets, pairings, standings and showdown scoring, as pure functions. Players are ids."""
