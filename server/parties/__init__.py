"""Parties and their contests."""
