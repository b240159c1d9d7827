"""What a connection's requests do, one file a feature."""
