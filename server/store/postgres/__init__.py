"""What only PostgreSQL needs: connections that can break, a dialect, and a lease."""
