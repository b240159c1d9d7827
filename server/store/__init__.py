"""Everything that is kept on disk. No SQL lives outside this package.

The operations write their SQL once, for both databases. `sqlite/` and `postgres/` hold the rest.
"""
