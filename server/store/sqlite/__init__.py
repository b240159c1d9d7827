"""What only SQLite needs: a file, its threads, and a journal of rounds."""
