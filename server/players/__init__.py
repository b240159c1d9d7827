"""Accounts, names, ratings, and the connections of those who are online."""
