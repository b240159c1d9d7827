"""Everything that is kept on disk. No SQL lives outside this package."""
