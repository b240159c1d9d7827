"""The same schema for PostgreSQL, with numbers of its own."""
