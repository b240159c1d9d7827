"""Live fights, their seats and their audiences."""
